"""A file that an earlier reader has read is read again."""

import sqlite3
from contextlib import closing

import pytest

from deskmate.app import App
from deskmate.library.readers import formats
from deskmate.records import Section
from tests.core.library.helpers import add, states, statuses, write
from tests.core.samples import zipped

BILLS = "Bill,Amount\nWater,31.50\nPower,48.25\n"


def sql(home, statement):
    with closing(sqlite3.connect(home / "deskmate.db", isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@pytest.fixture
def old(models, home, tmp_path):
    """A library as it is after the migration: with text, and without cells."""
    folder = write(tmp_path / "in", {"bills.csv": BILLS, "note.txt": "Crows count."})
    (folder / "all.zip").write_bytes(zipped({"more.csv": BILLS}))
    with App(models=models) as app:
        add(app.space(), folder)
        app.upkeep.finish()
    for statement in (
        "DELETE FROM sheet_rows",
        "DELETE FROM sheets",
        "UPDATE documents SET edition = 0, tried_edition = 0",
    ):
        sql(home, statement)
    return folder


def idle(app):
    app.space().library.scan()
    app.upkeep.finish()


def test_idle_time_gives_old_sheets_their_cells_and_keeps_their_passages(old, app, home):
    before = sql(home, "SELECT * FROM passages"), sql(home, "SELECT * FROM vectors")
    app.space().library.pause()
    idle(app)
    assert sql(home, "SELECT count(*) FROM sheet_rows") == [(0,)]
    app.space().library.resume()
    idle(app)
    assert sql(home, "SELECT count(*) FROM sheet_rows") == [(4,)]
    assert (sql(home, "SELECT * FROM passages"), sql(home, "SELECT * FROM vectors")) == before
    assert sql(home, "SELECT edition FROM documents ORDER BY source") == [(formats.EDITION,)] * 3
    assert app.check() == []


def test_a_question_does_not_wait_for_idle_time(old, space):
    assert [sheet.file for sheet in space.sheets.of(one.id for one in space.library.all())] == ["bills.csv"]


def test_adding_again_or_finishing_reads_them_too(old, space, home):
    assert statuses(add(space, old / "bills.csv")) == {"bills.csv": "unchanged"}
    assert sql(home, "SELECT count(*) FROM sheets") == [(1,)]
    list(space.library.finish())
    assert sql(home, "SELECT count(*) FROM sheets") == [(2,)]


@pytest.mark.parametrize("trouble", ["away", "changed", "unreadable"])
def test_a_file_that_cannot_be_read_again_keeps_its_text(old, app, space, home, monkeypatch, trouble):
    space.library.unwatch(old)
    before = sql(home, "SELECT * FROM sections")
    with monkeypatch.context() as troubled:
        if trouble == "away":
            (old / "bills.csv").unlink()
        elif trouble == "changed":
            write(old, {"bills.csv": "Bill,Amount\nGas,1\n"})
        else:
            troubled.setattr("deskmate.library.indexer.DOCUMENT_SECONDS", -1)
        idle(app)
    assert (sql(home, "SELECT * FROM sections"), set(states(space).values())) == (before, {"ready"})
    write(old, {"bills.csv": BILLS})
    add(space, old / "bills.csv")
    assert len(space.sheets.of([space.library.all()[1].id])) == 1


def test_a_reader_that_gives_other_text_keeps_old_citations_and_vectors(app, space, home, tmp_path, monkeypatch):
    add(space, write(tmp_path / "in", {"note.txt": "Crows count."}))
    [cited] = space.pages.sections(str(tmp_path / "in" / "note.txt"))
    [(vector,)] = sql(home, "SELECT vector FROM vectors")
    monkeypatch.setattr(formats, "EDITION", 99)
    monkeypatch.setitem(formats.BY_ENDING, "txt", formats.BY_ENDING["txt"]._replace(edition=99))
    sections = [Section("A header."), Section("Crows count.")]
    monkeypatch.setattr(app._reader, "stream", lambda *_, **options: (section for section in sections))
    with monkeypatch.context() as held:
        held.setattr(space._passages, "catch_up", lambda *_: None)
        list(space.library.finish())
    assert sql(home, "SELECT vector FROM vectors") == [(vector,)]
    app.upkeep.finish()
    assert space.pages.leaf(opened := space.pages.open(cited), 0).text == "A header.\n\nCrows count."
    assert (opened.trouble, opened.quoted.start, app.check()) == (None, 0, [])


def test_what_holds_other_files_is_read_again_when_any_reader_changes(monkeypatch):
    monkeypatch.setattr(formats, "EDITION", 99)
    assert [formats.edition(name) == 99 for name in ("a.zip", "a.eml", "a.txt")] == [True, True, False]
