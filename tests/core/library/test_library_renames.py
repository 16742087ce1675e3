"""Marks, removals and documents follow their files through renames, moves and edits."""

import shutil
from pathlib import Path

import pytest

from deskmate import disk
from deskmate.app import App
from deskmate.privacy.gate import LocalOnly
from tests.core.library.helpers import add, states, statuses, write
from tests.core.privacy.test_privacy import sent
from tests.helpers import files_holding, say

FILES = {
    "notes.txt": "Otters hold hands.",
    "Tax/return.txt": "The refund was 310 euros.",
    "Tax/2023/bill.txt": "The bill was 77 euros.",
    "Old/safe.txt": "The code of the safe is 4471.",
    "Old/plain.txt": "Crows count.",
}
RENT, ASK = "The rent of the flat is 9517 euros.", "What is the rent of the flat?"


def rename(old, new):
    new.parent.mkdir(parents=True, exist_ok=True)
    return old.rename(new)


def carry(old, new):
    """As a move to another drive does it: every file and folder is a new one."""
    shutil.copytree(old, new)
    shutil.rmtree(old)
    return new


def edit(file, text):
    file.write_text(text)


def save_anew(file, text):
    """As most editors save."""
    (draft := file.with_name(".draft")).write_text(text)
    draft.replace(file)


def scan(space):
    space.library.scan()
    list(space.library.finish())


def held(space):
    return {Path(one.source).name for one in space.library.all() if space.privacy.holds_any([one.source])}


def texts(space, words):
    return [found.passage.text for found in space.search.find(words, 20) if words in found.passage.text]


def as_the_last_release_left_it(app):
    """It knew files and folders by their paths and bytes alone."""
    db = app._store.db
    db.run("UPDATE documents SET signs = NULL")
    db.run("UPDATE places SET identity = NULL")
    db.run("UPDATE watched_folders SET identity = NULL")
    db.run("DELETE FROM place_contents WHERE length(digest) != 64")


@pytest.fixture
def docs(space, tmp_path):
    add(space, write(tmp_path / "Docs", FILES))
    return tmp_path / "Docs"


@pytest.fixture
def births(docs):
    if not disk.identity(docs / "notes.txt"):
        pytest.skip("This file system keeps no times of birth.")


@pytest.mark.parametrize("scan_between", [False, True])
@pytest.mark.parametrize(
    ("move", "name"), [(rename, "Tax 2024"), (rename, "Old/Deep/Money"), (carry, "Tax 2024"), (carry, "Old/Tax")]
)
def test_a_marked_folder_stays_local_under_a_new_name(space, server, docs, move, name, scan_between):
    space.privacy.mark(docs / "Tax")
    moved = move(docs / "Tax", docs / name)
    if scan_between:
        scan(space)
    save_anew(moved / "return.txt", "The refund was 999 euros.")
    write(moved, {"rent.txt": RENT})
    write(docs, {"free.txt": "Eels travel."})
    scan(space)
    assert held(space) == {"return.txt", "bill.txt", "rent.txt"}
    receipt = say(space, ASK, remote=True).receipt
    assert "9517" not in sent(server)
    assert any("9517" in block.text for block in receipt.held_back)


def test_the_mark_is_listed_and_taken_off_under_the_new_name_and_the_old_name_stays_marked(space, docs):
    space.privacy.mark(docs / "Tax")
    moved = rename(docs / "Tax", docs / "Tax 2024")
    write(docs, {"Tax/next.txt": "Next year's."})
    scan(space)
    scan(space)
    assert {mark.label for mark in space.privacy.marks()} == {str(docs / "Tax"), str(moved)}
    assert held(space) == {"return.txt", "bill.txt", "next.txt"}
    space.privacy.unmark(moved)
    scan(space)
    assert held(space) == {"next.txt"}


def test_a_mark_on_an_empty_folder_follows_it_in_every_space(app, space, docs):
    (docs / "Health").mkdir()
    app.spaces.create("Work")
    app.space("Work").privacy.mark(docs / "Health")
    write(rename(docs / "Health", docs / "Old" / "Doctor"), {"rent.txt": RENT})
    scan(space)
    assert held(space) == {"rent.txt"}


@pytest.mark.parametrize("watch", [False, True])
def test_a_mark_holds_when_the_folder_above_is_renamed_and_added_anew(space, docs, watch):
    space.privacy.mark(docs / "Tax")
    papers = rename(docs, docs.with_name("Papers"))
    add(space, write(papers, {"Tax/rent.txt": RENT, "free.txt": "Eels travel."}), watch=watch)
    assert held(space) == {"return.txt", "bill.txt", "rent.txt"}


def test_a_subfolder_that_leaves_a_marked_folder_stays_local(space, docs):
    space.privacy.mark(docs / "Tax")
    write(docs, {"Tax/Later/a.txt": "Bees dance."})
    scan(space)
    for name in ("2023", "Later"):
        write(rename(docs / "Tax" / name, docs / name), {f"{name}.txt": f"New in {name}."})
    scan(space)
    assert held(space) == {"return.txt", "bill.txt", "a.txt", "2023.txt", "Later.txt"}


