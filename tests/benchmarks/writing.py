"""Tokens written a second, against llama-bench with the same file and threads. Takes about a minute.

    python -m tests.benchmarks.writing

Deskmate's side is a whole reply as a front end gets it, from its first piece to its last. The sides take turns.
"""

import json
import subprocess
import time
from pathlib import Path
from statistics import median

from deskmate.chat.events import Text
from deskmate_models import computer
from deskmate_models.install import install
from tests.benchmarks.real import MODELS, real_app
from tests.llama_server import find_program

TOKENS = 128
ROUNDS = 5


def deskmate(space):
    arrivals = []
    for event in space.chats.send(
        space.conversations.open(), "Tell a long story about a fox.", memory="none", max_tokens=TOKENS
    ):
        if isinstance(event, Text):
            arrivals.append(time.perf_counter())
    return (event.receipt.reply_tokens - 1) / (arrivals[-1] - arrivals[0])


def llama_bench():
    command = [Path(find_program()).with_name("llama-bench"), "-m", install("chat", MODELS["chat"]).path, "-o", "json"]
    command += ["-p", "0", "-n", str(TOKENS), "-r", "1", "-t", str(computer.threads())]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)[0]["avg_ts"]


def main():
    with real_app() as (app, _):
        ours, theirs = map(median, zip(*((deskmate(app.space()), llama_bench()) for _ in range(ROUNDS)), strict=True))
    print(f"Deskmate {ours:.1f}, llama-bench {theirs:.1f} tokens a second: {ours / theirs:.2f} (target 0.9 or more)")


if __name__ == "__main__":
    main()
