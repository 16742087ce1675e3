"""The pictures inside a document are read later than its text."""

from io import BytesIO
from threading import Event

import pytest
import xlsxwriter
from PIL import Image

from deskmate.app import App
from deskmate.library.readers import Reader, limits, pictures, plain
from deskmate.library.readers.pages import ocr
from deskmate.library.readers.pages.shapes import Line, Rect, Word
from deskmate.records import Section
from deskmate_models import Stopped
from deskmate_models.process import Child
from tests.core.library.helpers import add, states, write
from tests.core.samples import zipped
from tests.helpers import files_holding


def picture(name):
    """The one called "300x200" has that size, and is read as "Sign300"."""
    if name == "broken":
        return b"\x89PNG\r\n\x1a\n cut"
    image, data = Image.new("RGB", tuple(map(int, name.split("x"))), "white"), BytesIO()
    image.putpixel((0, 0), (0, 0, 0))
    image.save(data, "PNG")
    return data.getvalue()


class Rig:
    """A text file stands for a document in which each line such as "!300x200" is a picture."""

    def __init__(self):
        self.readings, self.scanned, self.on_part = 0, [], lambda: None

    def read(self, file):
        if file.text().startswith("locked") and not file.password:
            raise file.locked()
        lines = file.text().split("\n")
        yield Section(" ".join(pictures.text(file, picture(one[1:])) if one[0] == "!" else one for one in lines))

    def lines(self, paper):
        self.scanned.append(paper.width)
        if paper.width == 666:
            raise RuntimeError("The engine fails.")
        return [Line([Word(f"Sign{paper.width}", Rect(0, 0, 9, 9), Rect(0, 0, 1, 1))])]

    def stream(self, method, *arguments, timeout, stop):
        self.readings += 1
        for part in Reader().read(*arguments):
            yield part
            self.on_part()
            if stop and stop.is_set():
                raise Stopped


@pytest.fixture
def rig(monkeypatch):
    rig = Rig()
    monkeypatch.setattr(plain, "read", rig.read)
    monkeypatch.setattr(ocr, "lines", rig.lines)
    monkeypatch.setattr(Child, "stream", rig.stream)
    return rig


def words(space):
    return [
        word for one in space.library.all() for part in space.pages.sections(one.source) for word in part.quote.split()
    ]


def test_the_text_comes_first_and_the_pictures_follow_after_a_restart(rig, models, tmp_path):
    with App(models=models) as app:
        add(app.space(), write(tmp_path / "in", {"a.txt": "Before\n!300x200\nafter"}))
        assert (words(app.space()), rig.scanned) == (["Before", "after"], [])
    with App(models=models) as app:
        app.upkeep.finish()
        assert words(app.space()) == ["Before", "Sign300", "after"]
        assert "Sign300" in app.space().search.find("Sign300", 1)[0].passage.text
        list(app.space().library.finish())
        assert (rig.readings, app.check()) == (2, [])


def test_icons_rules_and_bad_pictures_cause_no_second_reading(rig, app, space, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PIXELS", 100_000)
    add(space, write(tmp_path / "in", {"a.txt": "Text\n!64x64\n!900x4\n!broken\n!400x400"}))
    app.upkeep.finish()
    assert (words(space), rig.readings, rig.scanned) == (["Text"], 1, [])


def test_a_logo_is_scanned_once_and_speaks_once_in_each_file_also_of_an_archive(rig, app, space, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": "A\n!300x200\n!300x200"})
    (folder / "b.zip").write_bytes(zipped({"b.txt": "B\n!300x200", "c.txt": "C\n!300x200\n!400x200"}))
    add(space, folder)
    app.upkeep.finish()
    assert (words(space), rig.scanned) == (["A", "Sign300", "B", "Sign300", "C", "Sign300", "Sign400"], [300, 400])


def test_pictures_that_idle_time_could_not_wait_for_are_read_at_once(rig, space, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": "!300x200", "b.txt": "locked\n!400x200"})
    add(space, folder / "a.txt")
    add(space, folder / "b.txt", password="sesame")
    assert words(space) == ["Sign300", "locked", "Sign400"]


@pytest.mark.parametrize("trouble", ["engine", "time"])
def test_a_failure_keeps_the_first_reading_and_is_not_tried_for_ever(rig, app, space, tmp_path, monkeypatch, trouble):
    add(space, write(tmp_path / "in", {"a.txt": "Text\n!666x200" if trouble == "engine" else "Text\n!300x200"}))
    if trouble == "time":
        monkeypatch.setattr("deskmate.library.indexer.DOCUMENT_SECONDS", -1)
    app.upkeep.finish()
    list(space.library.finish())
    assert (words(space), states(space), rig.readings) == (["Text"], {"a.txt": "ready"}, 2)


@pytest.mark.parametrize("cause", ["chat", "pause", "upkeep"])
def test_it_gives_way_between_two_pictures_and_goes_on_from_there(rig, app, space, tmp_path, cause):
    add(space, write(tmp_path / "in", {"a.txt": "Text\n!300x200\n!400x200"}))
    stop = Event()
    rig.on_part = {
        "chat": stop.set,
        "pause": space.library.pause,
        "upkeep": lambda: space._store.jobs.add("embed", space.id, space.id),
    }[cause]
    if cause == "chat":
        with pytest.raises(Stopped):
            space.library.step(stop)
    else:
        space.library.step(stop)
    assert words(space) == ["Text"]
    rig.on_part = lambda: None
    space.library.resume()
    app.upkeep.finish()
    assert (words(space), rig.scanned.count(300)) == (["Text", "Sign300", "Sign400"], 1)


def test_a_document_that_is_removed_meanwhile_does_not_come_back(rig, app, space, home, tmp_path):
    add(space, folder := write(tmp_path / "in", {"a.txt": "Quokka\n!300x200"}))
    rig.on_part = lambda: space.library.all() and space.library.remove(folder)
    app.upkeep.finish()
    assert (rig.scanned, space.library.all()) == ([300], [])
    assert not files_holding(home, "Quokka") + files_holding(home, "Sign300")


def test_a_picture_in_a_spreadsheet_is_read_and_its_table_stays(rig, app, space, tmp_path):
    data = BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Item", "Price"])
        sheet.write_row(1, 0, ["Lamp", 12])
        sheet.write_row(2, 0, ["Desk", 30])
        sheet.insert_image("D1", "sign.png", {"image_data": BytesIO(picture("300x200"))})
    (tmp_path / "a.xlsx").write_bytes(data.getvalue())
    add(space, tmp_path / "a.xlsx")
    app.upkeep.finish()
    assert " ".join(words(space)) == "Item: Lamp; Price: 12 Item: Desk; Price: 30 Sign300"
    assert app.check() == []
