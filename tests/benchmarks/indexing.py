"""Adding PDFs: until keywords find them, against pypdfium2's plain text, and until vectors do, against LlamaIndex.

    python -m tests.benchmarks.indexing PDF…

It needs llama-index-core and llama-index-readers-file, and takes some minutes for an annual report. LlamaIndex runs its
default reader, splitter and VectorStoreIndex on the same embedder and threads, in 32-bit floats. All sides have their
libraries and models loaded beforehand. Processor time counts child processes, and is the figure for a shared computer.
The manual's figure is for Netflix's report for 2017, from FinanceBench, on which the reader was tuned.
"""

import argparse
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
import pypdfium2 as pdfium

from deskmate_models import computer
from deskmate_models.install import install
from tests.benchmarks.real import MODELS, real_app

ROUNDS = 5  # for keywords, taking turns
RUNS = count()


class Times(NamedTuple):
    wall: float
    processor: float


def now():
    children = sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))
    return Times(time.perf_counter(), time.process_time() + children)


def since(start):
    return Times(*(end - begin for end, begin in zip(now(), start, strict=True)))


def plain_text(files):
    start = now()
    for file in files:
        with closing(pdfium.PdfDocument(file)) as pdf:
            for page in pdf:
                page.get_textpage().get_text_range()
    return since(start)


def deskmate(app, files, *, vectors):
    """The times until keywords find the files, and until vectors do. Each run has an empty space."""
    app.spaces.create(name := f"Run {next(RUNS)}")
    library, start = app.space(name).library, now()
    for added in library.add(files, at_once=None if vectors else len(files)):
        keywords = since(start)
        assert added.status == "added", added
    return keywords, since(start)


def llama_index(files):
    import torch
    from llama_index.core import SimpleDirectoryReader, VectorStoreIndex
    from llama_index.core.embeddings import BaseEmbedding
    from llama_index.core.node_parser import SentenceSplitter
    from llama_index.readers.file import PDFReader  # noqa: F401 (without it, a PDF's bytes are taken for text)
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(computer.threads())
    path = install("embedding", MODELS["embedding"]).path
    model = SentenceTransformer(str(path), device="cpu", model_kwargs={"dtype": torch.float32})

    class Embedding(BaseEmbedding):
        def _get_text_embeddings(self, texts):
            return model.encode(texts, normalize_embeddings=True).tolist()

        def _get_text_embedding(self, text):
            return self._get_text_embeddings([text])[0]

        _get_query_embedding = _get_text_embedding

        async def _aget_query_embedding(self, query):
            return self._get_text_embedding(query)

    Embedding().get_text_embedding_batch(SentenceSplitter().split_text("Warming up. " * 400)[:1])
    start = now()
    VectorStoreIndex.from_documents(SimpleDirectoryReader(input_files=files).load_data(), embed_model=Embedding())
    return since(start)


def keywords(app, files):
    deskmate(app, files[:1], vectors=False)  # warming up
    rounds = [(deskmate(app, files, vectors=False)[0], plain_text(files)) for _ in range(ROUNDS)]
    ours, plain = (Times(*map(median, zip(*side, strict=True))) for side in zip(*rounds, strict=True))
    report("keywords", ours, "pypdfium2", plain, 8)


def report(what, ours, peer, theirs, target):
    for clock, own, other in zip(Times._fields, ours, theirs, strict=True):
        times = f"Deskmate {own:.2f} s, {peer} {other:.2f} s"
        print(f"Until {what} find it, {clock} time: {times}: {own / other:.2f}× (target {target}× or less)", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="PDF")
    files = parser.parse_args().files
    theirs = llama_index(files)
    with real_app() as (app, _):
        keywords(app, files)
        _, ours = deskmate(app, files, vectors=True)
        app.space("Run 0").search.find("What was the revenue?", 6)
        size = max(child.memory_info().rss for child in psutil.Process().children(recursive=True))
        print(f"The search models' process, after that and a search: {size / 1e9:.2f} GB")
    report("vectors", ours, "LlamaIndex", theirs, 1)


if __name__ == "__main__":
    main()
