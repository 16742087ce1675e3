import os
from datetime import datetime
from pathlib import Path

import pytest

from deskmate.library.citations import cite, is_supported
from deskmate.library.questions import standing_alone
from deskmate.records import Citation
from tests.helpers import say, write_pdf

FILES = {
    "work/sales.txt": "Revenue in 2022 was 40 million.\n\nStaff numbers held steady.",
    "work/later.md": "Revenue in 2023 was 55 million.",
    "work/INV-2023-0042.txt": "Invoice INV-2023-0042 is for paper.",
    "work/other.txt": "Invoice INV-0042-2023 is for ink.",
    "home/合同.txt": "租賃合同的押金是兩個月的租金。",
    "home/kettle.txt": "The kettle holds one litre of water.",
    "home/kettle copy.txt": "The kettle holds one litre of water!",
}


@pytest.fixture
def library(tmp_path, space):
    for name, text in FILES.items():
        (tmp_path / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "files" / name).write_text(text, encoding="utf-8")
    old = datetime(2020, 6, 1).timestamp()
    os.utime(tmp_path / "files/work/sales.txt", (old, old))
    pages = ["Keep the toaster dry.", "Clean it often. The warranty lasts two years. Keep the receipt."]
    write_pdf(tmp_path / "files/home/manual.pdf", pages)
    assert {added.status for added in space.library.add([tmp_path / "files"])} == {"added"}
    return tmp_path / "files"


def test_an_answer_cites_the_sentence_that_holds_it(space, library, models):
    models.talker.reply = "It lasts two years."
    answer = space.ask("How long does the warranty last?")
    assert (answer.found, answer.answer) == (True, "It lasts two years.")
    first = answer.citations[0]
    assert (Path(first.source).name, first.page, first.quote) == ("manual.pdf", 2, "The warranty lasts two years.")
    assert space.conversations.all() == []


@pytest.mark.parametrize("made_up", ["It lasts 5 years.", "Ask Acme about it.", "The warranty lasts.", ""])
def test_an_answer_that_the_quotes_do_not_bear_out_gives_way_to_the_quote(space, library, models, made_up):
    models.talker.reply = made_up
    assert space.ask("How long does the warranty last?").answer == "The warranty lasts two years."


def test_with_no_support_it_says_so_and_shows_the_nearest(space, library, models):
    answer = space.ask("Who painted the famous ceiling?")
    assert (answer.found, answer.citations) == (False, ())
    assert "could not find" in answer.answer
    assert len(answer.nearest) == 3
    assert models.talker.requests == []


def test_chat_uses_documents_only_when_they_are_relevant(space, library, models):
    models.talker.reply = "Two years."
    assert [c.quote for c in say(space, "How long does the warranty last?").receipt.citations] == [
        "The warranty lasts two years."
    ]
    assert say(space, "Tell me a joke.", memory="none").receipt.given == ()


def test_a_follow_up_and_a_file_that_is_pointed_at(space, library):
    say(space, "What was the revenue in 2022?", "a", documents_only=True)
    assert say(space, "and in 2023?", "a", documents_only=True).message.content == "Revenue in 2023 was 55 million."
    given = say(space, "What was the revenue, going by @later?", memory="none").receipt.given
    assert [block.label for block in given] == ["later.md"]


@pytest.mark.parametrize(
    ("earlier", "question", "expected"),
    [
        (["Sales in 2021?", "and 2022?"], "what about 2023?", "Sales in 2023?"),
        (["2022年的收入是多少？"], "那2023年呢？", "2023年的收入是多少？"),
        (["Who built the dam?"], "When did it open?", "Who built the dam? When did it open?"),
        (["Who built the dam?"], "How tall is Everest?", "How tall is Everest?"),
    ],
)
def test_standing_alone(earlier, question, expected):
    assert standing_alone(question, earlier) == expected


def test_questions_about_the_library_come_from_the_database(space, library, models):
    assert space.ask("How many files do I have?").answer == "Files in your library: 8."
    assert "1" in say(space, "how many PDFs are there").message.content
    assert "8" in space.ask("我一共有多少个文件？").answer
    answer = space.ask("Which documents mention invoices?")
    assert (answer.found, answer.answer.split("\n")[1:]) == (True, ["- INV-2023-0042.txt", "- other.txt"])
    assert space.ask("哪些文档提到了押金？").answer.endswith("- 合同.txt")
    assert models.talker.requests == []


def test_an_answer_that_rearranges_its_quote_is_not_supported():
    quote = ["A bridge was built across the Tyne, and opened by the Queen in 1981."]
    assert is_supported("What did the Queen open?", "The Queen opened a bridge across the Tyne.", quote)
    assert not is_supported("What did the Queen open?", "The Queen opened the Tyne Bridge.", quote)


def test_an_answer_that_names_its_file_cites_the_sentence_and_not_the_title():
    title, sentence = (Citation("/Alder Guest House.pdf", 1, q) for q in ("Alder Guest House", "Check-out is at 11."))
    question, answer = "When is check-out at the guest house?", "Check-out at Alder Guest House is at 11:00."
    assert cite(question, answer, [title, sentence]) == (sentence,)
