"""Kills Deskmate at random moments, and checks what is left: python -m tests.benchmarks.kills --count 200

Each kind of work is first run to its end. A fork then runs it on a copy of the same data folder and gets SIGKILL after
a random share of that time. The folder must be sound, hold all that was acknowledged, and come to the same end once
the work is taken up again. A run that ends before its kill does not count. The models are scripted.
"""

import argparse
import os
import random
import select
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import sqlite_utils

from deskmate.app import App
from deskmate.chat.events import Reply, Stored
from deskmate.conversations import transfer
from deskmate.library.readers import Reader
from deskmate.search import graph
from deskmate.store.schema import migrations
from tests.core.library.helpers import write
from tests.helpers import files_holding, write_lines
from tests.scripted import ScriptedModels

SECRET = "zanzibar"
TOLD = ["I live in Leeds.", "I like figs.", "My sister is Maya.", "I moved to York.", "I work at Acme.", "Good night."]
ROWS = [
    {"conversation": f"old {n // 10}", "role": ("user", "assistant")[n % 2], "content": f"Crate {n // 3} is heavy."}
    for n in range(30)
]
FILES = {f"{n}.txt": f"Shelf {n} holds jam. The jar {n * 7} is cracked." for n in range(8)}


class ReaderInPlace(Reader):
    """Starting the reader's process would take most of the time, and draw most of the kills."""

    def __init__(self, *recipe, **limits):
        pass

    def stream(self, method, *arguments, **limits):
        return self.read(*arguments)

    def close(self):
        pass


def opened(home):
    return App(home, models=ScriptedModels())


def messages(space):
    return [message for found in space.conversations.all() for message in space.conversations.messages(found)]


def state(app):
    """What must be the same however often the work was cut. A reply that was cut is not written again."""
    space = app.space()
    store = space._store
    return {
        "messages": sorted((m.role, m.content) for m in messages(space) if m.content != "All right."),
        "facts": sorted((fact.text, len(fact.sources)) for fact in space.facts.all(True)),
        "documents": sorted((document.source, document.state) for document in space.library.all()),
        "passages": sorted(store.db.column("SELECT content FROM passages")),
        "doubled notes": store.db.value(
            "SELECT count(*) - count(DISTINCT conversation_id || '/' || value) FROM summaries, json_each(notes)"
        ),
        "summarised": store.db.value("SELECT count(*) FROM summaries WHERE through > 0"),
        "doubled vectors": store.db.value(
            "SELECT count(*) - count(DISTINCT collection_id || '/' || item_id || hex(digest)) FROM vectors"
        ),
        "not embedded": (space._messages.backlog(), space._passages.backlog()),
        "jobs": app.upkeep.waiting(),
    }


def chat(app, inputs, acknowledge):
    space = app.space()
    conversation = space.conversations.open("new")
    sent = sum(message.role == "user" for message in space.conversations.messages(conversation))
    for text in TOLD[sent:]:
        for event in space.chats.send(conversation, text):
            if isinstance(event, Stored | Reply):
                acknowledge(event.message)


def importing(app, inputs, acknowledge):
    app.space().transfer.import_file(inputs / "history.jsonl")


def indexing(app, inputs, acknowledge):
    list(app.space().library.add([inputs / "shelf"]))


def upkeep(app, inputs, acknowledge):
    app.upkeep.finish()


def forgetting(app, inputs, acknowledge):
    space = app.space()
    if app.spaces.names()[1:]:
        app.backups.make()
        app.spaces.delete("Other")
    if space.library.all():
        space.library.remove(inputs / "secret.txt")
    if (loss := space.forgetting.of_text(SECRET)).messages:
        space.forgetting.erase(loss)


def migration(app, inputs, acknowledge):
    """Opening the folder is the work."""


WORK = {
    "chat": chat,
    "import": importing,
    "indexing": indexing,
    "upkeep": upkeep,
    "forgetting": forgetting,
    "migration": migration,
}


def prepare(kind, home, inputs):
    with opened(home) as app:
        app.settings.change(recent_tokens=20)  # so that summaries are written
        space = app.space()
        space.transfer.import_file(inputs / "start.jsonl")
        if kind == "forgetting":
            app.spaces.create("Other")
            app.space("Other").transfer.import_file(inputs / "other.jsonl")
            list(space.library.add([inputs / "secret.txt"]))
        if kind != "upkeep":
            app.upkeep.finish()
    if kind == "migration":
        make_older(home / "deskmate.db")


