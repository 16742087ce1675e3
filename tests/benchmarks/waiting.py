"""The wait for each reply over 60 turns, with Deskmate's default memory and with LangChain's memories.

    python -m tests.benchmarks.waiting [--plot FILE] [SIDE…]

Deskmate's run takes seven minutes, and each other side up to a quarter of an hour. The side `queued` is Deskmate again,
with files to index and imported conversations to learn from. The others need `pip install langchain-classic`. All use
the same GGUF file and threads, and write at most 48 tokens. The conversation is model-written.
"""

import argparse
import time
import warnings
from pathlib import Path

import numpy as np

from deskmate.chat.growth import turn_chart
from deskmate.text import fold
from deskmate_models import computer
from deskmate_models.install import install
from tests.benchmarks.real import MODELS, real_app, write_reference
from tests.benchmarks.summary import DATA, load
from tests.helpers import say, write_lines

REPLY_TOKENS = 48
TYPING_SECONDS = 5
COPIES = 4  # of the imported conversations, so that the queue outlasts the run
# The turns that each side plays. The wait of those with fewer has levelled off by then, and all 60 would take long.
SIDES = {"queued": 25, "summary-buffer": 60, "buffer": 60, "window": 20, "entity": 10}


def deskmate(messages, queued=False):
    """Yields each wait, reply length and prompt."""
    with real_app() as (app, folder):
        say(app.space(), "Hello.", "warming up", memory="none", max_tokens=1)
        app.space().conversations.delete(app.space().conversations.get("warming up"))
        if queued:
            queue_work(app, folder)
        app.start()
        for text in messages:
            time.sleep(TYPING_SECONDS)
            started = time.perf_counter()
            receipt = say(app.space(), text, "long", max_tokens=REPLY_TOKENS).receipt
            yield time.perf_counter() - started, receipt.reply_tokens, receipt.prompt
        time.sleep(TYPING_SECONDS)
        print(f"jobs of upkeep left at the end: {app.upkeep.waiting()}")
        assert not app.upkeep.set_aside(), "upkeep failed"
        assert bool(app.upkeep.waiting()) == queued, "the queue ran dry" if queued else "upkeep fell behind"
        assert app._store.db.value("SELECT max(through) FROM summaries"), "no summary was written"


def queue_work(app, folder):
    """The imported conversations get a space of their own, or recall would give the replies other things to read."""
    app.spaces.create("imported")
    rows = [
        {"conversation": f"{path.stem} {copy}", "role": draft.role, "content": draft.content}
        for copy in range(COPIES)
        for path in DATA.glob("*.toml")
        for turn in load(path.stem)[1]
        for draft in turn
    ]
    app.space("imported").transfer.import_file(write_lines(folder / "history.jsonl", rows))
    write_reference(folder / "reference")
    app.space().library.queue_folder(folder / "reference")
    print(f"jobs of upkeep at the start: {app.upkeep.waiting()}")


def langchain(messages, kind):
    """Its memories work inside the call, so a pause between turns would change nothing."""
    from langchain_classic import memory
    from langchain_classic.chains import ConversationChain
    from langchain_classic.memory.prompt import ENTITY_MEMORY_CONVERSATION_TEMPLATE
    from langchain_core.language_models import LLM
    from llama_cpp import Llama

    warnings.filterwarnings("ignore", "The class .* was deprecated")
    threads = dict.fromkeys(("n_threads", "n_threads_batch"), computer.threads())
    model, replies = Llama(str(install("chat", MODELS["chat"]).path), n_ctx=8192, verbose=False, **threads), []

    class Local(LLM):
        limit: int = 256
        _llm_type = "llama.cpp"

        def _call(self, prompt, *arguments, **options):
            turns = [{"role": "user", "content": prompt}]
            done = model.create_chat_completion(turns, max_tokens=self.limit, temperature=0)
            if self.limit == REPLY_TOKENS:
                replies.append((done["usage"]["completion_tokens"], prompt))
            return done["choices"][0]["message"]["content"]

        def get_num_tokens(self, text):
            return len(model.tokenize(text.encode()))

    kept = {
        "summary-buffer": lambda: memory.ConversationSummaryBufferMemory(llm=Local(), max_token_limit=600),
        "buffer": memory.ConversationBufferMemory,
        "window": lambda: memory.ConversationBufferWindowMemory(k=5),
        "entity": lambda: memory.ConversationEntityMemory(llm=Local()),
    }[kind]()
    wording = {"prompt": ENTITY_MEMORY_CONVERSATION_TEMPLATE} if kind == "entity" else {}
    chain = ConversationChain(llm=Local(limit=REPLY_TOKENS), memory=kept, **wording)
    for text in messages:
        started = time.perf_counter()
        chain.predict(input=text)
        yield time.perf_counter() - started, *replies[-1]


def report(name, turns, early):
    waits, lengths, prompts = zip(*turns, strict=True)
    held = sum(fold(thing) in fold(prompts[-1]) for thing in early)
    print(f"{name}: mean {np.mean(waits):.2f} s for {np.mean(lengths):.0f} tokens over {len(waits)} turns")
    print(f"  the last prompt holds {held} of {len(early)} early things\n  {np.round(waits, 1).tolist()}", flush=True)
    return waits


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sides", nargs="*", default=list(SIDES), help=", ".join(SIDES))
    parser.add_argument("--plot", type=Path, help="an SVG file for the wait against the turn")
    options = parser.parse_args()
    case, turns = load("trip")
    messages, early = [said.content for said, _ in turns], list(case["early"].values())
    ours = report("Deskmate", deskmate(messages[: max(SIDES[side] for side in options.sides)]), early)
    if len(ours) == len(messages):
        late, slowest = np.array([np.median(ours[40:]), np.percentile(ours, 95)]) / np.median(ours[5:15])
        print(f"  against turns 6-15: the median of 41-60 {late:.2f} (target 1.5), p95 {slowest:.2f} (target 3)")
    lines = {"Deskmate": ours}
    for side in options.sides:
        played = messages[: SIDES[side]]
        waits = report(side, deskmate(played, queued=True) if side == "queued" else langchain(played, side), early)
        print(f"  {np.mean(waits) / np.mean(ours[: len(waits)]):.2f} times Deskmate's wait in those turns", flush=True)
        if options.plot and side != "queued":
            lines[f"LangChain {side}"] = waits
            chart = turn_chart(lines, "The wait for a reply", "Seconds", bold="Deskmate")
            options.plot.write_text(chart, encoding="utf-8")


if __name__ == "__main__":
    main()
