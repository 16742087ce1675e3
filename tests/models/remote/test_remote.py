import math
import subprocess
import sys
from itertools import pairwise
from threading import Event, Timer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate_models import ModelError, Request, Stopped, Thought, Turn, Usage
from deskmate_models.remote import RemoteChat, RemoteError, Server, pieces, presets
from deskmate_models.remote import chat as chat_module
from tests.standin import Answer, StandIn, error, unused_port

KEY = "sk-test-0123456789abcdef"
HELLO = Request((Turn("system", "Be brief."), Turn("user", "你好")))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(chat_module, "PAUSES", (0.0, 0.0))
    with StandIn("One two three four.") as standin:
        yield standin


def connect(server, key=KEY, on_send=lambda url, body: None, **options):
    return RemoteChat(Server(server.url, "stand-in", **options), key, on_send)


def failure(chat):
    """The text that came, and the error after it."""
    text = ""
    with pytest.raises(RemoteError) as caught:
        for piece in chat.stream(HELLO):
            text += piece
    return text, caught.value


def test_a_reply_is_one_request_and_what_is_told_is_what_is_sent(server):
    told = []
    server.usage, server.key = (12, 5), KEY
    chat = connect(server, on_send=lambda *sent: told.append(sent))
    assert list(chat.respond(HELLO)) == ["One", " two", " three", " four.", Usage(12, 5)]
    assert server.requests == [chat.body(HELLO)]
    assert told == [(f"{server.url}/chat/completions", chat.body(HELLO))]


def test_nothing_is_sent_if_the_listener_refuses(server):
    def refuse(url, body):
        raise PermissionError

    chat = connect(server, on_send=refuse)
    for call in (chat.models, chat.check, lambda: chat.weigh(HELLO, ["yes"]), lambda: list(chat.respond(HELLO))):
        with pytest.raises(PermissionError):
            call()
    assert server.requests == []


def test_counting_rendering_and_reading_ahead_send_nothing(server):
    chat = connect(server)
    chat.read_ahead(HELLO)
    assert chat.render(HELLO).text == "[system]\nBe brief.\n\n[user]\n你好"
    assert chat.render(HELLO).tokens > sum(chat.count(["Be brief.", "你好"]))
    assert server.requests == []


def test_importing_loads_no_client():
    code = "import sys, deskmate_models.remote; print({'openai', 'httpx2', 'tiktoken'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"