@pytest.mark.parametrize("save", [edit, save_anew])
@pytest.mark.parametrize("name", ["Old/code.txt", "safe.txt"])
def test_a_marked_file_that_is_renamed_and_edited_before_a_scan_stays_local(space, docs, save, name):
    space.privacy.mark(docs / "Old" / "safe.txt")
    save(rename(docs / "Old" / "safe.txt", docs / name), RENT)
    write(docs, {"Tax/free.txt": "Eels travel."})
    scan(space)
    assert held(space) == {Path(name).name}


def test_a_folder_that_is_marked_under_a_name_that_no_scan_has_seen_is_held_at_once(space, docs):
    space.privacy.mark(rename(docs / "Tax", docs / "Private"))
    assert held(space) == {"return.txt", "bill.txt"}


def test_a_file_that_is_moved_into_a_marked_folder_is_held_before_any_scan(space, server, docs, births):
    add(space, write(docs, {"rent.txt": RENT}))
    space.privacy.mark(docs / "Tax")
    rename(docs / "rent.txt", docs / "Tax" / "2023" / "flat.txt")
    rename(docs / "notes.txt", docs / "Old" / "notes.txt")
    receipt = say(space, ASK, remote=True).receipt
    assert "9517" not in sent(server)
    assert any("9517" in block.text for block in receipt.held_back)
    assert held(space) == {"return.txt", "bill.txt", "rent.txt"}


def test_a_new_folder_does_not_inherit_the_mark_of_a_deleted_one(space, docs, births):
    space.privacy.mark(docs / "Tax")
    shutil.rmtree(docs / "Tax")
    write(docs, {"Garden/a.txt": "Bees dance.", "Garden/Pond/b.txt": "Eels travel."})
    scan(space)
    assert (held(space), len(space.privacy.marks())) == (set(), 1)


def test_emptying_a_marked_folder_into_its_parent_marks_only_its_files(space, docs):
    space.privacy.mark(docs / "Tax")
    for file in list((docs / "Tax").rglob("*.txt")):
        file.rename(docs / file.name)
    shutil.rmtree(docs / "Tax")
    scan(space)
    assert held(space) == {"return.txt", "bill.txt"}


@pytest.mark.parametrize("command", ["extract", "workflow"])
def test_a_file_of_a_renamed_marked_folder_is_not_sent_from_the_disk(space, server, cli, tmp_path, command):
    space.privacy.mark(write(tmp_path / "Tax", {"a.txt": "Old."}))
    moved = write(rename(tmp_path / "Tax", tmp_path / "Away" / "Tax 2024"), {"rent.txt": RENT})
    if command == "extract":
        run = cli("extract", "--schema", "list", "--file", moved / "rent.txt", "--remote")
        assert "local-only" in run.out + run.err
    else:
        with pytest.raises(LocalOnly):
            list(space.workflows.run("invoices", [moved / "rent.txt"], remote=True))
    assert server.requests == []


def test_a_mark_of_the_last_release_learns_its_folder_at_the_next_start(app, space, docs, models):
    (docs / "Health").mkdir()
    space.privacy.mark(docs / "Health")
    as_the_last_release_left_it(app)
    App(models=models).close()
    write(rename(docs / "Health", docs / "Doctor"), {"rent.txt": RENT})
    scan(space)
    assert held(space) == {"rent.txt"}


def test_a_folder_that_was_renamed_under_the_last_release_gets_its_mark_back(app, space, docs, monkeypatch):
    space.privacy.mark(docs / "Tax")
    with monkeypatch.context() as old:
        old.setattr("deskmate.privacy.places.MarkedPlaces.follow", lambda *_, **__: None)
        old.setattr("deskmate.privacy.places.MarkedPlaces.observe", lambda *_: None)
        write(rename(docs / "Tax", docs / "Tax 2024"), {"rent.txt": RENT})
        scan(space)
    as_the_last_release_left_it(app)
    assert "rent.txt" not in held(space)
    scan(space)
    assert held(space) == {"return.txt", "bill.txt", "rent.txt"}


@pytest.mark.parametrize("removed", ["Old/safe.txt", "Old"])
@pytest.mark.parametrize(("move", "save"), [(rename, None), (rename, edit), (rename, save_anew), (carry, None)])
def test_what_was_removed_stays_out_when_its_folder_is_renamed(space, home, docs, removed, move, save):
    space.library.remove(docs / removed)
    before = states(space)
    archive = move(docs / "Old", docs / "Archive" if move is rename or removed != "Old" else docs / "Tax" / "Old")
    if save:
        save(archive / "safe.txt", "The code of the safe is now 4471 again.")
    scan(space)
    assert states(space) == before
    assert files_holding(home, "safe.txt") == []
    assert statuses(add(space, docs))["safe.txt"] == "skipped"
    assert statuses(add(space, archive / "safe.txt")) == {"safe.txt": "added"}
    rename(archive, docs / "Third")
    scan(space)
    assert states(space) == before | {"safe.txt": "ready"}


