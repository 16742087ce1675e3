import os
from datetime import date, datetime
from pathlib import Path

import pytest

from deskmate import DeskmateError
from deskmate.library.names import Names, without
from deskmate.library.scope import Scope
from tests.helpers import write_pdf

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


def names(space, text, scope=None, count=20):
    return [Path(found.passage.source).name for found in space.search.find(text, count, scope)]


def test_codes_scripts_and_copies(space, library):
    assert names(space, "INV-2023-0042")[0] == "INV-2023-0042.txt"
    assert names(space, "INV-0042-2023")[0] == "other.txt"
    assert names(space, "租赁押金")[0] == "合同.txt"
    assert sum(name.startswith("kettle") for name in names(space, "kettle")) == 1


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        (Scope(types=("MD",)), {"later.md"}),
        (Scope(places=("sales",)), {"sales.txt"}),
        (Scope(until=date(2021, 1, 1)), {"sales.txt"}),
        (Scope(places=("work",), types=(".txt",), since=date(2021, 1, 1)), {"INV-2023-0042.txt", "other.txt"}),
        (Scope(types=("epub",)), set()),
    ],
)
@pytest.mark.parametrize("exact", [0, 2000])
def test_filters(space, library, scope, expected, exact, monkeypatch):
    monkeypatch.setattr("deskmate.search.index.EXACT_ITEMS", exact)
    assert set(names(space, "revenue invoice", scope)) == expected


def test_an_unknown_place_is_named(space, library):
    with pytest.raises(DeskmateError, match="'nowhere'"):
        names(space, "revenue", Scope(places=("nowhere",)))


def test_a_passage_that_the_reranker_cannot_read_does_not_keep_it_from_the_others(space, library, models, monkeypatch):
    def best():
        found = space.search.find("How long does the warranty last? 押金", 6)
        assert "合同.txt" in [Path(item.passage.source).name for item in found]
        return found[0]

    before = best()
    monkeypatch.setattr(type(models.reranker()), "reads", lambda self, text: "合同" not in text)
    assert best() == before


def test_a_reranker_is_not_asked_about_text_that_it_cannot_read(space, library, models):
    models.ranker.reads = str.isascii
    models.ranker.score = None
    assert space.search.find("租赁合同的押金是多少？", 1)[0].passage.text == FILES["home/合同.txt"]


def add(space, folder, files):
    """A list of pages makes a PDF."""
    for name, text in files.items():
        write_pdf(folder / name, text) if isinstance(text, list) else (folder / name).write_text(text, encoding="utf-8")
    assert {added.status for added in space.library.add([folder / name for name in files])} == {"added"}


def pages(space, text, count, scope=None):
    return [(Path(found.passage.source).stem, found.passage.page) for found in space.search.find(text, count, scope)]


def report(year):
    talk = [f"The stock of timber is counted in yard {number} after each harvest." for number in range(9)]
    return [
        f"Ash Grove, for the members, {year}.",
        *talk,
        f"HARVEST SUMMARY\nOak {year - 1000}\nElm 77",
        "ROAD WORKS\nThe track was mended.",
    ]


def test_a_name_and_a_title_lead_to_the_page(space, tmp_path, models):
    models.ranker.reads = lambda text: False  # the scripted one would outweigh all else
    add(space, tmp_path, {f"ASHGROVE_{year}.pdf": report(year) for year in (2020, 2021)})
    for year in (2020, 2021):
        question = f"Please be brief. Going by the summary of the harvest, what was Ash Grove's FY{year} stock?"
        assert pages(space, question, 1) == [(f"ASHGROVE_{year}", 11)]
        assert space.search.find(question, 1)[0].relevant
    assert pages(space, "What is on page 12 of Ash Grove 2020?", 1) == [("ASHGROVE_2020", 12)]
    only = Scope(places=("ASHGROVE_2020",))
    assert {name for name, _ in pages(space, "Ash Grove's FY2021 harvest summary", 20, only)} == {"ASHGROVE_2020"}
    assert ("ASHGROVE_2020", 1) in pages(space, "Who counted the timber?", 5, only)


def test_results_are_spread_over_pages(space, tmp_path):
    def page(first):
        lines = (
            f"Bleed the radiator valve number {number} with the small brass key." for number in range(first, first + 30)
        )
        return "\n".join(lines)

    add(space, tmp_path, {"heating.pdf": [page(100), page(200), page(300)]})
    assert sorted(pages(space, "Bleed the radiator valve", 3)) == [("heating", 1), ("heating", 2), ("heating", 3)]


def test_a_file_that_the_best_passage_mentions_comes_next_unless_it_is_filtered_out(space, tmp_path):
    others = {f"mill{number}.txt": f"Mill number {number} stands outside the town." for number in range(7)}
    files = {
        "a.txt": "The founder of the Larkspur mill was Ada Varga.",
        "b.md": "Ada Varga (weaver)\n\nA native of Szeged.",
    }
    add(space, tmp_path, files | others)
    question = "In which town was the founder of Larkspur born?"
    assert names(space, question, count=2) == ["a.txt", "b.md"]
    assert "b.md" not in names(space, question, Scope(types=("txt",)))
    space.library.remove(tmp_path / "b.md")
    assert "b.md" not in names(space, question)


NAMED = Names(
    [
        (1, "/3M_2018.pdf", "Some text."),
        (2, "/3M_2019.pdf", "Some text."),
        (3, "/scan01.pdf", "Pet Policy (draft)\nDogs are welcome."),
        (4, "/2019.txt", "Some text."),
        (5, "/notes.txt", "Some text."),
        (6, "/租赁合同.docx", "押金是两个月的租金。"),
    ]
)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What did 3M earn in FY2019?", {2}),
        ("What is our policy on pets?", {3}),
        ("What happened in 2019?", set()),
        ("租賃合同的押金是多少？", {6}),
        ("", set()),
    ],
)
def test_which_documents_a_question_names(question, expected):
    assert {key for key, strength in NAMED.named(question, None).strengths.items() if strength > 0.9} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("See the pet policy and notes.txt.", [3, 5]), ("She took notes in 2019.", []), ("详见租赁合同第三条。", [6])],
)
def test_which_documents_a_text_mentions(text, expected):
    assert NAMED.mentioned(text) == expected


def test_a_question_without_its_names():
    assert without("What was Nike's FY2021 inventory?", {"nike", "2021"}) == "What was inventory?"
    assert without("租赁合同的押金", {"租赁", "赁合", "合同"}) == "的押金"