def test_the_environment_and_this_computer_stay_out_of_the_headers(server, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: secret\nAuthorization: secret")
    with StandIn() as other:
        for name in ("OPENAI_BASE_URL", "http_proxy"):
            monkeypatch.setenv(name, other.url)
        monkeypatch.setenv("no_proxy", "")
        connect(server, key="").check()
    assert set(server.headers[0]) == {"host", "accept", "user-agent", "content-type", "content-length"}
    assert other.requests == []


def test_a_redirect_is_not_followed(server):
    with StandIn() as other:
        server.fail(Answer(307, headers={"Location": f"{other.url}/chat/completions"}))
        assert failure(connect(server))[1].kind == "redirect"
    assert other.requests == []


@pytest.mark.parametrize("field", ["reasoning_content", "reasoning"])
def test_reasoning_comes_apart(server, field):
    server.reply, server.reasoning, server.reasoning_field = "Yes.", "Hm, well", field
    assert list(connect(server).respond(HELLO)) == [Thought("Hm,"), Thought(" well"), "Yes."]
    assert list(connect(server).stream(HELLO)) == ["Yes."]


def cut(text, places):
    edges = [0, *sorted(places), len(text)]
    return [text[start:end] for start, end in pairwise(edges) if text[start:end]]


@pytest.mark.parametrize(
    ("text", "thought", "reply"),
    [
        ("\n<think>a < b</think>\n\nSo <think> is a tag.", "a < b", "So <think> is a tag."),
        ("<thing> first", "", "<thing> first"),
        ("<think>never ends </th", "never ends </th", ""),
        ("<th", "", "<th"),
    ],
)
@given(places=st.sets(st.integers(0, 40)))
def test_a_leading_think_block_is_reasoning_however_it_is_cut(text, thought, reply, places):
    read = list(pieces.told_apart(cut(text, places)))
    assert "".join(piece.text for piece in read if isinstance(piece, Thought)) == thought
    assert "".join(piece for piece in read if isinstance(piece, str)) == reply


@given(places=st.sets(st.integers(0, 30)), echo=st.sampled_from(["", "The user"]))
def test_prefill_and_stop_texts_hold_whatever_the_server_does(places, echo):
    read = pieces.told_apart(pieces.after("The user", cut(f"{echo} is ENough.END more", places)), ["END"])
    assert "".join(read) == " is ENough."


STORY = "Once there was a keeper who lived in a lighthouse on the north"


@pytest.mark.parametrize(
    ("prefill", "written", "rest"),
    [
        (STORY, f"{STORY}ern coast.", "ern coast."),
        (STORY, f"\n{pieces.last_words(STORY)} coast.", " coast."),
        (STORY, "on the north coast.", " coast."),
        (STORY, " coast.", " coast."),
        (STORY, " keeper", " keeper"),
        (STORY, STORY, ""),
        ("It costs about", "ten dollars.", " ten dollars."),
        ("The sum is 100", "0 in all.", "0 in all."),
        ("if ready:\n", "if ready:\n    go()", "    go()"),
        ("The end.\n\n", "The end. Or not.", "Or not."),
        ("从前有一位守塔人住在北方", "住在北方的海边。", "的海边。"),
    ],
)
@given(places=st.sets(st.integers(0, 80)))
def test_what_a_model_repeats_when_asked_to_go_on_is_dropped(prefill, written, rest, places):
    assert "".join(pieces.without_repeat(prefill, cut(written, places))) == rest


def test_a_server_that_does_not_stream(server):
    choice = {"message": {"content": "<think>Hm</think>Whole."}, "finish_reason": "stop"}
    server.fail(Answer(200, {"choices": [choice], "usage": {"prompt_tokens": 3, "completion_tokens": 2}}))
    assert list(connect(server).respond(HELLO)) == [Thought("Hm"), "Whole.", Usage(3, 2)]


@pytest.mark.parametrize(
    ("kind", "words", "attempts"),
    [
        ("key", "did not accept the API key", 1),
        ("quota", "is used up", 1),
        ("rate_limit", "rate limit", 3),
        ("model", "no model named stand-in", 1),
        ("too_long", "too long", 1),
        ("busy", "overloaded", 3),
    ],
)
def test_each_refusal_has_its_message_and_only_what_can_pass_is_retried(server, kind, words, attempts):
    told = []
    server.fail(kind)
    _, raised = failure(connect(server, on_send=lambda url, body: told.append(body)))
    assert raised.kind == kind and words in str(raised)
    assert len(told) == len(server.requests) == attempts


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (error(402, "Insufficient Balance"), "quota"),
        (error(400, "Access denied, make sure your account is in good standing.", "Arrearage"), "quota"),
        (error(429, "Allocated quota exceeded, please increase your limit.", "insufficient_quota"), "rate_limit"),
        (error(402, "Too much at once.", "in_flight_budget_exhausted"), "rate_limit"),
        (error(400, "Range of input length should be [1, 30720]"), "too_long"),
        (error(500, "the request exceeds the available context size"), "too_long"),
        (error(400, "Your credit balance is too low to access the API."), "quota"),
        (error(400, "The input token count (9) exceeds the maximum number of tokens allowed (8)."), "too_long"),
        (error(404, "model: claude-0", "not_found_error"), "model"),
        (error(400, "Model Not Exist"), "model"),
        (error(400, "x/y is not a valid model ID"), "model"),
        (error(404, "There is no such resource.", "DeploymentNotFound"), "model"),
        (Answer(404, {"error": "model 'x' not found"}), "model"),
        (Answer(404, b"<html>Not here</html>"), "address"),
        (Answer(200, b"<html>Sign in</html>", {"Content-Type": "text/html"}), "address"),
        (Answer(200, b"data: {broken\n\n", {"Content-Type": "text/event-stream"}), "address"),
        (Answer(200, {"choices": "none"}), "cut"),
        (error(403, "Your input was flagged."), "refusal"),
    ],
)
def test_other_servers_words(server, answer, kind):
    server.fail(answer)
    assert failure(connect(server))[1].kind == kind


def test_a_rate_limit_that_passes(server):
    server.fail("rate_limit", times=1)
    assert "".join(connect(server).stream(HELLO)) == "One two three four."
    assert len(server.requests) == 2


def test_a_long_wait_is_left_to_the_user(server):
    server.fail(error(429, "Slow down.", retry_after="600"))
    assert failure(connect(server))[1].retry_after == 600
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("how", "kind"),
    [("stalled", "stalled"), ("idling", "stalled"), ("midstream", "midstream"), ("cut", "cut"), ("dropped", "cut")],
)
def test_a_broken_stream_gives_its_text_first_and_is_not_retried(server, how, kind):
    server.fail(how)
    text, raised = failure(connect(server, timeout=2 if kind == "stalled" else 60))
    assert (text, raised.kind, len(server.requests)) == ("One two", kind, 1)


def test_a_rate_limit_after_text_is_not_retried(server):
    events = b'data: {"choices": [{"delta": {"content": "One"}}]}\n\ndata: {"error": {"code": 429}}\n\n'
    server.fail(Answer(200, events, {"Content-Type": "text/event-stream"}))
    text, raised = failure(connect(server))
    assert (text, raised.kind, len(server.requests)) == ("One", "rate_limit", 1)


@pytest.mark.parametrize(("ending", "kind"), [("length", "no_room"), ("content_filter", "filtered")])
def test_an_ending_without_a_reply_is_explained(server, ending, kind):
    server.reply, server.reasoning, server.finish_reason = "", "Let me think", ending
    assert failure(connect(server))[1].kind == kind


