from pathlib import Path

import pytest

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