def test_a_removed_file_stays_out_through_one_change_after_another(space, docs, births):
    space.library.remove(file := docs / "Old" / "safe.txt")
    for name in ("Old/code.txt", "Tax/code.txt", "lock.txt"):
        save_anew(file, f"Saved before it became {name}.")
        scan(space)
        file = rename(file, docs / name)
        scan(space)
        assert file.name not in states(space)


def test_a_file_that_is_removed_after_its_folder_was_renamed_stays_out(space, docs):
    rename(docs / "Old", docs / "Archive")
    space.library.remove(docs / "Old" / "safe.txt")
    scan(space)
    assert set(states(space)) == {"notes.txt", "return.txt", "bill.txt", "plain.txt"}


def test_a_removed_file_stays_out_of_a_watched_folder_that_is_renamed_and_added_anew(space, docs):
    space.library.remove(docs / "Old" / "safe.txt")
    assert statuses(add(space, rename(docs, docs.with_name("Papers"))))["safe.txt"] == "skipped"


def test_removing_one_of_two_copies_keeps_the_other_wherever_it_goes(space, docs):
    shutil.copy2(docs / "Old" / "safe.txt", docs / "Tax" / "safe.txt")
    scan(space)
    space.library.remove(docs / "Old" / "safe.txt")
    rename(docs / "Tax", docs / "Money")
    scan(space)
    assert [one.source for one in space.library.all() if "safe" in one.source] == [str(docs / "Money" / "safe.txt")]
    (docs / "Money" / "safe.txt").unlink()
    scan(space)
    assert "safe.txt" not in states(space)


def test_a_document_that_is_moved_into_a_removed_folder_leaves(space, docs):
    space.library.remove(docs / "Old")
    rename(docs / "notes.txt", docs / "Old" / "notes.txt")
    scan(space)
    assert set(states(space)) == {"return.txt", "bill.txt"}


@pytest.mark.parametrize("save", [edit, save_anew])
@pytest.mark.parametrize("way", ["rename", "carry", "upgrade", "name reused"])
def test_a_renamed_watched_folder_that_is_added_anew_leaves_no_old_text(app, space, docs, way, save):
    if way == "upgrade":
        as_the_last_release_left_it(app)
    papers = (carry if way == "carry" else rename)(docs, docs.with_name("Papers"))
    if way == "name reused":
        docs.mkdir()
    save(papers / "Tax" / "return.txt", "The refund was 999 euros.")
    (papers / "notes.txt").unlink()
    assert statuses(add(space, papers))["return.txt"] == "updated"
    assert (texts(space, "refund"), texts(space, "Otters")) == (["The refund was 999 euros."], [])
    assert space.library.watched() == [docs] * (way == "name reused") + [papers]
    assert app.check() == []


def test_files_that_are_not_watched_are_not_kept_twice_either(space, tmp_path):
    add(space, write(tmp_path / "a", {"plan.txt": "The deadline is in May."}) / "plan.txt")
    save_anew(rename(tmp_path / "a", tmp_path / "b") / "plan.txt", "The deadline is in June.")
    add(space, tmp_path / "b" / "plan.txt")
    assert texts(space, "deadline") == ["The deadline is in June."]


def test_another_folder_with_the_same_names_does_not_replace_one_that_is_away(space, docs, tmp_path):
    rename(docs, tmp_path / "away")
    add(space, write(tmp_path / "Other", {name: f"{text} So I hear." for name, text in FILES.items()}))
    assert (len(space.library.all()), len(space.library.watched())) == (10, 2)


def test_a_scan_that_finds_nothing_new_writes_nothing(app, space, docs):
    space.privacy.mark(docs / "Tax")
    space.library.remove(docs / "Old" / "safe.txt")
    rename(docs / "Tax", docs / "Money")
    rename(docs / "Old", docs / "Archive")
    scan(space)
    space.library.scan()
    changes = app._store.db.value("SELECT total_changes()")
    space.library.scan()
    assert app._store.db.value("SELECT total_changes()") == changes


@pytest.mark.parametrize("old, new", [("ab", "a"), ("a", "a"), ("ab", "abc")])
def test_a_folder_with_a_few_names_in_common_is_not_taken_for_one_that_is_away(app, space, tmp_path, old, new):
    add(space, write(tmp_path / "A", {f"{name}.txt": f"Otters, part {name}." for name in old}))
    as_the_last_release_left_it(app)
    (tmp_path / "A").rename(tmp_path / "away")
    add(space, write(tmp_path / "B", {f"{name}.txt": f"Recipes for soup, part {name}." for name in new}))
    assert (len(texts(space, "Otters")), space.library.watched()) == (len(old), [tmp_path / "A", tmp_path / "B"])


@pytest.mark.parametrize("watch", [True, False])
def test_a_scan_reads_a_changed_file_that_was_added_on_its_own(space, tmp_path, watch):
    add(space, write(tmp_path, {"plan.txt": "The deadline is in May."}) / "plan.txt", watch=watch)
    assert space.library.scan().queued == 0
    write(tmp_path, {"plan.txt": "The deadline is in October."})
    space.library.scan()
    list(space.library.finish())
    (tmp_path / "plan.txt").unlink()
    space.library.scan()
    assert texts(space, "deadline") == [f"The deadline is in {'October' if watch else 'May'}."]
