"""Trouble that needs a process of its own: `python -m tests.core.mishaps FOLDER NAME…` fails if Deskmate does."""

import os
import resource
import sys
import tempfile
import traceback
import zipfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from deskmate.app import App
from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.library.readers import Reader
from deskmate.search import graph
from deskmate.tools.calculator import calculate
from tests.helpers import files_holding, say, write_lines
from tests.scripted import ScriptedModels

NOBODY = 65534


def opened(folder):
    return App(folder / "data", models=ScriptedModels())


def said(space):
    return [
        m.content
        for found in space.conversations.all()
        for m in space.conversations.messages(found)
        if m.role == "user"
    ]


@contextmanager
def limited(what, amount):
    before = resource.getrlimit(what)
    resource.setrlimit(what, (amount, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(what, before)


def full_disk(folder):
    """No file may grow past a size, which is raised in steps so that each time another write is the one to fail."""
    rows = [{"conversation": "old", "role": "user", "content": f"Crate {n} is heavy."} for n in range(10)]
    history = write_lines(folder / "history.jsonl", rows)
    acknowledged, refusals = [], []
    with opened(folder) as app:
        space = app.space()
        say(space, "I live in Zanzibar.", "told")
        work = [
            lambda: say(space, f"Room {room}.", "told") and acknowledged.append(f"Room {room}."),
            lambda: space.transfer.import_file(history),
            app.upkeep.finish,
            lambda: space.forgetting.erase(space.forgetting.of_text("zanzibar")),
            lambda: app.settings.change(window_turns=3),
        ]
        for room in range(0, 400_000, 40_000):
            for step in work:
                app._store.db.wipe_log()
                with limited(resource.RLIMIT_FSIZE, room):
                    try:
                        step()
                    except EXPECTED as error:
                        refusals.append(explain(error))
            assert app.check() == []
        assert acknowledged and len(refusals) > len(work)
        assert all("the disk is full" in refusal for refusal in refusals), set(refusals)
        for step in work[1:]:
            step()
        assert set(acknowledged) <= set(said(space)) and len(set(said(space))) == len(said(space))
        assert sum(text.startswith("Crate") for text in said(space)) == len(rows)
        assert (app.check(), app.upkeep.waiting(), files_holding(app.home, "zanzibar")) == ([], 0, [])


def read_only(folder):
    with opened(folder) as app:  # imports all that is needed, which another user may not be able to read
        say(app.space(), "Before.", "told")
        app.check()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["DESKMATE_BACKUPS"] = str(folder / "backups")
        if os.getuid() == 0:  # rights do not bind root
            os.chown(folder, NOBODY, NOBODY)
            os.seteuid(NOBODY)
        with opened(folder) as app:
            say(app.space(), "Before.", "told")
        home, files = folder / "data", list((folder / "data").iterdir())
        for locked in ([home], files, [home, *files]):
            for path in locked:
                path.chmod(path.stat().st_mode & ~0o222)
            with pytest.raises(EXPECTED) as refusal, opened(folder) as app:
                say(app.space(), "Refused.", "told")
            assert str(home) in explain(refusal.value), explain(refusal.value)
            for path in (home, *home.iterdir()):
                path.chmod(path.stat().st_mode | 0o200)
        with opened(folder) as app:
            say(app.space(), "After.", "told")
            assert (said(app.space()), app.check()) == (["Before.", "After."], [])


def crowd(folder, writers=3, rounds=2):
    """Programs open a new folder at once, and each chats, searches, forgets and runs upkeep."""
    graph.SAVE_AFTER = 3

    def tell(*arguments):
        try:
            say(*arguments)
        except DeskmateError as error:  # its reply may have recalled what another is forgetting
            assert "was forgotten meanwhile" in str(error)

    def work(own):
        with opened(folder) as app:
            space = app.space()
            for number in range(rounds):
                tell(space, f"Keep {own}x{number}.", "shared")
                tell(space, f"Quokka {own}y{number}.", f"own {own}")
                app.upkeep.finish()
                space.forgetting.erase(space.forgetting.of_text(f"{own}y{number}"))
                assert space.recall.find(f"Keep {own}x{number}", 1)[0].message.content == f"Keep {own}x{number}."
            faults = app.check()
            assert not faults, faults

    children = []
    for own in range(writers):
        if not (pid := os.fork()):
            try:
                work(own)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        children.append(pid)
    assert [os.waitpid(pid, 0)[1] for pid in children] == [0] * writers
    with opened(folder) as app:
        assert sorted(said(app.space())) == sorted(f"Keep {own}x{n}." for own in range(writers) for n in range(rounds))
        assert (app.check(), files_holding(app.home, "quokka")) == ([], [])


def large_crowd(folder):
    crowd(folder, writers=6, rounds=10)


def limits(folder):
    """The real limits, with too little memory to hold what is refused and ten seconds of CPU for all."""

    def sparse(name, size):
        with (folder / name).open("wb") as file:
            file.truncate(size)
        return folder / name

    def packed(name, sizes):
        with zipfile.ZipFile(folder / name, "w") as archive:
            for number, size in enumerate(sizes):
                archive.writestr(f"{number}.json", "{}")
                archive.filelist[-1].file_size = size
        return folder / name

    def read(path):
        return list(Reader().read(str(path)))

    with opened(folder) as app:
        space = app.space()
        cases = [
            ("1,000,000 characters", lambda text: say(space, text), "x" * 1_000_001),
            ("300 characters", calculate, "1+" * 10**6),
            ("too large", calculate, "9^9^9^9"),
            ("20 GB", space.transfer.import_file, sparse("a.json", 21 * 10**9)),
            ("20 GB", space.transfer.import_file, packed("b.zip", [21 * 10**9])),
            ("500 MB", read, sparse("c.pdf", 501 * 2**20)),
            ("50 MB", read, sparse("d.csv", 51 * 2**20)),
            ("1,000 MB", read, packed("e.zip", [2**30])),
            ("1,000 MB", read, packed("f.docx", [2**30])),
            ("20,000 files", read, packed("g.zip", [2] * 20_001)),
        ]
        process = psutil.Process()
        with (
            limited(resource.RLIMIT_AS, process.memory_info().vms + 200 * 2**20),
            limited(resource.RLIMIT_CPU, int(sum(process.cpu_times()[:2])) + 10),
        ):
            for limit, attempt, given in cases:
                with pytest.raises(EXPECTED, match=limit):
                    attempt(given)


if __name__ == "__main__":
    for name in sys.argv[2:]:
        (place := Path(sys.argv[1], name)).mkdir(parents=True)
        globals()[name](place)
