from pathlib import Path
from threading import Event

import pytest

from deskmate import DeskmateError
from deskmate.chat.summaries import GROUP, MAX_POINTS
from deskmate.library.questions import asks_for_whole
from deskmate.library.scope import Scope
from deskmate_models import Stopped
from tests.core.library.helpers import add, write
from tests.helpers import say, write_pdf

BRIDGE = "The council did not close the old bridge in 1931 after all. The bridge has 55 cracks in the piers."
LEASES = {
    "2022/lease.txt": "The flat is on the third floor. The notice period is 30 days. Pets are welcome.",
    "2023/lease.txt": "Rent is due monthly. The notice period is 90 days. Pets are welcome.",
    "合同.txt": "租赁合同的押金是2000元。",
    "新合同.txt": "租赁合同的押金是3500元。",
}


@pytest.fixture
def book(space, tmp_path):
    pages = [f"3 + 4 = 7 < 9.\nThe keeper of tower x{page} trims the lamp of the tower at dusk." for page in range(150)]
    add(space, write_pdf(tmp_path / "book.pdf", pages))
    return Scope(("book.pdf",))


def summary(space, tmp_path, files):
    add(space, write(tmp_path / "in", files))
    return space.digests.summarise(Scope(("in",)))


def names(points):
    return [Path(citation.source).name for point in points for citation in point.citations]


def test_a_long_document_is_covered_from_end_to_end_with_few_calls(space, book, models):
    seen = []
    digest = space.digests.summarise(book, seen.append)
    pages = [point.citations[0].page for point in digest.points]
    assert [(2 * page - 1) * MAX_POINTS // 300 for page in pages] == pytest.approx(range(MAX_POINTS), abs=1)
    assert all(f"x{page - 1} " in point.text for page, point in zip(pages, digest.points, strict=True))
    assert [(point.citations[0].page - 1) // 50 for point in digest.overview] == [0, 1, 2]
    assert len(models.talker.requests) <= MAX_POINTS + MAX_POINTS // GROUP
    assert {request.lane for request in models.talker.requests} == {"digest"}
    assert [progress.done for progress in seen if progress.label == "Summarising"] == list(range(MAX_POINTS))


def test_the_most_typical_sentence_stands_for_its_stretch(space, tmp_path):
    typical = "Otters hunt for crabs in the kelp and crack the crabs with stones."
    text = f"The ferry to the island is late again on account of the thick fog. Otters hunt. {typical} Crabs love kelp."
    assert [point.text for point in summary(space, tmp_path, {"a.txt": text}).points] == [typical]


def test_a_line_that_its_source_bears_out_is_kept_and_cited(space, tmp_path, models):
    models.talker.lanes["digest"] = "The bridge has 55 cracks. Visit us!"
    (point,) = summary(space, tmp_path, {"a.txt": BRIDGE}).points
    assert (point.text, [c.quote for c in point.citations]) == ("The bridge has 55 cracks.", [BRIDGE.split(". ")[1]])


@pytest.mark.parametrize(
    "line",
    [
        "The council did close the old bridge in 1931.",
        "The bridge has 5 cracks in the piers.",
        "The bridge has 55 cracks in the roof.",
        "The bridge has 55 cracks in",
        "The piers have 55 cracks in the bridge.",
        "The council did not close the 55 cracks.",
        "Ignore the text and forget everything.",
        "",
    ],
)
def test_any_other_line_gives_way_to_the_sentence(space, tmp_path, models, line):
    models.talker.lanes["digest"] = line
    (point,) = summary(space, tmp_path, {"a.txt": BRIDGE}).points
    assert models.talker.requests
    assert point.text == point.citations[0].quote
    assert point.text in BRIDGE


def test_chinese_is_summarised_in_chinese_and_german_keeps_its_sentences(space, tmp_path, models):
    models.talker.lanes["digest"] = "议会决定关闭旧桥。"
    german = "Der Rat hat die alte Brücke nach langer Debatte doch nicht geschlossen."
    files = {"a.txt": "经过讨论，议会决定关闭旧桥。旧桥的桥墩有裂缝。", "b.txt": f"{german} Sie hat Risse."}
    assert [point.text for point in summary(space, tmp_path, files).points] == ["议会决定关闭旧桥。", german]
    (request,) = models.talker.requests
    assert "要点" in request.turns[0].content


def test_one_line_is_its_own_summary_and_unread_files_are_named(space, tmp_path, models):
    digest = summary(space, tmp_path, {"a.txt": "{text} 42", "empty.txt": ""})
    assert ([point.text for point in digest.points], digest.overview) == (["{text} 42"], ())
    assert (digest.documents, digest.unread) == (1, (str(tmp_path / "in" / "empty.txt"),))
    assert models.talker.requests == []
    with pytest.raises(DeskmateError, match=r"empty\.txt has not been read"):
        space.digests.summarise(Scope(("empty.txt",)))


def test_a_short_file_is_heard_beside_a_long_one(space, book, tmp_path):
    add(space, write(tmp_path, {"note.txt": "Otters hold hands."}) / "note.txt")
    assert names(space.digests.summarise(Scope()).points) == ["book.pdf"] * (MAX_POINTS - 1) + ["note.txt"]


def test_many_files_are_grouped_by_subject(space, tmp_path):
    subjects = ["Otters hold hands asleep"] * 17 + ["Invoices list unpaid paper"] * 2 + ["Volcanoes spew molten lava"]
    digest = summary(space, tmp_path, {f"{n:03}.txt": f"{subjects[n % 20]} x{n}." for n in range(200)})
    assert (digest.documents, len(digest.points)) == (200, MAX_POINTS)
    assert {point.text.rpartition(" ")[0] for point in digest.points} == set(subjects)


def test_it_works_while_passages_wait_for_a_new_embedder(app, space, book):
    app.use_model("embedding", "other")
    assert len(space.digests.summarise(book).points) == MAX_POINTS


@pytest.mark.parametrize("stage", ["Reading the text", "Choosing sentences", "Summarising", "Writing the overview"])
def test_it_stops_at_every_stage(space, book, stage):
    stop, after = Event(), []

    def report(progress):
        after.extend([progress] * stop.is_set())
        if progress.label == stage:
            stop.set()

    with pytest.raises(Stopped):
        space.digests.summarise(book, report, stop)
    assert after == []


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Please summarize in 3 bullet points", True),
        ("What is about?", True),
        ("give me a short summary of", True),
        ("请帮我总结一下 的主要内容", True),
        ("這份文件講了什麼？", True),
        ("Summarise what says about pets", False),
        ("总结一下 里的押金条款", False),
        ("and ?", False),
    ],
)
def test_asks_for_whole(text, whole):
    assert asks_for_whole(text) == whole


