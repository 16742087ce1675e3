"""The manual says what the code does: its commands run, its links lead somewhere, and its numbers are the code's."""

import json
import re
import sys
from dataclasses import asdict
from pathlib import Path
from pkgutil import resolve_name

import click
import pytest

from deskmate.cli import root
from deskmate.cli.shell import Shell
from deskmate.settings import Settings
from tests.core.manual import DOCS, PAGES, ROOT, blocks, commands, make_files, prose
from tests.core.models.test_profiles import Ring

NEED_REAL_MODELS = ("models", "doctor")  # these are only parsed here, and run in tests/models
# What a page takes the reader to have done already.
BEFORE = {
    "answers.md": [["add", "thesis.pdf", "old-lease.pdf", "new-lease.pdf"]],
    "facts.md": [["chat", "My sister Maya lives in Lyon."], ["memory", "update"]],
    "backups.md": [["chat", "Hello"]],
}
MB = 2**20
# The rows of limits.md, each with its constant and the constant's worth of one unit.
LIMITS = {
    "A file": ("library.readers.limits:FILE_BYTES", MB),
    "A text file of any kind (CSV, HTML, code…), also one named `.xls`": ("library.readers.limits:TEXT_BYTES", MB),
    "A download": ("library.readers.limits:DOWNLOAD_BYTES", MB),
    "Pages or slides": ("library.readers.limits:PAGES", 1),
    "Characters in a document": ("library.readers.limits:CHARACTERS", 1),
    "Pixels in a picture": ("library.readers.limits:PIXELS", 1),
    "A ZIP, EPUB or Office file, unpacked": ("library.readers.limits:UNPACKED_BYTES", MB),
    "Files inside one": ("library.readers.limits:ARCHIVE_FILES", 1),
    "Levels of ZIP within ZIP": ("library.readers.limits:ARCHIVE_DEPTH", 1),
    "Memory for reading a file": ("app:READER_MEMORY", 2**30),
    "Reading one page or section": ("library.indexer:SECTION_SECONDS", 1),
    "Reading a whole file": ("library.indexer:DOCUMENT_SECONDS", 60),
    "A site's silence": ("library.readers.fetch:WAIT_SECONDS", 1),
    "A site's redirects": ("library.readers.fetch:REDIRECTS", 1),
    "A question for `compare`": ("chat.summaries:MAX_QUESTION", 1),
    "A recording": ("disk:RECORDING_BYTES", MB),
    "Its length": ("library.speech:LONGEST_HOURS", 1),
    "A dictation": ("library.speech:DICTATION_SECONDS", 60),
    "Cells of a sheet that is queried": ("library.readers.limits:CELLS", 1),
    "What the model is told of the sheets": ("tools.sheets:DESCRIBED", 1),
    "A query": ("store.queries:MAX_LENGTH", 1),
    "Running it": ("tools.sheets:QUERY_SECONDS", 1),
    "Memory for it": ("tools.sheets:QUERY_MEMORY", 2**30),
    "Rows of its result": ("store.queries:MAX_ROWS", 1),
    "A message": ("conversations.conversations:MAX_MESSAGE", 1),
    "A message that facts are learned from": ("memory.own_words:MAX_READ", 1),
    "Sentences of it that are read": ("memory.own_words:MAX_SENTENCES", 1),
    "A fact that you type": ("memory.facts.edits:MAX_LENGTH", 1),
    "An import, unpacked": ("conversations.formats.sources:SIZE_LIMIT", 10**9),
    "One imported conversation or line": ("conversations.formats.stream:LARGEST_VALUE", 1),
    "Requests in the privacy log": ("store.marks:KEPT", 1),
    "A text that is taken": ("assistants.quick:MAX_TAKEN", 1),
    "One that is translated or rewritten": ("assistants.quick:MAX_REWRITTEN", 1),
    "A text to extract from": ("extraction.values:MAX_CHARACTERS", 1),
    "Stretches that a list is gathered from": ("extraction.values:MAX_STRETCHES", 1),
    "A schema file": ("extraction.schemas:MAX_BYTES", 1000),
    "An assistant's or a workflow's file": ("definitions:MAX_BYTES", MB),
    "An assistant's examples, or its requests": ("assistants.assistant:MAX_ITEMS", 1),
    "Tool calls in one reply": ("chat.loop:MAX_STEPS", 1),
    "Time from the first of them, less your approving": ("chat.loop:MAX_SECONDS", 1),
    "One call of a tool": ("chat.toolbox:TOOL_SECONDS", 1),
    "Tools of one MCP server": ("tools.mcp_connection:MAX_TOOLS", 1),
    "An MCP tool's result": ("tools.mcp_client:MAX_RESULT", 1),
    "A query to `deskmate mcp`": ("tools.mcp_server:MAX_QUERY", 1),
}


def rows(markdown):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in markdown.splitlines() if line.startswith("| ")]


def spans(markdown):
    return re.findall(r"`([^`]+)`", markdown)


