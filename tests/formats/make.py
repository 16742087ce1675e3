"""Makes the sample data folder of the present format: `python -m tests.formats.make`.

Each zip here holds a data folder as one format wrote it, and is named for its number of migrations. Every later
release must open them all. Until the first release, the one zip is made again whenever the schema changes. After it,
no zip ever changes, and each new migration adds one.
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from deskmate.app import App
from deskmate.backups.archive import DATABASE, own_files
from deskmate.store.database import known_migrations
from tests.helpers import say
from tests.scripted import ScriptedModels

FOLDER = Path(__file__).parent


def present():
    return FOLDER / f"{len(known_migrations()):03}.zip"


def fill(app, document):
    space = app.space()
    app.settings.change(reply_tokens=300)
    say(space, "I live in Leeds.", "Home")
    say(space, "My sister Maya lives in Lyon.", "Home")
    say(space, "我喜欢喝乌龙茶。", "茶")
    app.upkeep.finish()
    say(space, "Where does my sister live?", "Question")
    document.write_text("The monthly rent is 950 euros. Bicycles belong in the cellar.")
    (sheet := document.with_name("bills.csv")).write_text("Bill,Amount\nWater,31.50\nPower,48.25\n")
    list(space.library.add([document, sheet]))
    space.facts.editing.add("me", "is allergic to", "walnuts")
    space.conversations.edit_summary(space.conversations.get("Home"), "We spoke of where the family lives.")
    space.projects.instruct(flat := space.projects.create("Flat"), "Give sums in euros.")
    space.projects.move(space.conversations.get("Question"), flat.id)
    space.privacy.mark(space.conversations.get("茶"))
    app.upkeep.finish()


def main():
    with tempfile.TemporaryDirectory() as name:
        home = Path(name) / "home"
        with App(home, models=ScriptedModels()) as app:
            fill(app, Path(name) / "lease.txt")
        with closing(sqlite3.connect(home / DATABASE, isolation_level=None)) as db:
            # The sample names no folder of the computer that made it.
            db.create_function("real_path", 1, os.fspath)
            db.execute("UPDATE documents SET source = '/papers' || substr(source, ?), drive = '/'", [len(name) + 1])
            db.execute("VACUUM")
        with ZipFile(present(), "w", ZIP_DEFLATED) as archive:
            for inside, file in ({DATABASE: home / DATABASE} | own_files(home)).items():
                archive.write(file, inside)


if __name__ == "__main__":
    main()
