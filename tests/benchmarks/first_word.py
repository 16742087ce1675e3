"""The wait for the first word of a cited answer, against LlamaIndex's default query engine on llama-server.

    python -m tests.benchmarks.first_word [--count N] FOLDER…

A folder holds `files/`, and `cases.jsonl` with a `question`, what a right answer `holds` (null if there is none), and
perhaps the file that it is asked `in`. It needs `pip install llama-index-core`. Both sides have the same embedder.
"""

import argparse
import json
import re
import time
from pathlib import Path
from statistics import mean

from llama_index.core import Document, VectorStoreIndex
from llama_index.core.embeddings import BaseEmbedding
from llama_index.core.llms import CompletionResponse, CustomLLM, LLMMetadata
from llama_index.core.vector_stores import MetadataFilter, MetadataFilters

from deskmate.library.scope import Scope
from deskmate.text import fold
from tests.benchmarks.peer import peer, timed_reply
from tests.benchmarks.real import real_app
from tests.llama_server import CONTEXT

REPLY_TOKENS = 96


def is_right(answer, labels):
    numbers = [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*(?:\.\d+)?", answer)]
    return all(
        fold(label) in fold(answer)
        if isinstance(label, str)
        else any(abs(number - abs(label)) <= max(0.05, 0.003 * abs(label)) for number in numbers)
        for label in labels
    )


def llama_index(client, embedder, files):
    class Embedding(BaseEmbedding):
        def _get_query_embedding(self, query):
            return embedder.embed([query], query=True)[0].tolist()

        async def _aget_query_embedding(self, query):
            return self._get_query_embedding(query)

        def _get_text_embedding(self, text):
            return embedder.embed([text])[0].tolist()

    class Served(CustomLLM):
        @property
        def metadata(self):
            return LLMMetadata(context_window=CONTEXT)

        def complete(self, prompt, **_):
            return CompletionResponse(text="".join(piece.delta for piece in self.stream_complete(prompt)))

        def stream_complete(self, prompt, **_):
            options = {"max_tokens": REPLY_TOKENS, "temperature": 0, "stream": True}
            options["extra_body"] = {"chat_template_kwargs": {"enable_thinking": False}}
            turns = [{"role": "user", "content": prompt}]
            for chunk in client.chat.completions.create(model="", messages=turns, **options):
                if chunk.choices and (words := chunk.choices[0].delta.content):
                    yield CompletionResponse(text="", delta=words)

    documents = [Document(text=file.read_text(encoding="utf-8"), metadata={"file": file.name}) for file in files]
    index = VectorStoreIndex.from_documents(documents, embed_model=Embedding())

    def ask(case):
        filters = MetadataFilters(filters=[MetadataFilter(key="file", value=case["in"])]) if "in" in case else None
        engine, started = index.as_query_engine(llm=Served(), streaming=True, filters=filters), time.perf_counter()
        pieces = [(time.perf_counter(), words) for words in engine.query(case["question"]).response_gen]
        return pieces[0][0] - started, "".join(words for _, words in pieces)

    return ask


def deskmate(space, files):
    list(space.library.add(files))

    def ask(case):
        options = {"documents_only": True, "scope": Scope((case["in"],)) if "in" in case else None}
        with space.incognito() as hidden:
            first, _, reply = timed_reply(hidden.chats, None, case["question"], max_tokens=REPLY_TOKENS, **options)
        return first, reply.text

    return ask


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--count", type=int, help="questions from each folder, evenly spread")
    options = parser.parse_args()
    results = {"Deskmate": [], "LlamaIndex": []}
    with real_app() as (app, _), peer() as client:
        timed_reply(app.space().chats, None, "Hello.", max_tokens=1)
        for folder in options.folders:
            files = sorted((folder / "files").iterdir())
            cases = list(map(json.loads, (folder / "cases.jsonl").read_text(encoding="utf-8").splitlines()))
            app.spaces.create(folder.name)
            space = app.space(folder.name)
            sides = deskmate(space, files), llama_index(client, app._models.embedder(), files)
            space.search.find("Loads the reranker.", 1)
            count = options.count or len(cases)
            for case in (cases[number * len(cases) // count] for number in range(count)):
                for (name, rows), ask in zip(results.items(), sides, strict=True):
                    wait, answer = ask(case)
                    rows.append((wait, bool(case["holds"]) and is_right(answer, case["holds"])))
                    print(f"{name} {wait:.1f} s, wanted {case['holds']}: {answer[:200]!r}", flush=True)
    waits = {name: mean(wait for wait, _ in rows) for name, rows in results.items()}
    for name, rows in results.items():
        print(f"{name}: {waits[name]:.1f} s over {len(rows)} questions, {sum(right for _, right in rows)} right")
    print(f"{waits['Deskmate'] / waits['LlamaIndex']:.2f} of its wait (target 0.5)")


if __name__ == "__main__":
    main()