def make_older(path):
    """Rewrite the database in the format before the migration "privacy"."""
    newer = path.rename(path.with_name("newer"))
    with sqlite_utils.Database(path) as db:
        db.enable_wal()
        migrations.apply(db.conn, stop_before="privacy")
        db.attach("newer", newer)
        with db.conn:
            for table in db.table_names():
                if not table.startswith(("_", "sqlite_", "salt")) and not table.endswith(("e_words", "_config")):
                    columns = ", ".join(f'"{name}"' for name in db[table].columns_dict)
                    db.execute(f"INSERT OR REPLACE INTO main.{table} SELECT {columns} FROM newer.{table}")
    newer.unlink()


def run(kind, home, inputs, seconds):
    """Do the work in a fork. Returns whether it was killed, how long it ran, and the messages it acknowledged."""
    ended, alive = os.pipe()
    with tempfile.TemporaryFile("w+", buffering=1) as acknowledged:
        if not (pid := os.fork()):
            try:
                with opened(home) as app:
                    WORK[kind](app, inputs, lambda message: print(message.id, message.content, file=acknowledged))
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        began = time.monotonic()
        os.close(alive)
        if not select.select([ended], [], [], seconds)[0]:
            os.kill(pid, signal.SIGKILL)
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        os.close(ended)
        assert code in (0, -signal.SIGKILL), f"{kind} failed by itself"
        acknowledged.seek(0)
        return code != 0, time.monotonic() - began, set(acknowledged.read().splitlines())


def examine(kind, home, inputs, acknowledged):
    with opened(home) as app:
        space = app.space()
        if kind == "forgetting":  # before anything else can wipe by chance
            stays = {
                "narwhal": app.spaces.names()[1:],
                "quokka": space.library.all(),
                SECRET: [message for message in messages(space) if SECRET in message.content.lower()],
            }
            for word in (word for word, kept in stays.items() if not kept):
                holding = files_holding(home, word) + files_holding(app.backups.folder, word)
                assert not holding, f"'{word}' was deleted, and is in {holding}"
        assert not (faults := app.check()), faults
        assert acknowledged <= {f"{m.id} {m.content}" for m in messages(space)}, "an acknowledged message is lost"
        if kind == "indexing" and space.library.all():
            app.upkeep.finish()  # what was queued needs no second `add`
        else:
            WORK[kind](app, inputs, lambda message: None)
        app.upkeep.finish()
        assert not (faults := app.check()), faults
        assert not any(a.content == b.content == "All right." for a, b in pairwise(messages(space))), "a doubled reply"
        return state(app)


def write_inputs(inputs):
    write(inputs, {"secret.txt": "The quokka sleeps here."})
    write(inputs / "shelf", FILES)
    write_lines(inputs / "history.jsonl", ROWS)
    start = ["I like tea.", "My dog is Rex.", "I live in Zanzibar.", "I play chess.", *(f"Day {n}." for n in range(8))]
    for name, texts in (("start", start), ("other", ["The narwhal sings."] * 6)):
        write_lines(inputs / f"{name}.jsonl", [{"conversation": name, "role": "user", "content": t} for t in texts])


def kill(kind, count, chance, root):
    """Yields what was wrong after each kill, or None."""
    inputs, start = root / "inputs", root / kind / "data"
    prepare(kind, start, inputs)

    def attempt(seconds):
        shutil.rmtree(root / "run", ignore_errors=True)
        home = shutil.copytree(start, root / "run" / "data")
        return home, *run(kind, home, inputs, seconds)

    home, _, length, acknowledged = attempt(None)
    whole = examine(kind, home, inputs, acknowledged)
    while count:
        home, killed, ran, acknowledged = attempt(chance.uniform(0, 1.1 * length))
        if not killed:
            length = ran
            continue
        count -= 1
        try:
            left = examine(kind, home, inputs, acknowledged)
            assert left == whole, {name: (left[name], whole[name]) for name in whole if left[name] != whole[name]}
        except Exception as error:
            yield f"{kind}, killed after {ran:.3f} s: {error!r}"
        else:
            yield None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=WORK)
    options = parser.parse_args()
    kinds = [options.only] if options.only else list(WORK)
    chance, failed = random.Random(options.seed), False
    with (
        tempfile.TemporaryDirectory() as root,
        patch("deskmate_models.process.Child", ReaderInPlace),
        patch.object(graph, "SAVE_AFTER", 5),  # small inputs then take the paths of large ones
        patch.object(transfer, "BATCH_MESSAGES", 7),
    ):
        write_inputs(Path(root, "inputs"))
        for kind, count in Counter(kinds[n % len(kinds)] for n in range(options.count)).items():
            faults = [fault for fault in kill(kind, count, chance, Path(root)) if fault]
            print(*faults, f"{kind}: {count - len(faults)} of {count} kills did no harm", sep="\n", flush=True)
            failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
