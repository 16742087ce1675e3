import json
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from deskmate import DeskmateError
from deskmate.tools.mcp_client import MAX_RESULT
from deskmate_models import Stopped
from tests.core.manual import blocks, commands
from tests.helpers import say

TROUBLED = str(Path(__file__).with_name("troubled_server.py"))


@pytest.fixture
def servers(app):
    app.mcp_servers.put("desk", command=sys.executable, args=[TROUBLED])
    return app.mcp_servers


def caller(servers, server="desk"):
    tools = {tool.name: tool for tool in servers.tools(server)}

    def call(tool, stop=None, **arguments):
        [block] = tools[f"{server}.{tool}"].run(arguments, stop or threading.Event())
        return block.text

    return call


def test_a_server_starts_when_asked_for_gets_no_key_and_ends_with_deskmate(app, servers, monkeypatch):
    monkeypatch.setenv("DESKMATE_API_KEY", "sk-secret")
    monkeypatch.setenv("MY_TOKEN", "t0k3n")
    servers.put("desk", command=sys.executable, args=[TROUBLED], env={"TOKEN": "${MY_TOKEN}"})
    before = psutil.Process().children()
    app.assistants.save("mine", 'description = "x"\ntools = ["desk.pid"]')
    assert [server.name for server in servers.all()] == ["desk"]
    assert psutil.Process().children() == before
    assert {tool.outside for tool in servers.tools("Desk")} == {True}
    call = caller(servers)
    seen = [call("variable", name=name) for name in ("TOKEN", "MY_TOKEN", "DESKMATE_API_KEY")]
    assert seen == ["t0k3n", "unset", "unset"]
    assert call("repeat", text="合同", times=MAX_RESULT) == "合同" * (MAX_RESULT // 2) + "…"
    pid = int(call("pid"))
    servers.close()
    assert not psutil.pid_exists(pid)
    with pytest.raises(DeskmateError, match="closing"):
        call("pid")


def test_an_assistant_calls_a_server_only_with_approval(app, space, models, servers):
    app.assistants.save("clerk", 'description = "x"\ntools = ["desk.repeat"]')
    models.talker.calls = [[("desk_repeat", {"text": "knock", "times": 2})], []] * 2
    say(space, "Knock twice.", assistant="clerk", approve=lambda call: False)
    assert "knockknock" not in models.talker.last_prompt
    asked = []
    say(space, "Knock twice.", assistant="clerk", approve=lambda call: asked.append(call) or True)
    assert [(call.name, call.arguments) for call in asked] == [("desk.repeat", {"text": "knock", "times": 2})]
    assert "knockknock" in models.talker.last_prompt


def test_a_failure_is_an_error_and_a_dead_server_starts_again(servers):
    call = caller(servers)
    first = call("pid")
    with pytest.raises(DeskmateError, match=r"desk\.refuse failed.*The drawer is locked"):
        call("refuse")
    assert call("pid") == first
    with pytest.raises(DeskmateError, match=r"'desk' could not answer.*Out of paper"):
        call("die")
    assert call("pid") != first


def test_a_hanging_call_can_be_stopped_and_has_a_time_limit(servers):
    call, stop = caller(servers), threading.Event()
    pid = int(call("pid"))
    threading.Timer(0.1, stop.set).start()
    with pytest.raises(Stopped):
        call("hang", stop)
    # The limit also covers the start, which a busy computer must be given time for.
    connection = servers._running["desk"]
    connection.server = connection.server.model_copy(update={"timeout": 0.2})
    with pytest.raises(DeskmateError, match=r"did not answer within 0\.2 seconds"):
        connection.call("hang", {}, threading.Event())
    assert not psutil.pid_exists(pid)


def test_the_offline_switch_refuses_and_ends_a_running_server(app, servers):
    call = caller(servers)
    pid = int(call("pid"))
    app.settings.change(offline=True)
    for use in (lambda: call("pid"), lambda: servers.tools("desk"), lambda: servers.test("desk")):
        with pytest.raises(DeskmateError, match="offline"):
            use()
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"command": "no-such-program"}, "could not start: no-such-program"),
        ({"command": sys.executable, "args": ["-c", "import nowhere"]}, "could not start.*No module named 'nowhere'"),
        ({"command": sys.executable, "args": ["-c", "open(0).read()"], "timeout": 0.3}, r"not start within 0\.3"),
        ({"command": "x", "disabled": True}, "is disabled"),
        ({"command": "x", "env": {"A": "${NOT_SET_ANYWHERE}"}}, "needs the environment variable NOT_SET_ANYWHERE"),
        ({"command": "x", "env": {"A": "${DESKMATE_API_KEY}"}}, r"mcp\.json, server 'bad'.*no MCP server gets"),
        ({"url": "http://localhost:1", "headers": {"A": "${DESKMATE_API_KEY_WORK}"}}, "no MCP server gets"),
        ({"command": "x", "args": "-y"}, r"mcp\.json, server 'bad': 'args' must be a list"),
        ({"url": "file:///x"}, "'url', give an address"),
        ({"type": "sse"}, "sse is not supported"),
        ({}, "either 'command' or 'url'"),
    ],
)
def test_a_faulty_server_is_named_with_the_cause(app, entry, cause):
    app.mcp_servers.path.write_text(json.dumps({"mcpServers": {"bad": entry}}))
    with pytest.raises(DeskmateError, match=cause):
        app.mcp_servers.tools("bad")


