"""The chat model's speed, warm starts, and the memory of all processes. Takes about seven minutes on two cores.

python -m tests.benchmarks.speed [PART…]
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from pydoc_data.topics import topics

import psutil

from deskmate.app import App
from deskmate.chat.frames import SOURCE_END
from deskmate.chat.prompt import answer_wording
from deskmate.records import Draft
from deskmate.store import prompt_caches
from deskmate_models import Request, Turn, computer
from deskmate_models.install import install
from deskmate_models.local.models import LocalChat
from deskmate_models.process import handover
from tests.benchmarks.peer import SETTINGS, peer, timed_reply
from tests.benchmarks.real import MODELS, real_app, write_reference
from tests.benchmarks.summary import load

QUESTION = "What happens when an exception occurs in the try suite and no except clause matches it?"
SOURCE_LETTERS = 4300  # about 1,000 tokens
CHAT_TURNS = 12


def against_the_peer():
    source = f'<source name="try.txt">\n{" ".join(topics["try"].split())[:SOURCE_LETTERS]}\n{SOURCE_END}'
    task = answer_wording(QUESTION)["only"].format(message=QUESTION)
    request = Request((Turn("user", f"{source}\n\n{task}"),), max_tokens=96, temperature=0)
    with closing(LocalChat(install("chat", MODELS["chat"]), gpu=False)) as chat:
        list(chat.stream(Request((Turn("system", "Count."), Turn("user", "One, two")), max_tokens=2)))
        prompt, started = chat.render(request), time.perf_counter()
        arrivals = [(time.perf_counter(), piece) for piece in chat.respond(request)]
    words = [(when, piece) for when, piece in arrivals if isinstance(piece, str)]
    reading = prompt.tokens / (words[0][0] - started)
    writing = (arrivals[-1][1].reply_tokens - 1) / (words[-1][0] - words[0][0])
    runs = []
    for settings in SETTINGS:
        with peer(settings) as client:
            runs.append(client.completions.create(model="", prompt=prompt.text, max_tokens=96, temperature=0))
        same = runs[-1].choices[0].text.strip() == "".join(piece for _, piece in words).strip()
        print(f"  {' '.join(settings)}: {runs[-1].timings}; {'the same' if same else 'other'} words")
    for what, ours, key, target in ("Reading", reading, "prompt", 0.95), ("Writing", writing, "predicted", 1.3):
        best = max(run.timings[f"{key}_per_second"] for run in runs)
        print(f"{what}: {ours:.1f} tokens a second, the peer {best:.1f}: {ours / best:.2f} (target {target})")


def beside_a_busy_program():
    with real_app() as (app, _):

        def wait(text):
            return timed_reply(app.space().chats, None, text, memory="none", max_tokens=64)[1]

        wait("Say hello.")
        idle = wait("Tell a long story about a fox.")
        with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as other:
            try:
                busy = wait("Tell a long story about a dog.")
            finally:
                other.kill()
    print(f"One of {computer.threads()} cores busy: {busy:.1f} s, idle {idle:.1f} s: {busy / idle:.2f} (target 2.5)")


def a_long_chat():
    """Each wait but the follow-up's includes loading the models."""
    with real_app() as (app, _):
        home, drafts = app.home, [Draft(one.role, one.content) for turn in load("trip")[1][:CHAT_TURNS] for one in turn]
        app._store.messages.add(app.space().conversations.open("long"), drafts)
        app.close()

        def waits(*texts):
            with App(home) as again:
                space = again.space()
                conversation, options = space.conversations.get("long"), {"memory": "buffer", "max_tokens": 16}
                return [timed_reply(space.chats, conversation, text, **options) for text in texts]

        (afresh, _, reply), (follow_up, _, _) = waits("What should I pack?", "And for the evenings?")
        ((restart, _, _),) = waits("Is that enough?")
        assert any((home / prompt_caches.FOLDER).glob("*/*"))
    print(f"First word with {reply.receipt.prompt_tokens} tokens, afresh: {afresh:.1f} s")
    for what, wait in ("A follow-up", follow_up), ("After a restart", restart):
        print(f"{what}: {wait:.1f} s: {wait / afresh:.2f} (target 0.2)")


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def a_second_search():
    with real_app() as (app, folder):
        list(app.space().library.add([write_reference(folder / "reference", 30_000)]))
        app.space().search.find("assignment", 1)
        app.close()
        program = shutil.which("deskmate", path=Path(sys.executable).parent)
        options = {"env": os.environ | {"DESKMATE_HOME": str(app.home), handover.VARIABLE: "1"}, "check": True}
        handover.dismiss()
        first, second = (
            timed(lambda words=words: subprocess.run([program, "search", words], capture_output=True, **options))
            for words in ("how does assert work", "what is an augmented assignment")
        )
        handover.dismiss()
    print(f"A second search: {second:.1f} s, the first {first:.1f} s: {second / first:.2f} (target 0.2)")


def memory_in_the_window():
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from deskmate_desktop.shell.bridge import Bridge
    from deskmate_desktop.shell.window import Window

    qt, most = QApplication([]), [0]
    with real_app() as (app, folder):
        list(app.space().library.add([write_reference(folder / "reference", 30_000)]))
        (window := Window(app, Bridge())).show()
        QTest.qWait(2000)
        page = window.workspace.chat
        for text in "My sister Maya lives in Lyon.", "In Python, what does the assert statement do?":
            page.composer.editor.insertPlainText(text)
            page.composer.send.click()
            QTest.qWait(500)
            while page.session.busy or app.upkeep.waiting():
                sizes = [one.memory_info().rss for one in (psutil.Process(), *psutil.Process().children())]
                most = max(most, sizes, key=sum)
                app.start()
                QTest.qWait(250)
        assert page.session.tail.entries[-1].receipt.citations
        window.finish()
    qt.shutdown()
    print(
        f"Memory at its peak, upkeep included: {sum(most) / 1e9:.2f} GB (target 4), of {[n // 10**6 for n in most]} MB"
    )


PARTS = {
    "peer": against_the_peer,
    "busy": beside_a_busy_program,
    "chat": a_long_chat,
    "search": a_second_search,
    "memory": memory_in_the_window,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART", help=", ".join(PARTS))
    for part in parser.parse_args().parts:
        PARTS[part]()
        sys.stdout.flush()


if __name__ == "__main__":
    main()
