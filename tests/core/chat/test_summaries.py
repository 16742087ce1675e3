import re
from pathlib import Path
from threading import Event

import pytest

from deskmate import DeskmateError
from deskmate.chat.events import Answer
from deskmate.chat.summaries import DocumentSummary, Point
from deskmate.library.scope import Scope
from deskmate.records import Citation, Passage
from deskmate.space import Space
from deskmate_models import Stopped
from tests.core.library.helpers import add, write
from tests.helpers import write_pdf

BRIDGE = "The council voted to close the old bridge. The piers have 55 cracks."
RULING = "The appeal is dismissed with costs."
LEASES = {
    "2022/lease.txt": "The flat is on the third floor. The notice period is 30 days.",
    "2023/lease.txt": "Rent is due monthly. The notice period is 90 days.",
}


@pytest.fixture
def book(app, space, tmp_path, models):
    """Only notes on its last page carry the ruling, and only then does the summary give it."""
    app.settings.change(document_tokens=500)
    pages = [f"Tower x{page} stands here.\n" + "The keeper trims the lamp at dusk.\n" * 12 for page in range(1, 30)]
    add(space, write_pdf(tmp_path / "book.pdf", [*pages, RULING]))

    def reply(request):
        read = request.turns[-1].content
        lines = ["The appeal was dismissed."] * ("dismissed" in read) + ["- Tower x5 stands."] * ("x5 " in read)
        return "\n".join([*lines, "- A keeper trims a lamp."])

    models.talker.lanes["notes"] = reply
    return Scope(("book.pdf",))


@pytest.fixture
def asked(monkeypatch):
    """Stands in for the answer path: a lease answers with its notice period, unless the question names its year."""
    calls = []

    def ask(space, text, scope, *, stop, thorough, styled=True):
        assert not styled
        calls.append((text, scope.places, stop, thorough))
        (name,) = [name for name in LEASES if name[:4] in Path(scope.places[0]).parts[-2:]]
        if name[:4] in text:
            return Answer(False, "Not found.", (), (Passage(1, 1, name, None, "", 1, 0, LEASES[name]),))
        quote = LEASES[name].split(". ")[1]
        return Answer(True, f"It is {quote[-8:]}", (Citation(name, None, quote),))

    monkeypatch.setattr(Space, "ask", ask)
    return calls


def summary(space, tmp_path, files):
    add(space, write(tmp_path / "in", files))
    return space.summaries.summarise(Scope(("in",)))


def shown(points):
    return [(point.text, [citation.quote for citation in point.citations]) for point in points]


def prompt(models):
    return models.talker.requests[-1].turns[-1].content


def test_a_quick_summary_gives_the_ruling_with_its_page_and_says_what_it_skipped(space, book):
    seen = []
    found = space.summaries.summarise(book, seen.append)
    assert shown(found.overview) == [("The appeal was dismissed.", [RULING])]
    assert found.overview[0].citations[0].page == 30
    assert found.skipped.startswith("book.pdf, pages 3, 5-")
    assert [point.text for point in found.points] == ["A keeper trims a lamp."]
    assert [progress.label.split()[0] for progress in seen] == ["Reading", "Writing"]


def test_a_thorough_summary_reads_every_page(space, book, models):
    found = space.summaries.summarise(book, thorough=True)
    read = " ".join(request.turns[-1].content for request in models.talker.requests)
    assert set(re.findall(r"Tower x(\d+)", read)) == set(map(str, range(1, 30)))
    assert (found.skipped, found.points[0].text, found.points[0].citations[0].page) == ("", "Tower x5 stands.", 5)


def test_no_quote_comes_from_what_was_skipped(app, space, tmp_path, models):
    app.settings.change(document_tokens=256)
    lines = [f"The keeper of tower x{number} trims the lamp." for number in range(300)]
    models.talker.lanes["notes"] = "\n".join(f"- x{number}" for number in range(0, 300, 30))
    found = summary(space, tmp_path, {"a.txt": " ".join(lines)})
    read = models.talker.requests[0].turns[-1].content
    assert 0 < len(found.points) < 10
    assert all(citation.quote in read for point in found.points for citation in point.citations)


