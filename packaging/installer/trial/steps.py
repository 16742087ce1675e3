"""What the user does, in order. Each step fails with what it expected, or returns what it saw."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
from contextlib import closing
from pathlib import Path
from typing import Any

import anyio
import shell
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from deskmate_models.process import Child
from installer.release import NOTICES, scratch
from installer.trial import samples, screen
from installer.trial.hardware import device, speed
from installer.trial.root import DATA, HOME, STICK, Root, expect

MOST_BYTES = 500_000_000
DEB, PREVIOUS = f"{STICK}/deskmate.deb", f"{STICK}/previous.deb"


def install(root: Root) -> str:
    size = (root / DEB).stat().st_size
    expect(size <= MOST_BYTES, f"at most {MOST_BYTES:,} bytes", f"{size:,}")
    root.apt("update")
    root.apt("install", DEB)
    packages = root.run("dpkg-query", "--show", "--showformat=${Package}\n").split()
    tools = [name for name in packages if re.match(r"(lib)?python|(gcc|g\+\+|cpp|clang)(-\d+)?$", name)]
    expect(not tools, "no Python and no compiler", tools)
    for pattern in "applications/deskmate.desktop", "icons/hicolor/*/apps/deskmate.*", f"doc/deskmate*/{NOTICES}":
        expect(list((root / "/usr/share").glob(pattern)), pattern, "no such file")
    networks = re.findall(r"(\w+):", root.run("cat", "/proc/net/dev"))
    expect(not root.run("tail", "-n+2", "/proc/net/route"), "no route to anywhere", networks)
    return f"{root.run('deskmate', '--version').strip()}, {size / 1e6:.0f} MB, among {len(packages)} packages"


def unpack(root: Root) -> str:
    rows = root.deskmate("models", "unpack", f"{STICK}/models.pack")
    expect(len(rows) == 4, "four models", rows)
    return ", ".join(row["name"] for row in rows)


def remember(root: Root) -> str:
    root.deskmate("chat", "--max-tokens", "24", "Remember that my sister Maya lives in Lyon.")
    root.deskmate("memory", "update")
    facts = root.deskmate("memory", "list")
    expect(any("Lyon" in fact["value"] for fact in facts), "a fact about Lyon", facts)
    (row,) = root.deskmate("chat", "--max-tokens", "40", "Where does my sister live?")
    expect("Lyon" in row["reply"], "Lyon", row)
    return repr(row["reply"])


def answer(root: Root) -> str:
    samples.write(root / f"{HOME}/Documents")
    added = [row["status"] for row in root.deskmate("add", "Documents")]
    expect(added == ["added"] * 4, "two PDFs, slides and a text in GBK to be read", added)
    seen = []
    for question, words, source, page in (
        ("How much is the monthly rent?", "950", "lease.pdf", 2),
        ("When was the boiler repaired?", "14 March", "scan.pdf", 1),
    ):
        (row,) = root.deskmate("ask", question)
        cited = [(Path(each["source"]).name, each["page"]) for each in row["citations"] if words in each["quote"]]
        expect(words in row["answer"] and (source, page) in cited, f"{words}, from page {page} of {source}", row)
        seen.append(f"{row['answer']!r} from {source}, page {page}")
    return "; ".join(seen)


def hear(root: Root) -> str:
    shutil.copy(shell.ROOT / "tests" / "sounds" / "said.m4a", root / HOME)
    said = " ".join(row["text"] for row in root.deskmate("transcribe", "said.m4a"))
    expect("doctor" in said, "a sentence about the doctor", said)
    return repr(said)


def mcp(root: Root) -> str:
    async def search() -> str:
        program, *arguments = root.command("deskmate", "mcp")
        async with Client(stdio_client(StdioServerParameters(command=program, args=arguments))) as client:
            return str(await client.call_tool("search", {"query": "monthly rent"}))

    found = anyio.run(search)
    expect("950 euros" in found, "the rent", found)
    server = ["sh", "-c", "env > environment; exec deskmate mcp"]
    root.deskmate("servers", "set", "own", "--timeout", "300", "--", *server)  # the computer may be busy
    tools = [row["name"] for row in root.deskmate("servers", "test", "own")]
    root.deskmate("servers", "remove", "own")
    given = root.run("cat", "environment")
    expect("own.search" in tools and "/opt/deskmate" not in given, "tools, and a clean environment", (tools, given))
    return f"served a search; as a client, started a server with {', '.join(tools)}"


def window(root: Root) -> str:
    def replies() -> list[str]:
        root.deskmate("export", "--force", "history.jsonl")
        messages = map(json.loads, root.run("cat", "history.jsonl").splitlines())
        return [message["content"] for message in messages if message["role"] == "assistant"]

    before = len(replies())
    with screen.window(root) as shown:
        shown.xdotool("key", "ctrl+n", "sleep", "1", "type", "--delay", "40", "How much is the monthly rent?")
        shown.xdotool("key", "Return")
        screen.wait_for(lambda: len(replies()) > before, "a reply in the window")
        path = shown.picture("window.png")
    expect("950" in (reply := replies()[-1]), "950", reply)
    return f"{reply!r}, in {path}"


def chinese(root: Root) -> str:
    root.apt("install", "fonts-noto-cjk")  # recommended, and so left out until now
    with screen.window(root, "LANG=zh_CN.UTF-8") as shown:
        shown.xdotool("key", "ctrl+2")
        return str(shown.picture("window-zh.png"))


def libraries(root: Root) -> str:
    shutil.copy(Path(__file__).with_name("inside.py"), root / STICK)
    child = Child("the frozen program", "runpy:run_path", f"{STICK}/inside.py")
    with root.as_python("LD_LIBRARY_PATH=/mine"), closing(child):
        found = child.call("get", "RESULT")
    expect(found["tokens"] == [256, ord("c")], "tiktoken's tokens", found)
    expect("keyring.backends.SecretService" in found["keyrings"], "the desktop's keyring", found)
    expect(found["environment"]["LD_LIBRARY_PATH"] == "/mine", "the user's own search path", found)
    return f"{found['modules']} modules import, tiktoken counts, and keyring finds its backends"


def convert(root: Root) -> str:
    if not list((root / STICK).glob("weights/*")):
        return "NOT RUN, for want of --weights"
    apart = (f"DESKMATE_HOME={HOME}/other", f"DESKMATE_MODELS={HOME}/other-models", "deskmate", "--json")
    root.run(*apart, "models", "download", "chat", f"{STICK}/weights")
    made = list((root / f"{HOME}/other-models").rglob("*.gguf"))
    expect(made, "a GGUF file", made)
    return f"{made[0].stat().st_size / 1e6:.0f} MB"


def refuse(root: Root) -> str:
    older = scratch("trial-files") / "cpuinfo"
    older.write_text(re.sub(r"\bsse4_2\b", "", Path("/proc/cpuinfo").read_text()))
    with root.showing(older, "/proc/cpuinfo"):
        messages = [root.refusal("deskmate", "--version")]
    expect("lacks SSE4.2" in messages[-1], "SSE4.2", messages[-1])
    for name, command in (
        ("libxkbcommon-x11.so.0", ["QT_QPA_PLATFORM=xcb", "deskmate-desktop"]),
        ("libsqlite3.so.0", ["deskmate", "check"]),
    ):
        (library,) = (root / "/usr/lib").glob(f"*/{name}")
        hidden = library.rename(library.with_name("hidden"))
        try:
            messages.append(root.refusal(*command))
        finally:
            hidden.rename(library)
        expect(name in messages[-1], name, messages[-1])
    return "".join(f"\n    {' '.join(message.split())}" for message in messages)


def _digests(folder: Path) -> dict[Path, str]:
    files = [file for file in folder.rglob("*") if file.is_file()]
    return {file: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}


def keep_data(root: Root) -> str:
    before = _digests(root / DATA)
    root.apt("install", "--reinstall", DEB)
    root.apt("purge", root.run("dpkg-deb", "--field", DEB, "Package").strip())
    expect(not (root / "/opt/deskmate").exists(), "the program gone", "/opt/deskmate")
    expect(before and _digests(root / DATA) == before, "the same data", "a change")
    root.apt("install", DEB)
    facts = root.deskmate("memory", "list")
    expect(any("Lyon" in fact["value"] for fact in facts), "the fact about Lyon", facts)
    root.deskmate("check")
    return f"{len(before)} files unchanged by a reinstall and a purge, and the fact is still known"


def upgrade(root: Root) -> str:
    if not (root / PREVIOUS).exists():
        return "NOT RUN, for want of --previous"
    data = f"{HOME}/earlier"

    def deskmate(*words: str) -> list[dict[str, Any]]:
        return [json.loads(row) for row in root.run(f"XDG_DATA_HOME={data}", "deskmate", "--json", *words).splitlines()]

    root.apt("install", "--allow-downgrades", PREVIOUS)
    old = root.run("deskmate", "--version").strip()
    deskmate("models", "unpack", f"{STICK}/previous.pack")
    deskmate("chat", "--max-tokens", "24", "My sister Maya lives in Lyon.")
    deskmate("memory", "update")
    deskmate("add", "Documents/lease.pdf")
    facts, before = deskmate("memory", "list"), _digests(root / data)
    root.apt("install", DEB)
    expect((new := root.run("deskmate", "--version").strip()) != old, "a newer version", new)
    expect(facts and _digests(root / data) == before, "the same data and models", facts)
    kept = deskmate("memory", "list")
    expect([fact["value"] for fact in kept] == [fact["value"] for fact in facts], f"the facts {facts}", kept)
    expect("950 euros" in str(found := deskmate("search", "monthly rent")), "the rent", found)
    (row,) = deskmate("chat", "--max-tokens", "40", "Where does my sister live?")
    expect(row["reply"], "a reply from the models that were there", row)
    deskmate("check")
    return f"{old} to {new}, with {len(before)} files unchanged; then {row['reply']!r}"


USING = (install, unpack, device, speed, remember, answer, hear, mcp, window, chinese)
ALL = (*USING, libraries, convert, refuse, keep_data, upgrade)
