"""The manual says what the code does: its commands run, its links lead somewhere, and its numbers are the code's."""

import json
import re
import sys
from dataclasses import asdict
from pathlib import Path
from pkgutil import resolve_name
from xml.etree import ElementTree

import click
import pytest

import deskmate
from deskmate.cli import root
from deskmate.cli.shell import Shell
from deskmate.settings import Settings
from tests.core.manual import DOCS, PAGES, ROOT, blocks, commands, make_files, prose, text
from tests.core.models.test_profiles import Ring

NEED_REAL_MODELS = ("models", "doctor")  # these are only parsed here, and run in tests/models
NOTICE = r"The notice period is \w+ months\."  # which the scripted model repeats from its sources
WORDS = 13_000  # beside the generated command reference
MB = 2**20
# The rows of limits.md, each with its constant and the constant's worth of one unit.
LIMITS = {
    "A file or e-mail": ("library.readers.limits:FILE_BYTES", MB),
    "A text file": ("library.readers.limits:TEXT_BYTES", MB),
    "A download": ("library.readers.limits:DOWNLOAD_BYTES", MB),
    "Pages or slides": ("library.readers.limits:PAGES", 1),
    "Characters": ("library.readers.limits:CHARACTERS", 1),
    "Pixels": ("library.readers.limits:PIXELS", 1),
    "A ZIP or Office file, unpacked": ("library.readers.limits:UNPACKED_BYTES", MB),
    "Files inside one": ("library.readers.limits:ARCHIVE_FILES", 1),
    "Nested ZIPs": ("library.readers.limits:ARCHIVE_DEPTH", 1),
    "Nested e-mails": ("library.readers.limits:MAIL_DEPTH", 1),
    "Cells of an XML sheet": ("library.readers.sheet_exports:PLACES", 1),
    "Standing instructions": ("settings:MAX_WISHES", 1),
    "Memory for reading": ("app:READER_MEMORY", 2**30),
    "Reading a page": ("library.indexer:SECTION_SECONDS", 1),
    "Reading a file": ("library.indexer:DOCUMENT_SECONDS", 60),
    "A site's silence": ("library.readers.fetch:WAIT_SECONDS", 1),
    "Redirects": ("library.readers.fetch:REDIRECTS", 1),
    "A comparison's question": ("chat.summaries:MAX_QUESTION", 1),
    "A recording": ("disk:RECORDING_BYTES", MB),
    "Its length": ("library.speech:LONGEST_HOURS", 1),
    "A dictation": ("library.speech:DICTATION_SECONDS", 60),
    "Cells of a queried sheet": ("library.readers.limits:CELLS", 1),
    "The sheets' description for it": ("tools.sheets:DESCRIBED", 1),
    "A sheet's query": ("store.queries:MAX_LENGTH", 1),
    "The query's time": ("tools.sheets:QUERY_SECONDS", 1),
    "Its memory": ("tools.sheets:QUERY_MEMORY", 2**30),
    "Its rows": ("store.queries:MAX_ROWS", 1),
    "A message": ("conversations.conversations:MAX_MESSAGE", 1),
    "Read for facts": ("memory.own_words:MAX_READ", 1),
    "Sentences read for facts": ("memory.own_words:MAX_SENTENCES", 1),
    "A typed fact": ("memory.facts.edits:MAX_LENGTH", 1),
    "An import, unpacked": ("conversations.formats.sources:SIZE_LIMIT", 10**9),
    "An imported conversation": ("conversations.formats.stream:LARGEST_VALUE", 1),
    "The privacy log": ("store.marks:KEPT", 1),
    "Quick ask's text": ("assistants.quick:MAX_TAKEN", 1),
    "To translate or rewrite": ("assistants.quick:MAX_REWRITTEN", 1),
    "A text to extract from": ("extraction.values:MAX_CHARACTERS", 1),
    "For a list": ("extraction.values:MAX_STRETCHES", 1),
    "A schema": ("extraction.schemas:MAX_BYTES", 1000),
    "An assistant or workflow": ("definitions:MAX_BYTES", MB),
    "Examples or requests": ("assistants.assistant:MAX_ITEMS", 1),
    "Tool calls in a reply": ("chat.loop:MAX_STEPS", 1),
    "Their time": ("chat.loop:MAX_SECONDS", 1),
    "One call": ("chat.toolbox:TOOL_SECONDS", 1),
    "An MCP server's tools": ("tools.mcp_connection:MAX_TOOLS", 1),
    "An MCP result": ("tools.mcp_client:MAX_RESULT", 1),
    "An MCP query": ("tools.mcp_server:MAX_QUERY", 1),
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


@pytest.fixture
def run(desk, cli, server, models):
    """Runs a command as the manual gives it, and returns what it printed."""
    models.talker.lanes |= dict.fromkeys(["extract", "workflow"], lambda request: json.dumps(example(request.schema)))
    models.talker.lanes["notes"] = lambda request: request.turns[-1].content.splitlines()[1]  # the text's first line
    models.talker.reply = lambda request: max(re.findall(NOTICE, str(request.turns)), default="All right.")
    models.ear.say("meeting.wav", {3: "Noor will book the hall by Friday."})

    def run(words):
        if words[0] in NEED_REAL_MODELS:
            command, rest = find(words)
            command.make_context(command.name, rest, obj=Shell())
            return ""
        # Every address becomes the stand-in's, a preset's too.
        words = [f"{server.url}/models" if "://" in word else word for word in words]
        words += ["--url", server.url] * (words[:2] == ["remote", "set"])
        words = [
            sys.executable if word == "python" else re.sub("^~", lambda _: str(Path.home()), word) for word in words
        ]
        done = cli(*words, stdin="sk-0123456789")
        assert done.status == 0, (words, done.out, done.err)
        return done.out

    return run


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)])
def test_a_pages_commands_run_in_order(page, run):
    printed = [run(words) for words in commands(page)]
    assert [shown for shown in blocks(page, "text") if shown not in printed] == []


def test_the_manual_is_short():
    assert sum(len(text(page).split()) for page in PAGES if page != "commands.md") <= WORDS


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


@pytest.mark.parametrize("page", ["contributing.md", "setup.md", "release.md"])
def test_the_paths_for_developers_exist(page):
    paths = re.findall(r"`([\w/]+(?:/|\.py|\.toml|\.txt|\.spec))`", prose(page))
    folders = ROOT, ROOT / "models", ROOT / "core" / "deskmate"
    missing = [path for path in paths if not any((folder / path).exists() for folder in folders)]
    assert paths and set(missing) <= {"dist/"}


@pytest.mark.parametrize("page", sorted(set(PAGES) - {"commands.md", "figures.md"}))
def test_words_in_bold_are_the_windows(page):
    known = ElementTree.parse(ROOT / "desktop/deskmate_desktop/translations/deskmate_zh_CN.ts").iter("source")
    labels = {re.sub(r"(:| \().*", "", source.text) for source in known}  # less a count or a size
    assert set(re.findall(r"\*\*(.+?)\*\*", " ".join(prose(page).split()))) - labels == set()


def test_the_public_names_and_the_variables_are_documented():
    assert [name for name in deskmate.__all__ if not re.search(rf"`{name}\b", prose("api.md"))] == []
    files = [file for folder in ("core", "models", "desktop") for file in (ROOT / folder).rglob("*.py")]
    variables = {name for file in files for name in re.findall(r'"(DESKMATE_\w+)"', file.read_text(encoding="utf-8"))}
    assert variables and variables <= set(spans(prose("settings.md")))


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