def test_a_refused_connection():
    _, raised = failure(RemoteChat(Server(f"127.0.0.1:{unused_port()}", "any"), KEY, lambda url, body: None))
    assert "Could not connect" in str(raised) and "refused" in str(raised)


@pytest.mark.parametrize("status", [400, 401, 500])
def test_an_echoed_key_is_not_repeated(server, status):
    server.fail(error(status, f"Bad header 'Bearer {KEY}', or {KEY[:14]}..."))
    assert KEY[6:14] not in str(failure(connect(server))[1])


@pytest.mark.parametrize(("key", "preset", "kind"), [("sk-密钥", "", "bad_key"), ("", "openai", "no_key")])
def test_a_key_that_cannot_work_sends_nothing(server, key, preset, kind):
    assert failure(connect(server, key, preset=preset))[1].kind == kind
    assert server.requests == []


@pytest.mark.parametrize("how", ["silent", "stalled"])
@pytest.mark.parametrize("closing", [False, True])
def test_stopping_a_stalled_reply_hangs_up(server, how, closing):
    stop = Event()
    chat = connect(server)
    server.fail(how)

    def stop_once_asked():
        if not server.requests:
            Timer(0.02, stop_once_asked).start()
        else:
            chat.close() if closing else stop.set()

    stop_once_asked()
    with pytest.raises(Stopped):
        list(chat.respond(HELLO, stop))
    assert server.hung_up.wait(30)


def test_lists_models(server):
    told = []
    server.models = ["b", "a"]
    assert connect(server, on_send=lambda *sent: told.append(sent)).models() == ["a", "b"]
    assert told == [(f"{server.url}/models", {})]


def test_weighs_by_first_tokens_or_else_by_what_was_written(server):
    server.reply = "Remark."
    assert connect(server).weigh(HELLO, ["fact", "remark"]) == [pieces.UNCHOSEN, 0]
    server.logprobs = {"rem": math.log(0.5), " Remark": math.log(0.2), "fact": math.log(0.1), "The": -6.0}
    weights = connect(server).weigh(HELLO, ["fact", "remark", "other"])
    assert weights == pytest.approx([math.log(0.1), math.log(0.7), -7.0])


def test_each_dialect_gets_its_own_fields(server):
    request = Request(HELLO.turns, 9, prefill="A", stop_texts=("\n",))
    bodies = {name: connect(server, preset=name).body(request) for name in ["", *presets()]}
    assert set(bodies[""]) == {"model", "messages", "max_tokens", "temperature", "stop", "stream", "stream_options"}
    assert bodies["openai"]["max_completion_tokens"] == 9 and "max_tokens" not in bodies["openai"]
    assert bodies["vllm"]["continue_final_message"] and bodies["ollama"]["reasoning_effort"] == "none"
    continuing = {
        name for name, body in bodies.items() if body["messages"][-1] == {"role": "assistant", "content": "A"}
    }
    assert continuing == {"ollama", "llama-server", "vllm"}


@pytest.mark.parametrize("preset", sorted(set(presets()) - {"lm-studio"}))
def test_temperature_and_reasoning_are_left_to_the_server_unless_asked_for(server, preset):
    chat = connect(server, preset=preset)
    left, off, on = (chat.body(Request(HELLO.turns, 9, None, reasoning)) for reasoning in (None, False, True))
    assert set(left) == {"model", "messages", chat.server.dialect.limit_field, "stream", "stream_options"}
    assert left != off != on != left


@pytest.mark.parametrize(
    ("typed", "url", "preset"),
    [
        (("localhost:8080", "m"), "http://localhost:8080/v1", ""),
        ((" HTTPS://API.OpenAI.com/v1/chat/completions/ ", "m"), "https://api.openai.com/v1", "openai"),
        (("https://mine.openai.azure.com/", "m"), "https://mine.openai.azure.com/openai/v1", "azure"),
        (("https://api.anthropic.com", "m"), "https://api.anthropic.com/v1", "anthropic"),
        (("", "m", "Gemini"), "https://generativelanguage.googleapis.com/v1beta/openai", "gemini"),
        (("", "m", "LM Studio"), "http://localhost:1234/v1", "lm-studio"),
    ],
)
def test_addresses_as_people_type_them(typed, url, preset):
    assert (Server(*typed).url, Server(*typed).preset) == (url, preset)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (("https://me:hunter2@example.org/v1", "m"), "no user name"),
        (("https://example.org/v1?key=hunter2", "m"), "no user name"),
        (("example.org", "m"), "http:// or https://"),
        (("http://example.org:hunter2", "m"), "not valid"),
        (("", "m", "azure"), "needs its server's address"),
        (("", "m", "other"), "no preset"),
        (("localhost", " "), "needs a name"),
        (("localhost", "m", "", 12), "context size"),
    ],
)
def test_a_server_that_cannot_be(typed, words):
    with pytest.raises(ModelError, match=words) as caught:
        Server(*typed)
    assert "hunter2" not in str(caught.value)
