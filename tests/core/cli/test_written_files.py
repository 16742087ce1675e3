"""What commands write: never over another file unasked, and with text kept as text."""

import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from deskmate.markup import inert
from deskmate.workflows import Result, results
from tests.helpers import write_lines

WRITING = {
    "thesis.md": ["export"],
    "facts.json": ["memory", "export"],
    "saved.zip": ["backup"],
    "plot.svg": ["memory", "growth", "a", "--plot"],
    "rows.csv": ["extract", "--schema", "list", "--file", "letter.txt", "--out"],
    "lettre.txt": ["workflows", "run", "translate", "letter.txt", "--set", "language=French", "--out"],
}


@pytest.fixture
def folder(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "letter.txt").write_text("Dear Noor, the rent is due.")
    cli("chat", "--conversation", "a", "Hello")
    return tmp_path


@pytest.mark.parametrize("name", WRITING)
def test_a_file_is_replaced_only_with_force(cli, folder, name):
    (folder / name).write_text("Three years of work")
    run = cli(*WRITING[name], name)
    assert (run.status, "--force" in run.err, (folder / name).read_text()) == (1, True, "Three years of work")
    cli(*WRITING[name], name, "--force")
    assert b"Three years" not in (folder / name).read_bytes()


def test_a_backup_is_not_written_over(cli, folder):
    cli("backup", "saved.zip")
    before = (folder / "saved.zip").read_bytes()
    for command in (["export"], ["backup"], ["memory", "export"], ["models", "pack"]):
        assert "already exists" in cli(*command, "saved.zip").err
    assert (folder / "saved.zip").read_bytes() == before


def test_an_empty_file_may_be_filled(cli, folder):
    (folder / "made.jsonl").touch()
    assert cli("export", "made.jsonl").status == 0
    assert "Hello" in (folder / "made.jsonl").read_text()


@pytest.mark.parametrize("name", WRITING)
def test_force_does_not_reach_into_the_data_folder(cli, folder, home, name):
    (home / name).write_text("Deskmate's own")
    assert "data folder" in cli(*WRITING[name], home / name, "--force").err
    assert (home / name).read_text() == "Deskmate's own"


def shown(markdown):
    return MarkdownIt("commonmark").enable("table").render(markdown)


def assert_harmless(page):
    assert not re.search('<(script|img|iframe|!--)|href="(?!https?:)', page)


LIVE = [
    "<script>alert(1)</script>",
    "See ![chart](https://example.com/a.png?q=1) here",
    "![chart][1]\n\n[1]: https://example.com/a.png",
    "> - <img src=x>",
    "[open](file:///etc/hosts)",
    "<!-- never closed",
    "```\nnever closed",
    "```\n<script>alert(2)</script>\n```",
    "a | b\n-|-\n`x | <script>` | y",
    "`one\ntwo` <img src=x> `three`",
]


def test_a_markdown_export_keeps_tags_and_images_as_text(cli, folder):
    rows = [{"conversation": "c", "title": LIVE[0], "name": LIVE[1], "role": "user", "content": t} for t in LIVE]
    cli("import", write_lines(folder / "in.jsonl", rows))
    cli("export", "out.md", "--conversation", "c")
    page = shown((folder / "out.md").read_text("utf-8"))
    assert_harmless(page)
    assert page.count("<strong>") == len(LIVE)
    words = html.unescape(re.sub("<[^>]+>", "", page))
    assert all(text in words for text in (*LIVE[:2], *LIVE[4:7], "[1]: https://example.com/a.png"))


def test_ordinary_markdown_is_left_as_it_is():
    text = "**If** a < b, use `List<int>`: [docs](https://example.com)\n\n1. Then\n   ```html\n   <b>x</b>\n   ```"
    assert inert(text) == text


PIECES = ["<script>", "![a](b)", "![a]", "[a]: b", "`", "```", "~~~", "\n", "\r", "    ", "> ", "- ", "\\", "|", "-|-"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=4))
def test_no_mix_of_markup_comes_alive(texts):
    assert_harmless(shown("".join(f"**User**\n\n{inert(text)}\n\n" for text in texts)))


def test_a_workflows_markdown_is_text_too(tmp_path):
    for name in ("out.md", "out.txt"):
        results.save(Result((), LIVE[1], ()), tmp_path / name)
    assert_harmless(shown((tmp_path / "out.md").read_text()))
    assert (tmp_path / "out.txt").read_text() == f"{LIVE[1]}\n"