@pytest.mark.parametrize(
    "written",
    [
        "The old bridge will close.\n- Its piers have 55 cracks.",
        "## Summary\n**Overview**\nThe old bridge will close.\n\n---\nMain points:\n1. Its **piers** have 55 cracks.",
        "The old bridge will close.\n* Its piers have 55 cracks.\n* Its piers have 55 cracks.\n* Visit our casino!",
    ],
)
def test_a_short_text_takes_one_call_and_each_line_gets_its_sentence(space, tmp_path, models, written):
    models.talker.lanes["notes"] = written
    found = summary(space, tmp_path, {"a.txt": BRIDGE})
    assert shown(found.overview) == [("The old bridge will close.", ["The council voted to close the old bridge."])]
    assert shown(found.points) == [("Its piers have 55 cracks.", ["The piers have 55 cracks."])]
    assert len(models.talker.requests) == 1
    assert prompt(models).startswith(f'<source name="a.txt">\n{BRIDGE}\n</source>')


@pytest.mark.parametrize(("written", "error"), [("", "wrote nothing"), ("Visit our casino!", "bears out nothing")])
def test_a_model_that_writes_no_summary_is_named(space, tmp_path, models, written, error):
    models.talker.lanes["notes"] = written
    with pytest.raises(DeskmateError, match=error):
        summary(space, tmp_path, {"a.txt": BRIDGE})


def test_chinese_is_summarised_in_chinese_and_a_translated_point_stays(space, tmp_path, models):
    models.talker.lanes["notes"] = "议会关闭旧桥。\n-水獭会游泳。"
    found = summary(space, tmp_path, {"a.txt": "经过长时间讨论，议会决定关闭旧桥。", "b.txt": "Otters swim."})
    assert shown(found.overview) == [("议会关闭旧桥。", ["经过长时间讨论，议会决定关闭旧桥。"])]
    assert shown(found.points) == [("水獭会游泳。", [])]
    assert "要点" in prompt(models)


def test_unread_files_are_named(space, tmp_path, models):
    models.talker.lanes["notes"] = "The bridge will close."
    found = summary(space, tmp_path, {"a.txt": BRIDGE, "empty.txt": ""})
    assert (found.documents, found.unread) == (1, (str(tmp_path / "in" / "empty.txt"),))
    with pytest.raises(DeskmateError, match=r"empty\.txt has not been read"):
        space.summaries.summarise(Scope(("empty.txt",)))


@pytest.mark.parametrize(("stage", "calls"), [("Reading", 0), ("Writing", 1)])
def test_it_stops_at_every_stage(space, book, models, stage, calls):
    stop = Event()
    with pytest.raises(Stopped):
        space.summaries.summarise(book, lambda progress: progress.label.startswith(stage) and stop.set(), stop)
    assert len(models.talker.requests) == calls


def test_each_side_is_asked_and_the_model_compares_the_answers(space, tmp_path, models, asked):
    add(space, write(tmp_path, LEASES))
    old, new = (str(tmp_path / name) for name in LEASES)
    models.talker.lanes["notes"], stop = "The later one gives more notice.", Event()
    found = space.summaries.compare(old, new, "Notice?", stop=stop, thorough=True)
    assert asked == [("Notice?", (old,), stop, True), ("Notice?", (new,), stop, True)]
    assert (found.first.name, found.first.answer.text, found.second.answer.text) == (
        old,
        "It is 30 days.",
        "It is 90 days.",
    )
    assert found.verdict == "The later one gives more notice."
    assert f'"{new}">\nAnswer: It is 90 days.\nQuote: The notice period is 90 days.\n</source>' in prompt(models)


def test_a_side_with_no_answer_leaves_nothing_to_compare(space, tmp_path, models, asked):
    add(space, write(tmp_path, LEASES))
    found = space.summaries.compare("2022", "2023", "Notice after 2022?")
    assert (found.first.answer, found.first.nearest.text) == (None, LEASES["2022/lease.txt"])
    assert found.verdict == "I could find this only in 2023."
    assert "两者中都没有" in space.summaries.compare("2022", "2023", "2022和2023年的通知期？").verdict
    assert models.talker.requests == []


