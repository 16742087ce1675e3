import hashlib
import json
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from deskmate_models.install import install, models_folder
from deskmate_models.local.models import LocalChat

TINY_CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def tiny_chat():
    return install("chat", TINY_CHAT)


@pytest.fixture(scope="module")
def chat(tiny_chat):
    with closing(LocalChat(tiny_chat)) as model:
        yield model


@pytest.fixture(scope="session")
def original():
    """The folder of the safetensors that `tiny_chat` was converted from."""
    from deskmate_models.install.fetch import fetch

    folder = models_folder() / "originals-for-tests"
    if not folder.exists():
        workshop = folder.with_suffix(".partial")
        workshop.mkdir(parents=True, exist_ok=True)
        fetch("chat", TINY_CHAT, None, workshop, lambda progress: None, lambda: None).replace(folder)
        workshop.rmdir()
    return folder


class Hub(ThreadingHTTPServer):
    """A model hub on the loopback interface, with one repository that answers to any name."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.files = {}
        self.revision = "a" * 40
        self.status = 200
        self.statuses = {}  # of the repositories that answer otherwise
        self.lists_sizes = True
        self.serves_ranges = True
        self.corrupts = False
        self.cut_after = None  # bytes sent before each download is dropped
        self.listings = 0
        self.requests = []  # (target, user agent)
        self.stall_after = None  # bytes sent before a download waits for `go_on`
        self.go_on = Event()
        self.downloads = []  # (file, first byte)

    def listing(self):
        siblings = [{"rfilename": name} for name in self.files]
        for sibling, data in zip(siblings, self.files.values(), strict=True):
            if self.lists_sizes:
                lfs = {"size": len(data), "sha256": hashlib.sha256(data).hexdigest(), "pointerSize": 1}
                sibling.update(size=len(data), lfs=lfs)
        return json.dumps({"id": "owner/model", "sha": self.revision, "siblings": siblings}).encode()


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append((self.path, self.headers["User-Agent"]))
        if "/api/" in self.path:
            hub.listings += 1
            repo = self.path.partition("/api/models/")[2].partition("?")[0]
            self.answer(hub.statuses.get(repo, hub.status), hub.listing())
            return
        name = self.path.split(f"/resolve/{hub.revision}/")[1]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if hub.serves_ranges else 0
        if self.command == "GET":
            hub.downloads.append((name, start))
        data = hub.files[name][start:]
        self.answer(206 if start else 200, data[::-1] if hub.corrupts else data, hub.cut_after)

    do_HEAD = do_GET

    def answer(self, status, data, cut_after=None):
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        if self.command != "GET":
            return
        with suppress(ConnectionError):
            if (first := self.server.stall_after) and "/resolve/" in self.path:
                self.wfile.write(data[:first])
                self.server.go_on.wait()
                data = data[first:]
            self.wfile.write(data[:cut_after])

    def log_message(self, *args):
        pass


@pytest.fixture
def models_dir(tmp_path, monkeypatch):
    """An empty models folder."""
    monkeypatch.setenv("DESKMATE_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture
def hub(models_dir, monkeypatch):
    with Hub() as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.go_on.set()
        server.shutdown()
