"""Paths, options and questions as people type them."""

from pathlib import Path

import pytest

from tests.core.library.helpers import add, best, listed, states, write
from tests.core.samples import read, text_of

FILES = {
    "宠物/pets.txt": "A cat needs a deposit.",
    "work/2023/costs.txt": "Each category of the company has boxes. 我们用Python写程序。",
}


@pytest.mark.parametrize("command", [["remove"], ["add"], ["library", "unwatch"], ["search", "cat", "--in"]])
def test_an_empty_path_is_not_the_current_folder(cli, tmp_path, monkeypatch, command):
    cli("add", write(tmp_path / "in", FILES))
    monkeypatch.chdir(tmp_path / "in")
    assert cli(*command, "").status == 1
    assert len(cli("library", "list", "--json").rows) == 2


@pytest.mark.parametrize(
    ("place", "name"), [("宠物/", "pets.txt"), ("Work/2023", "costs.txt"), ("2023/costs.txt", "costs.txt")]
)
def test_a_part_of_a_path_is_a_filter(cli, tmp_path, place, name):
    cli("add", write(tmp_path / "in", FILES))
    (row,) = cli("search", "cat category", "--in", place, "--json").rows
    assert {Path(passage["source"]).name for passage in row["passages"]} == {name}


def test_a_wrongly_named_encoding_can_be_taken_back(space, tmp_path):
    (tmp_path / "a.txt").write_text("Otters swim at the café.", encoding="cp1252")
    add(space, tmp_path / "a.txt", encoding="utf-8")
    assert states(space) == {"a.txt": "failed"}
    add(space, tmp_path / "a.txt", encoding="auto")
    assert best(space, "otters") == ("a.txt", "Otters swim at the café.")


@pytest.mark.parametrize("saved", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_outweighs_a_named_encoding(tmp_path, saved):
    assert text_of(read(tmp_path, "a.txt", "租金三千元".encode(saved), encoding="gbk")) == "租金三千元"


def test_mentions_are_whole_words_in_any_number(space, tmp_path):
    add(space, write(tmp_path / "in", FILES))
    wanted = {"cat": "pets", "cats": "pets", "deposit": "pets", "companies": "costs", "box": "costs"}
    for words, name in (wanted | {"python": "costs", "程序": "costs"}).items():
        assert listed(space, words=words).split("\n")[1:] == [f"- {name}.txt"], words


def test_a_count_says_what_it_counts(space, tmp_path):
    add(space, write(tmp_path / "in", FILES))
    assert listed(space, "pdf") == "PDF files in the library: 0"
    assert listed(space).startswith("Files in the library: 2\n")
