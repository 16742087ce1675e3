"""Search on XQuAD or CMRC, with the articles hidden among the passages of other documents.

python -m tests.benchmarks.haystack SQUAD_FILE FOLDER [--passages N] [--keep FOLDER]
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

from deskmate.app import App
from tests.conftest import REAL_MODELS

QUESTIONS = 300
READ_BYTES = 2000


def fill(app, folder, wanted):
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    random.Random(0).shuffle(files)
    while files and app._store.passage_entries.count() < wanted:
        list(app.space().library.add(files[:20]))
        del files[:20]
    return app._store.passage_entries.count()


def squeezed(text):
    return "".join(text.casefold().split())


def is_found(space, file, question):
    room, read = READ_BYTES, ""
    for found in space.search.find(question["question"], 10):
        part = found.passage.text.encode()[:room]
        room -= len(part)
        if found.passage.source == str(file):
            read += part.decode(errors="ignore") + "|"
    return any(squeezed(str(answer["text"])) in squeezed(read) for answer in question["answers"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("others", type=Path)
    parser.add_argument("--passages", type=int, default=20_000)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the vectors between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, App((options.keep or Path(scratch)) / "home") as app:
        for role in ("embedding", "reranker"):
            app.use_model(role, REAL_MODELS[role])
        passages = fill(app, options.others, options.passages)
        cases = []
        for number, article in enumerate(json.loads(options.articles.read_text(encoding="utf-8"))["data"]):
            file = app.home.parent / f"{number:03}.txt"
            file.write_text("\n\n".join(part["context"] for part in article["paragraphs"]), encoding="utf-8")
            list(app.space().library.add([file]))
            cases += [(file, question) for part in article["paragraphs"] for question in part["qas"]]
        count = min(QUESTIONS, len(cases))
        found = sum(is_found(app.space(), *cases[i * len(cases) // count]) for i in range(count))
    print(f"found {found / count:.3f} of {count} questions, among {passages:,} other passages")


if __name__ == "__main__":
    main()
