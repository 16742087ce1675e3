"""llama.cpp's own server on loopback, with the small chat model. Import the fixture into a test module to use it."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from deskmate_models.install import install
from tests.conftest import REAL_MODELS
from tests.standin import unused_port

ABLE_CHAT = os.environ.get("DESKMATE_TEST_CHAT")  # a model's name or file, in place of the small one
CHAT = ABLE_CHAT or REAL_MODELS["chat"]
MODEL = "smol"
CONTEXT = 4096
START_SECONDS = 120


def find_program():
    """Where `.ci/run` installs it, or else on the PATH."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return shutil.which("llama-server", path=cache / "deskmate/llama-server/bin") or shutil.which("llama-server")


def is_ready(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=2)
    try:
        with suppress(OSError):
            connection.request("GET", "/health")
            with connection.getresponse() as response:
                return response.status == 200
        return False
    finally:
        connection.close()


@contextmanager
def serving(program, model, *options):
    """Yields the server's URL. It needs no key."""
    port = unused_port()
    command = [program, "--model", model, "--alias", MODEL, "--host", "127.0.0.1", "--port", str(port)]
    command += ["--ctx-size", str(CONTEXT), "--parallel", "1", *options]
    with tempfile.TemporaryFile() as log, subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT) as process:
        try:
            deadline = time.monotonic() + START_SECONDS
            while not is_ready(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    pytest.fail(f"llama-server did not start:\n{log.read().decode(errors='replace')[-2000:]}")
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


@pytest.fixture(scope="session")
def llama_server():
    if not (program := find_program()):
        pytest.skip("llama-server is not installed: put it on the PATH, or run .ci/run where micromamba is at hand")
    options = [] if ABLE_CHAT else ["--threads", "1"]  # More threads wait on each other when the computer is busy.
    with serving(program, install("chat", CHAT).path, *options) as url:
        yield url