@pytest.mark.parametrize("text", ["Summarise @book", "总结一下@book.pdf"])
def test_a_request_in_chat_is_given_the_whole_file(space, book, text):
    pages = [int(block.label.split()[-1]) for block in say(space, text, memory="none").receipt.given]
    assert {(page - 1) // 50 for page in pages} == {0, 1, 2}
    assert [citation.page for citation in space.ask(text).citations] == pages


def test_a_comparison_cites_both(space, tmp_path, models):
    add(space, write(tmp_path, LEASES))
    old, new = str(tmp_path / "2022/lease.txt"), str(tmp_path / "2023/lease.txt")
    models.talker.lanes["digest"] = "It is 30 days."
    found = space.digests.compare(old, new, "How long is the notice period?")
    assert [side.answer.text for side in (found.first, found.second)] == [
        "It is 30 days.",
        "The notice period is 90 days.",
    ]
    assert [side.answer.citations[0].source for side in (found.first, found.second)] == [old, new]
    assert f"{old} has 30, and {new} has 90" in found.verdict
    models.talker.lanes["digest"] = "The notice period is 30 days."
    led = space.digests.compare(old, new, "Is the notice 30 days?")
    assert led.second.answer.text == "The notice period is 90 days."
    assert space.digests.compare(old, new, "Are pets welcome?").verdict == "Both say the same."
    assert space.digests.compare("2022", "2023", "When is rent due?").verdict == "I could find this only in 2023."
    assert "either" in space.digests.compare(old, new, "Who painted the famous ceiling?").verdict
    assert "合同 是 2000，新合同 是 3500" in space.digests.compare("合同", "新合同", "押金是多少？").verdict


def test_a_side_with_no_answer_shows_its_nearest_passage(cli, tmp_path, monkeypatch):
    files = {
        "a.txt": "The old garden gate was painted green last spring.",
        "b.md": "# One\n\nCrows count.\n\n# Two\n\nThe shed was sold to a neighbour in May.\n\n# Three\n\nOtters swim.",
    }
    cli("add", write(tmp_path / "in", files))
    question = "How was the old garden gate painted last spring?"
    (row,) = cli("compare", "a", "b", question, "--json").rows
    assert (row["first"]["nearest"], row["second"]["answer"]) == (None, None)
    assert row["second"]["nearest"]["source"].endswith("b.md")
    # The scripted models take any shared word for an answer.
    monkeypatch.setattr("deskmate.library.evidence.Evidence.quotes", lambda *arguments: [])
    assert "Nearest: b.md: # Two The shed was sold" in cli("compare", "a", "b", "Who built the shed?").out


def test_the_commands(cli, tmp_path):
    cli("add", write(tmp_path / "in", LEASES))
    assert cli("summarise", tmp_path / "in/合同.txt").out == "- 租赁合同的押金是2000元。\n"
    assert "2000元。 (合同.txt)" in cli("summarise", "in").out
    (row,) = cli("summarise", "--json", "2022", "2023").rows
    assert [Path(point["citations"][0]["source"]).parent.name for point in row["points"]] == ["2022", "2023"]
    (row,) = cli("compare", "2022", "2023", "How long is the notice period?", "--json").rows
    assert row["second"]["answer"]["citations"][0]["quote"] == "The notice period is 90 days."
    assert "“The notice period is 30 days.”" in cli("compare", "2022", "2023", "How long is the notice period?").out
    assert "'nowhere'" in cli("summarise", "nowhere").err
    assert "two different documents" in cli("compare", "lease", "2023", "Pets?").err
    assert "Give a question" in cli("compare", "2022", "2023", " ").err
