import os
from datetime import date, datetime
from pathlib import Path

import pytest

from deskmate import DeskmateError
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
