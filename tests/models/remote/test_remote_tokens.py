import base64
import hashlib
import socket

import pytest
from tiktoken_ext import openai_public

from deskmate_models import Request, Turn
from deskmate_models.remote import RemoteChat, RemoteError, Server, fetch_table, tokens
from tests.standin import Answer, StandIn

VOCABULARY = [bytes([byte]) for byte in range(256)] + [b"he", b"ll", b"hell", b"hello"]
TABLE = b"".join(b"%s %d\n" % (base64.b64encode(token), rank) for rank, token in enumerate(VOCABULARY))


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setenv("DESKMATE_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr(tokens, "TABLE_SHA256", hashlib.sha256(TABLE).hexdigest())
    with StandIn() as standin:
        monkeypatch.setenv("DESKMATE_TIKTOKEN_URL", standin.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        standin.fail(Answer(200, TABLE))
        yield standin


def render(text):
    return RemoteChat(Server("localhost", "any"), "", print).render(Request((Turn("user", text),)))


def test_without_the_table_counting_estimates_and_stays_off_the_network(host, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    assert render("hello hello").estimated
    assert tokens.count(["", "I live in Leeds.", "我住在上海。", "2025", "internationalisation"]) == [0, 5, 8, 4, 4]


def test_the_table_is_fetched_once_and_then_counts(host):
    fetch_table()
    fetch_table()
    assert len(host.requests) == 1
    assert tokens.count(["hello hello", "你", "<|endoftext|>", " " * 1_500_000]) == [3, 3, 13, 1_500_000]
    assert not render("hello").estimated


def test_a_damaged_table_is_passed_over_and_fetched_again(host):
    fetch_table()
    tokens.table_path().write_bytes(TABLE[:-9])
    assert render("hello").estimated
    fetch_table()
    assert not render("hello").estimated


@pytest.mark.parametrize("failure", ["silent", Answer(404), Answer(200, b"<html>Sign in</html>")])
def test_a_failed_fetch_leaves_nothing(host, monkeypatch, failure):
    monkeypatch.setattr(tokens, "SILENCE_SECONDS", 0.2)
    host.fail(failure)
    with pytest.raises(RemoteError, match="estimates"):
        fetch_table()
    assert not tokens.table_path().parent.exists()


def test_the_encoding_is_tiktokens_own(monkeypatch):
    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", lambda url, expected_hash: (url, expected_hash))
    encoding = openai_public.o200k_base()
    assert encoding["mergeable_ranks"] == (tokens.TABLE_URL, tokens.TABLE_SHA256)
    assert encoding["pat_str"] == tokens.PATTERN