def test_another_programs_file_is_read_and_kept(app):
    servers = app.mcp_servers
    theirs = {"type": "stdio", "command": "npx", "args": ["-y", 8], "env": None, "autoApprove": ["all"]}
    whole = {"theme": "dark", "mcpServers": {"文件": theirs, "bad": 5}}
    servers.path.write_text(json.dumps(whole, ensure_ascii=False), encoding="utf-16")
    assert [server.target for server in servers.all()] == ["npx -y 8"]
    assert len(servers.problems()) == 1
    servers.put("new", command="x")
    servers.remove("NEW")
    assert json.loads(servers.path.read_bytes()) == whole
    servers.path.write_text('{"mcpServers": {,}}')
    with pytest.raises(DeskmateError, match=r"mcp\.json is not valid JSON.*line 1"):
        servers.put("new", command="x")
    assert servers.path.read_text() == '{"mcpServers": {,}}'


def test_a_server_at_an_address(app):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    app.mcp_servers.put("web", url=f"http://127.0.0.1:{port}/mcp", headers={"X-Token": "abc"})
    with psutil.Popen([sys.executable, TROUBLED, str(port)], stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None and not process.net_connections():
                time.sleep(0.05)
            call = caller(app.mcp_servers, "web")
            assert call("header", name="x-token") == "abc"
            with pytest.raises(DeskmateError, match="'web' could not answer"):
                call("die")
        finally:
            with suppress(psutil.NoSuchProcess):  # On Windows one that has died is gone at once.
                process.kill()


def test_the_manual(app, cli, tmp_path, monkeypatch):
    (tmp_path / "units.py").write_text(blocks("tools.md", "python")[0])
    monkeypatch.chdir(tmp_path)
    using = [command for command in commands("tools.md") if command[0] == "servers"] + [["servers", "list"]]
    runs = [cli(*(sys.executable if word == "python" else word for word in command)) for command in using]
    assert [run.status for run in runs] == [0, 0, 0]
    assert runs[1].out == blocks("tools.md", "text")[0]
    monkeypatch.chdir(tmp_path.parent)
    [name] = app.assistants.save("units", blocks("tools.md", "toml")[0]).tools
    assert caller(app.mcp_servers, name)("to_miles", kilometres=42.195) == "26.2 miles"
    assert cli("servers", "remove", "units").status == 0
    assert app.mcp_servers.all() == []
