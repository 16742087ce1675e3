"""The SDK's own client calls `deskmate mcp` in another process."""

import json
import re
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from tests.core.manual import blocks
from tests.helpers import files_holding, say

PROGRAM = (
    "import sys; from deskmate.cli import Shell, run; from tests.scripted import ScriptedModels;"
    "run(sys.argv[1:], Shell(ScriptedModels()))"
)
ASKED = {"recall": "Where does Maya live?", "facts": "Where does Maya live?", "search": "deposit for the flat"}


@pytest.fixture
def served(home, tmp_path):
    @contextmanager
    def connect(*options):
        arguments = json.loads(blocks("tools.md", "json")[0])["mcpServers"]["deskmate"]["args"]
        program = StdioServerParameters(
            command=sys.executable,
            args=["-c", PROGRAM, *arguments, *options],
            env={"DESKMATE_HOME": str(home)},
            cwd=Path(__file__).parents[3],
        )
        with (
            (tmp_path / "errors").open("w") as errors,
            start_blocking_portal() as portal,
            portal.wrap_async_context_manager(Client(stdio_client(program, errors), read_timeout_seconds=60)) as client,
        ):

            def call(tool, query):
                result = portal.call(client.call_tool, tool, {"query": query})
                return ("Error: " if result.is_error else "") + result.content[0].text

            yield call, portal.call(client.list_tools).tools
        assert (tmp_path / "errors").read_text() == ""

    return connect


@pytest.fixture
def lease(app, space, tmp_path):
    say(space, "My sister Maya lives in Lyon.", "family")
    (tmp_path / "lease.txt").write_text("The deposit for the flat is 900 euros. 押金是九百欧元。", encoding="utf-8")
    assert [added.status for added in space.library.add([tmp_path / "lease.txt"])] == ["added"]
    app.upkeep.finish()
    return tmp_path / "lease.txt"


def test_it_serves_three_read_only_tools_and_logs_what_it_gives(served, space, lease, cli, home):
    with served() as (call, tools):
        assert [tool.name for tool in tools] == ["recall", "search", "facts"]
        assert all(tool.annotations.read_only_hint and tool.input_schema["required"] == ["query"] for tool in tools)
        assert "My sister Maya lives in Lyon." in call("recall", ASKED["recall"])
        assert "Lyon" in call("facts", ASKED["facts"])
        assert call("search", "押金").endswith("押金是九百欧元。 (lease.txt)")
        assert "900 euros" in call("search", "900") + call("search", '["deposit", "flat"]')
        assert call("search", 'zebra" OR {x} *') == "Nothing was found."
        assert "query is empty" in call("recall", " ")
        assert "longer than 2,000" in call("recall", "x" * 2001)
        assert call("remember", "x").startswith("Error: ")
    assert [row["purpose"] for row in cli("privacy", "log", "--json").rows][:3] == ["recall", "facts", "search"]
    assert cli("memory", "forget", "--yes", "Lyon").status == 0
    assert files_holding(home, "Lyon") == []


def test_what_is_marked_is_held_back_from_the_next_call(served, space, lease):
    with served() as (call, _):

        def answering():
            return {tool for tool, query in ASKED.items() if call(tool, query) != "Nothing was found."}

        assert answering() == set(ASKED)
        for thing, left in [
            (space.conversations.get("family"), {"search"}),
            (lease.parent, {"recall", "facts"}),
            (next(fact for fact in space.facts.all(False) if fact.value == "Lyon"), {"search"}),
        ]:
            space.privacy.mark(thing)
            assert answering() == left
            space.privacy.unmark(thing)
        space.privacy.mark(None)
        assert all("space is marked local-only" in call(tool, query) for tool, query in ASKED.items())


def test_it_serves_one_space(served, app, lease, cli):
    app.spaces.create("Work")
    say(app.space("Work"), "Maya lives near the office.")
    with served("--space", "work") as (call, _):
        found = call("recall", ASKED["recall"])
        assert ("office" in found, "Lyon" in found) == (True, False)
    run = cli("mcp", "--space", "nope")
    assert (run.status, run.out) == (1, "")
    assert "no space called 'nope'" in run.err


def test_offline_it_gives_nothing_and_says_why(served, app, space, lease):
    with served() as (call, _):
        app.settings.change(offline=True)
        for tool, query in ASKED.items():
            assert re.fullmatch("Error: .*set to offline.*deskmate offline off", call(tool, query))
        assert space.privacy.sent() == []
        app.settings.change(offline=False)
        assert "Lyon" in call("recall", ASKED["recall"])