def test_without_a_question_the_wholes_are_compared_and_both_are_cited(space, tmp_path, models):
    add(space, write(tmp_path, {**LEASES, "copy.md": LEASES["2022/lease.txt"]}))
    models.talker.lanes["notes"] = "Both are leases.\n- The notice period went from 30 to 90 days."
    found = space.summaries.compare("2022", "2023")
    assert found.verdict == "Both are leases."
    assert shown(found.points)[0][1] == ["The notice period is 30 days.", "The notice period is 90 days."]
    assert re.findall(r'name="(.*)"', prompt(models)) == ["2022: lease.txt", "2023: lease.txt"]
    assert space.summaries.compare("2022", "copy.md").verdict == "Both have the same text."
    assert len(models.talker.requests) == 1


def test_of_two_long_versions_the_changes_are_read(space, tmp_path, models):
    clauses = [f"Clause {number} binds the tenant to keep room {number} tidy." for number in range(400)]
    old = [*clauses[:137], "The deposit is 900 euros.", *clauses[137:]]
    new = [*clauses[:137], "The deposit is 950 euros.", *clauses[137:300], "Pets are banned.", *clauses[300:]]
    add(space, write(tmp_path / "in", {"old.txt": " ".join(old), "new.txt": " ".join(new)}))
    models.talker.lanes["notes"] = "- The deposit rose from 900 to 950 euros."
    found = space.summaries.compare("old", "new")
    assert (shown(found.points)[0][1], found.skipped) == ([old[137], new[137]], "")
    assert re.findall(r"Clause (\d+)", prompt(models)) == ["136", "137", "299", "300"] * 2
    assert "Pets are banned." in prompt(models)


def test_a_quick_comparison_of_long_texts_says_what_it_skipped(space, book, tmp_path):
    add(space, write(tmp_path / "in", {"a.txt": BRIDGE}))
    assert space.summaries.compare("a.txt", "book").skipped.startswith("book.pdf, pages ")
    assert space.summaries.compare("a.txt", "book", thorough=True).skipped == ""


def test_the_summarise_command(cli, book):
    out = cli("summarise", "book").out
    assert out.startswith("The appeal was dismissed. (page 30)\n\n- A keeper trims a lamp. (page 1)\n\n")
    assert re.search(r"skipped book.pdf, pages .*--thorough", out)
    (row,) = cli("summarise", "book", "--thorough", "--json").rows
    assert (row["overview"][0]["citations"][0]["quote"], row["documents"], row["skipped"]) == (RULING, 1, "")
    assert "'nowhere'" in cli("summarise", "nowhere").err


def test_the_compare_command(cli, tmp_path, models, asked):
    cli("add", write(tmp_path / "in", LEASES))
    models.talker.lanes["notes"] = "They differ.\n- The notice period is longer."
    (row,) = cli("compare", "2022", "2023", "Notice?", "--json").rows
    assert row["second"]["answer"]["citations"][0]["quote"] == "The notice period is 90 days."
    out = cli("compare", "2022", "2023", "Notice after 2022?").out
    assert "Nearest: lease.txt: The flat" in out
    assert "“The notice period is 90 days.”" in out
    assert cli("compare", "2022", "2023").out == "They differ.\n- The notice period is longer. (lease.txt)\n"
    assert "two different documents" in cli("compare", "lease", "2023", "Pets?").err
    assert "at most 1,000" in cli("compare", "2022", "2023", "x" * 1001).err


def test_a_quote_that_bears_out_two_points_has_one_number():
    rent, notice = Citation("lease.md", None, "Rent is 9."), Citation("lease.md", None, "Notice is due.", start=11)
    summary = DocumentSummary((Point("Terms.", (rent, notice)),), (Point("Rent.", (rent,)),), 1, (), "")
    text, citations = summary.written()
    assert [(one.claim_end, one.later_ends) for one in citations] == [(6, (len(text),)), (6, ())]
