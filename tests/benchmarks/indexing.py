"""Adding text from end to end, against plain `SentenceTransformer.encode` of the same passages. Takes three minutes.

    python -m tests.benchmarks.indexing [FILE…]

Deskmate's side reads, splits, embeds, stores and indexes. Both have their model loaded beforehand, and they take turns.
Without files, the text is the language reference that comes with Python.
"""

import argparse
import time
from pathlib import Path
from pydoc_data.topics import topics
from statistics import median

from deskmate_models import computer
from deskmate_models.install import install
from tests.benchmarks.real import MODELS, real_app

ROUNDS = 3


def write_reference(folder, characters=None):
    """One file for each topic. Topics repeat each other, and Deskmate embeds a repeat only once, so repeats go."""
    folder.mkdir()
    seen = set()
    for name, text in topics.items():
        paragraphs = [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]
        if new := [paragraph for paragraph in dict.fromkeys(paragraphs) if paragraph not in seen]:
            (folder / f"{name}.txt").write_text("\n\n".join(new), encoding="utf-8")
        seen.update(new)
        if characters and sum(map(len, seen)) > characters:
            break
    return sorted(folder.iterdir())


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(app, model, files, name):
    app.spaces.create(name)
    space, passages = app.space(name), app._store.passages
    ours = timed(lambda: list(space.library.add(files)))
    texts = [found.text for found in passages.several(passages.ids_in(d.id for d in space.library.all())).values()]
    return ours, timed(lambda: model.encode(texts)), len(texts)


def main():
    import torch
    from sentence_transformers import SentenceTransformer

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path)
    files = parser.parse_args().files
    torch.set_num_threads(computer.threads())
    model = SentenceTransformer(str(install("embedding", MODELS["embedding"]).path), device="cpu")
    with real_app() as (app, folder):
        files = files or write_reference(folder / "reference", 200_000)
        measure(app, model, files[:1], "warming up")
        rounds = [measure(app, model, files, f"round {number}") for number in range(ROUNDS)]
    ours, plain, count = map(median, zip(*rounds, strict=True))
    print(f"{count} passages: Deskmate {ours:.1f} s, plain {plain:.1f} s: {plain / ours:.2f} (target 2 or more)")


if __name__ == "__main__":
    main()