def example(schema):
    """Some value under one of the manual's schemas."""
    if "properties" in (schema := schema or {}):
        return {name: example(part) for name, part in schema["properties"].items()}
    return schema["enum"][0] if "enum" in schema else None if "format" in schema or "number" in str(schema) else "Noor"


def find(words):
    """The command that these words begin with, and the rest of them."""
    command = root
    while isinstance(command, click.Group) and words and words[0] in command.commands:
        command, words = command.commands[words[0]], words[1:]
    return command, words


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A reader's folder, with a keyring and the example memory part."""
    make_files(folder := tmp_path / "desk")
    monkeypatch.chdir(folder)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    monkeypatch.setattr("keyring.core._keyring_backend", Ring())
    (installed := tmp_path / "site" / "clock_memory-1.dist-info").mkdir(parents=True)
    (installed / "METADATA").write_text("Name: clock-memory\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[deskmate.memory]\nclock = clock_memory:Clock\n")
    monkeypatch.syspath_prepend(installed.parent)
    monkeypatch.syspath_prepend(DOCS / "examples" / "clock_memory")


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_a_pages_commands_run_in_order(page, desk, cli, server, models):
    models.talker.lanes |= dict.fromkeys(["extract", "workflow"], lambda request: json.dumps(example(request.schema)))
    models.talker.lanes["notes"] = lambda request: request.turns[-1].content.splitlines()[1]  # the text's first line
    models.ear.say("meeting.wav", {3: "Noor will book the hall by Friday."})
    for words in BEFORE.get(page, []) + commands(page):
        if words[0] in NEED_REAL_MODELS:
            command, rest = find(words)
            command.make_context(command.name, rest, obj=Shell())
            continue
        typed = "sk-0123456789"
        if "<" in words:
            words, typed = words[:-2], Path(words[-1]).read_text(encoding="utf-8")
        # Every address becomes the stand-in's, a preset's too.
        words = [f"{server.url}/models" if "://" in word else word for word in words]
        words += ["--url", server.url] * (words[:2] == ["remote", "set"])
        words = [
            sys.executable if word == "python" else re.sub("^~", lambda _: str(Path.home()), word) for word in words
        ]
        run = cli(*words, stdin=typed)
        assert run.status == 0, (words, run.out, run.err)


def test_the_example_for_langchains_users_runs(desk, models, monkeypatch):
    monkeypatch.setattr("deskmate.app.LocalModels", lambda *_: models)
    exec(blocks("langchain.md", "python")[0], {})
    assert "Maya lives in Lyon" in models.talker.last_prompt


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_in_a_pages_sentences_exist(page):
    for span in spans(prose(page)):
        words = span.removeprefix("deskmate ").split()
        if span.startswith("deskmate ") or words[0] in root.commands:
            command, rest = find(words)
            assert not (isinstance(command, click.Group) and rest and rest[0].isalpha()), span
            known = {"--help", *(name for option in command.params for name in (*option.opts, *option.secondary_opts))}
            assert set(re.findall(r"--\w[\w-]*", span)) <= known, span


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_links_lead_somewhere(page):
    for link, path, anchor in re.findall(r"\]\((?!https?:)(([^)#]*)#?([^)]*))\)", prose(page)):
        target = (DOCS / page).parent / path if path else DOCS / page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", prose(target))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], link


@pytest.mark.parametrize("readme", ["../README.md", "README.zh-CN.md"])
def test_a_readme_links_every_page(readme):
    assert [page for page in PAGES if page != readme and f"{page})" not in prose(readme)] == []


@pytest.mark.parametrize("page", ["architecture.md", "internals.md"])
def test_the_paths_in_the_architecture_exist(page):
    paths = re.findall(r"`([\w/]+(?:/|\.py|\.toml))`", prose(page))
    folders = ROOT, ROOT / "models", ROOT / "core" / "deskmate"
    missing = [path for path in paths if not any((folder / path).exists() for folder in folders)]
    assert paths and not missing


def test_the_limits_are_the_codes():
    stated = {row[0]: row[1] for row in rows(prose("limits.md"))}
    for what, (constant, unit) in LIMITS.items():
        assert stated[what].split()[0].rstrip(",") == f"{resolve_name(f'deskmate.{constant}') / unit:,.0f}", what


def test_the_settings_are_the_codes():
    stated = {name: row[1].strip("`").replace(",", "") for row in rows(prose("settings.md")) for name in spans(row[0])}
    for name, default in asdict(Settings()).items():
        assert stated[name] == str(default).lower() or default == "", name


def test_troubleshooting_quotes_real_messages():
    folders = [ROOT / folder for folder in ("core", "models", "desktop", "packaging")]
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in (".py", ".toml")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    tables = re.findall(r"(?m)^\| Message .*\n(?:\|.*\n)+", prose("troubleshooting.md"))
    pieces = [piece for row in rows("".join(tables)) for span in spans(row[0]) for piece in span.split("…")]
    assert pieces
    assert [piece for piece in pieces if piece.strip() not in source] == []
