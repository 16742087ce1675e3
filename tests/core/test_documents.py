from pathlib import Path

import pytest

from deskmate import DeskmateError
from tests.helpers import say, write_pdf


def add(space, *paths):
    return {Path(added.source).name: added for added in space.library.add(paths)}


@pytest.fixture
def manual(tmp_path, space):
    path = write_pdf(
        tmp_path / "manual.pdf", ["Keep the kettle dry.", "Descale it often. The warranty lasts two years."]
    )
    assert add(space, path)["manual.pdf"].status == "added"
    return path


def test_ask_gives_the_file_page_and_quote(space, manual, models):
    models.talker.reply = "It lasts two years."
    answer = space.ask("How long does the warranty last?")
    assert answer.found
    assert [(c.source, c.page, c.quote) for c in answer.citations] == [
        (str(manual), 2, "The warranty lasts two years.")
    ]
    assert space.history.all() == []


def test_ask_says_when_the_documents_hold_no_answer(space, manual):
    answer = space.ask("Who painted the ceiling?")
    assert (answer.found, answer.citations) == (False, ())
    assert "could not find" in answer.answer


def test_chat_uses_documents_only_when_they_are_relevant(space, manual, models):
    models.talker.reply = "Two years."
    assert say(space, "How long does the warranty last?").receipt.citations[0].page == 2
    assert "kettle" not in say(space, "Tell me a joke.").receipt.prompt


def test_a_folder_is_added_and_each_bad_file_fails_alone(space, tmp_path):
    folder = tmp_path / "文件 夹"
    folder.mkdir()
    (folder / "GOOD.TXT").write_text("Plain words.")
    (folder / "notes.md").write_text("# Title\n\nMore words.")
    (folder / "cut.pdf").write_bytes(b"%PDF-1.4 and then nothing")
    (folder / "empty.txt").write_text("")
    (folder / "song.mp3").write_bytes(b"ID3")
    added = add(space, folder, tmp_path / "missing.txt")
    assert {name: item.status for name, item in added.items()} == {
        "GOOD.TXT": "added",
        "notes.md": "added",
        "cut.pdf": "failed",
        "empty.txt": "failed",
        "song.mp3": "skipped",
        "missing.txt": "failed",
    }
    assert "damaged" in added["cut.pdf"].error


def test_a_changed_file_replaces_its_passages_and_a_removed_one_leaves_none(app, space, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("The code is 1111.")
    add(space, path)
    assert add(space, path)["a.txt"].status == "unchanged"
    path.write_text("The code is 2222.")
    assert add(space, path)["a.txt"].status == "updated"
    assert [found.passage.text for found in space.search.find("code", 5)] == ["The code is 2222."]
    space.library.remove(path)
    assert space.search.find("code", 5) == []
    assert app.check() == []
    with pytest.raises(DeskmateError, match="not in the library"):
        space.library.remove(path)
