import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from deskmate.app import App
from tests.formats.make import FOLDER, present
from tests.helpers import say


def schema(home):
    with closing(sqlite3.connect(home / "deskmate.db")) as db:
        return set(db.execute("SELECT name, sql FROM sqlite_master"))


def unpack(sample, home):
    with ZipFile(sample) as archive:
        archive.extractall(home)


def test_the_present_format_has_its_sample(app, home, tmp_path):
    unpack(present(), tmp_path / "sample")
    assert schema(tmp_path / "sample") == schema(home), "see tests/formats/make.py"


@pytest.mark.parametrize("sample", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_the_data_of_every_format_opens_whole(sample, home, models):
    unpack(sample, home)
    with App(models=models) as app:
        space = app.space()
        history = space.conversations
        assert app.check() == []
        assert app.settings.read().reply_tokens == 300
        assert [m.content for m in history.messages(history.get("茶"))] == ["我喜欢喝乌龙茶。", "All right."]
        assert [len(history.versions(message)) for message in history.messages(history.get("Home"))] == [1] * 4
        assert history.summary(history.get("Home")).own == "We spoke of where the family lives."
        assert {("Leeds", False), ("Lyon", False), ("walnuts", True)} <= {(f.value, f.own) for f in space.facts.all()}
        assert {document.state for document in space.library.all()} == {"ready"}
        sheets = space.sheets.of(document.id for document in space.library.all())
        amounts = [sheet.table().columns[1].values for sheet in sheets]
        assert amounts == ([] if sample.stem == "009" else [[31.5, 48.25]])
        projects = [(one.id, one.instructions) for one in space.projects.all()]
        assert projects == (
            [] if sample.stem == "009" else [(history.get("Question").project_id, "Give sums in euros.")]
        )
        assert space.privacy.is_marked(history.get("茶"))
        receipt = history.receipt(history.messages(history.get("Question"))[-1])
        assert any("Lyon" in block.text for block in receipt.given)
        assert any("950 euros" in block.text for block in say(space, "What is the monthly rent?").receipt.given)
