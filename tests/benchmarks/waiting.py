"""The wait for each reply over 60 turns, with Deskmate's default memory and with LangChain's memories.

python -m tests.benchmarks.waiting [summary-buffer] [buffer] [window] [entity]

The peers need `pip install langchain-classic`. Both sides use the same GGUF file and threads, and write at most 48
tokens. The conversation is model-written.
"""

import argparse
import tempfile
import time
import warnings

import numpy as np

from deskmate.app import App
from deskmate.text import fold
from deskmate_models import computer
from deskmate_models.install import install
from tests.benchmarks.summary import load
from tests.conftest import REAL_MODELS
from tests.helpers import say

CHAT = "SmolLM2-360M-Instruct"
REPLY_TOKENS = 48
TYPING_SECONDS = 5


def deskmate(messages):
    """Yields each wait, reply length and prompt."""
    with tempfile.TemporaryDirectory() as home, App(home) as app:
        for role, name in (REAL_MODELS | {"chat": CHAT}).items():
            app.use_model(role, name)
        app._warm(None)
        app.start()
        for text in messages:
            time.sleep(TYPING_SECONDS)
            started = time.perf_counter()
            receipt = say(app.space(), text, "long", max_tokens=REPLY_TOKENS).receipt
            yield time.perf_counter() - started, receipt.reply_tokens, receipt.prompt
        time.sleep(TYPING_SECONDS)
        print(f"jobs of upkeep left at the end: {app.upkeep.waiting()}")


def langchain(messages, kind):
    """Its memories work inside the call, so a pause between turns would change nothing."""
    from langchain_classic import memory
    from langchain_classic.chains import ConversationChain
    from langchain_classic.memory.prompt import ENTITY_MEMORY_CONVERSATION_TEMPLATE
    from langchain_core.language_models import LLM
    from llama_cpp import Llama

    threads = dict.fromkeys(("n_threads", "n_threads_batch"), computer.threads())
    model, replies = Llama(str(install("chat", CHAT).path), n_ctx=8192, verbose=False, **threads), []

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
    first = np.median(waits[5:15])
    held = sum(fold(thing) in fold(prompts[-1]) for thing in early)
    print(
        f"{name}: mean {np.mean(waits):.2f} s for {np.mean(lengths):.0f} tokens; against turns 6-15, the median of "
        f"41-60 is {np.median(waits[40:]) / first:.2f} and p95 {np.percentile(waits, 95) / first:.2f}; "
        f"the last prompt holds {held} of {len(early)} early things\n  {np.round(waits, 1).tolist()}",
        flush=True,
    )
    return np.mean(waits)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peers", nargs="*", default=["summary-buffer"])
    peers = parser.parse_args().peers
    case, turns = load("trip")
    messages, early = [said.content for said, _ in turns], list(case["early"].values())
    ours = report("Deskmate", deskmate(messages), early)
    with warnings.catch_warnings(action="ignore"):  # these memories are deprecated
        for kind in peers:
            print(f"  {report(kind, langchain(messages, kind), early) / ours:.2f} times Deskmate's wait")


if __name__ == "__main__":
    main()
