import ast
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest

from deskmate.errors import DeskmateError
from deskmate.library import readers
from deskmate.library.readers import Reader, fetch, limits
from tests.core.samples import pdf, text_of, words

VIDEO = "https://youtu.be/abcdefghijk?t=5"


@pytest.fixture
def site(monkeypatch):
    """The pages of a local server, by path. Every request goes to it, whichever host was named."""
    pages = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = pages.get(self.path, (404, {}, b""))
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        send = fetch._Session.send

        def send_here(session, request, **options):
            request.url = f"http://127.0.0.1:{server.server_port}{urlsplit(request.url).path}"
            return send(session, request, **{**options, "proxies": {}})

        monkeypatch.setattr(fetch._Session, "send", send_here)
        monkeypatch.setenv("no_proxy", "*")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield pages
        server.shutdown()


def read(url):
    return list(Reader().read(url))


def test_a_page_is_followed_and_read_in_the_encoding_that_the_site_names(site):
    site["/old"] = (302, {"Location": "/new.php"}, b"")
    site["/new.php"] = (200, {"Content-Type": "text/html; charset=gb2312"}, "<nav>页</nav><p>合同书</p>".encode("gbk"))
    assert text_of(read("http://site.test/old")) == "合同书"


def test_an_address_may_hold_a_document(site):
    site["/get"] = (200, {"Content-Type": "application/pdf"}, pdf(words(50, 700, "Rent is due.")))
    assert [(section.page, section.text) for section in read("http://site.test/get")] == [(1, "Rent is due.")]


@pytest.mark.parametrize(("path", "cause"), [("gone", "404"), ("loop", "redirects without end"), ("big", "limit of")])
def test_a_bad_address_names_its_cause(site, monkeypatch, path, cause):
    monkeypatch.setattr(limits, "DOWNLOAD_BYTES", 100)
    site.update({"/loop": (302, {"Location": "/loop"}, b""), "/big": (200, {}, b"a" * 101)})
    with pytest.raises(DeskmateError, match=cause):
        read(f"http://site.test/{path}")


def serve_video(site, tracks):
    player = {
        "playabilityStatus": {"status": "OK"},
        "captions": {"playerCaptionsTracklistRenderer": {"captionTracks": tracks}},
    }
    site["/watch"] = (200, {}, b'"INNERTUBE_API_KEY": "key"')
    site["/youtubei/v1/player"] = (200, {}, json.dumps(player).encode())


def test_a_transcript_comes_in_the_spoken_language_with_its_times(site):
    def track(path, language, kind=""):
        name = {"runs": [{"text": language}]}
        return {"baseUrl": f"http://site.test/{path}", "name": name, "languageCode": language, "kind": kind}

    serve_video(site, [track("translated", "de"), track("automatic", "en", "asr"), track("written", "en")])
    site["/written"] = (200, {}, b'<t><text start="1" dur="2">We sail.</text><text start="75" dur="2">Land!</text></t>')
    assert [(section.place, section.text) for section in read(VIDEO)] == [("0:01", "We sail."), ("1:15", "Land!")]


def test_a_video_without_a_transcript_says_so(site):
    serve_video(site, [])
    with pytest.raises(DeskmateError, match="no transcript"):
        read(VIDEO)


def test_only_one_module_can_reach_the_network():
    def imports(path):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from [node.module] if isinstance(node, ast.ImportFrom) else (name.name for name in node.names)

    network = {"requests", "urllib.request", "urllib3", "http.client", "socket", "youtube_transcript_api"}
    modules = Path(readers.__file__).parent.rglob("*.py")
    assert [path.name for path in modules if network & set(imports(path))] == ["fetch.py"]
