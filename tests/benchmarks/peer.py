"""llama-server on the same file and threads, and the time to the first word on either side.

`LLAMA_SERVER` names the program. For a fair ratio, build it from llama-cpp-python's own copy of llama.cpp, for this
processor. Otherwise the one that `.ci/run` installs is used, which compares builds as well as programs.
"""

import os
import time
from contextlib import contextmanager

from openai import OpenAI

from deskmate.chat.events import Text
from deskmate_models import computer
from deskmate_models.install import install
from tests.benchmarks.real import MODELS
from tests.llama_server import find_program, serving

# The first reads fastest with AVX2, and the second writes fastest.
SETTINGS = ("--flash-attn", "on", "--no-repack"), ("--flash-attn", "off")


@contextmanager
def peer(settings=SETTINGS[0]):
    program, model = os.environ.get("LLAMA_SERVER") or find_program(), install("chat", MODELS["chat"]).path
    with serving(program, model, "--threads", str(computer.threads()), *settings) as url:
        yield OpenAI(base_url=url, api_key="none", timeout=3600)


def timed_reply(chats, conversation, text, **options):
    """The seconds to its first word and to its end, and the reply."""
    started, first = time.perf_counter(), None
    for event in chats.send(conversation, text, **options):
        if first is None and isinstance(event, Text):
            first = time.perf_counter() - started
    return first, time.perf_counter() - started, event
