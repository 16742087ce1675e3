"""How many tasks the local model solves with tools.

    python -m tests.benchmarks.tools [--set tune] [--every N] [--show] [one] [none] [steps] [plan] [self-ask]

A task is solved if each tool that it needs has run and the reply holds the expected answer. Every tool is offered and
every call approved. Memory is off, and each task has a conversation of its own, which is then deleted. A language
model wrote and labelled the tasks.
"""

import argparse
import re
import tempfile
import time
import tomllib
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from deskmate.assistants.planner import STRATEGIES
from deskmate.records import Draft
from tests.benchmarks.real import real_app

DATA = Path(__file__).with_name("tools_data")
REPLY_TOKENS = 64


class Pages(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return "text/html"

    def log_message(self, *arguments):
        pass


@contextmanager
def furnished(app):
    """A space that holds the world, and the address of its web pages."""
    world = tomllib.loads((DATA / "world.toml").read_text(encoding="utf-8"))
    space = app.space()
    assert not space.library.all(), "Use an empty data folder."
    for subject, relation, value in world["facts"]:
        space.facts.editing.add(space.facts.find(subject) or subject, relation, value)
    for text in world["said"]:
        app._store.messages.add(space.conversations.open(), [Draft("user", text)])
    with tempfile.TemporaryDirectory() as folder:
        for name, text in world["documents"].items():
            Path(folder, name).write_text(text, encoding="utf-8")
        list(space.library.add([folder]))
        space.catch_up()
        for name, text in world["pages"].items():
            Path(folder, name).write_text(f"<html><body><p>{text}</p></body></html>", encoding="utf-8")
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=folder)) as server:
            Thread(target=server.serve_forever, daemon=True).start()
            yield space, f"http://127.0.0.1:{server.server_port}"
            server.shutdown()


def send(space, text, **options):
    """The reply, and the facts that it saved."""
    conversation, known = space.conversations.open(), space.facts.all()
    *_, event = space.chats.send(conversation, text, memory="none", max_tokens=REPLY_TOKENS, **options)
    saved = [fact for fact in space.facts.all() if fact not in known]
    for fact in saved:
        space.facts.editing.reject(fact)
    space.conversations.delete(conversation)
    return event, " ".join(fact.value for fact in saved)


def solve(space, site, tasks, strategy, show):
    solved = chosen = calls = 0
    for text, tools, pattern in tasks:
        options = {"tools": list(space.tools()), "strategy": strategy, "approve": lambda call: True}
        reply, saved = send(space, text.replace("SITE", site), **options)
        steps = reply.receipt.steps
        ran = set(tools) <= {step.tool for step in steps if step.outcome == "done"}
        right = ran and re.search(pattern, saved if tools == ["remember"] else reply.message.content, re.I | re.S)
        solved, chosen, calls = solved + bool(right), chosen + ran, calls + len(steps)
        if show:
            print("ok  " if right else "MISS", text, "=>", repr(reply.message.content[:150]), flush=True)
            for step in steps:
                print("       ", step.task, step.tool, step.arguments, repr(step.observation[:70]))
    return f"{solved} of {len(tasks)} solved; the needed tools ran in {chosen}; {calls} calls"


def chatter(space, messages):
    send(space, "Hello.", tools=list(space.tools()))  # fills the caches
    used, plain, equipped = 0, 0.0, 0.0
    for number, text in enumerate(messages):
        for tools in ([], list(space.tools()))[
            :: 1 if number % 2 else -1
        ]:  # The second of a pair finds its prompt read.
            start = time.monotonic()
            reply, _ = send(space, text, tools=tools)
            seconds = time.monotonic() - start
            plain, equipped = plain + seconds * (not tools), equipped + seconds * bool(tools)
            used += bool(reply.receipt.steps)
    return f"{used} of {len(messages)} used a tool; {equipped / plain:.2f} times as long as a plain reply"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["one", "none", *STRATEGIES])
    parser.add_argument("--set", default="held", choices=["held", "tune"])
    parser.add_argument("--every", type=int, default=1, metavar="N", help="try only every Nth task")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    cases = tomllib.loads((DATA / f"{options.set}.toml").read_text(encoding="utf-8"))
    cases = {part: tasks[:: options.every] for part, tasks in cases.items()}
    with real_app() as (app, _), furnished(app) as (space, site):
        for part in options.parts:
            if part == "none":
                print("no tool:", chatter(space, cases["none"]), flush=True)
            elif part == "one":
                print("one tool:", solve(space, site, cases["one"], "steps", options.show), flush=True)
            else:
                print(f"two steps, {part}:", solve(space, site, cases["two"], part, options.show), flush=True)


if __name__ == "__main__":
    main()
