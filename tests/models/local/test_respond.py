"""A reply on its way through llama.cpp, with tiny random models. Most tests dictate the tokens that are chosen."""

from dataclasses import replace

import gguf
import numpy as np
import pytest

from deskmate_models import Call, Cut, Function, Request, Thought, Turn, Usage
from deskmate_models.catalogue import lookup
from deskmate_models.install import Installed
from deskmate_models.local.runtime import chat as chat_module
from deskmate_models.local.runtime.chat import Chat
from deskmate_models.local.runtime.sampling import Sampler, Sampling
from tests.models import tiny_models
from tests.models.tiny_models import BOS, CHATML, TURN_END, TURN_START

ASKED = Request((Turn("user", "Hi"),))
THINKS = CHATML + "{% if enable_thinking %}<think>{% endif %}"
ADD = Function("add", "Add.", {"type": "object", "properties": {"a": {"type": "integer"}}})


@pytest.fixture
def load(tmp_path):
    def make(entry=None, **options):
        return Chat(Installed("chat", "tiny", tiny_models.write(tmp_path / "tiny.gguf", **options), entry))

    return make


@pytest.fixture
def dictate(monkeypatch):
    """Runs a request in which the model writes these texts and tokens, and then ends its turn."""

    def run(chat, request, *script):
        tokens = iter([token for part in script for token in (part.encode() if isinstance(part, str) else [part])])
        monkeypatch.setattr(Sampler, "choose", lambda self, logits, greedy: next(tokens, TURN_END))
        pieces = [piece for piece in chat.respond(request) if not isinstance(piece, int | None)]
        thought = "".join(piece.text for piece in pieces if isinstance(piece, Thought))
        words = "".join(piece for piece in pieces if isinstance(piece, str))
        return thought, words, [piece for piece in pieces if isinstance(piece, Call | Cut)], pieces[-1]

    return run


@pytest.mark.parametrize(
    ("add_bos", "opening", "expected"),
    [(True, "", [BOS]), (True, "{{ bos_token }}", [BOS]), (False, "{{ bos_token }}", [BOS]), (False, "", [])],
)
def test_a_prompt_opens_with_one_bos_where_the_model_wants_it(load, add_bos, opening, expected):
    chat = load(add_bos=add_bos, template=opening + CHATML)
    assert chat.tokens(ASKED)[: len(expected) + 1] == [*expected, TURN_START]


@pytest.mark.parametrize(("limit", "words", "cut"), [(3, "里", True), (4, "里a", True), (5, "里ab", False)])
def test_a_reply_is_cut_only_if_there_was_more_to_say(load, dictate, limit, words, cut):
    chat, request = load(), replace(ASKED, max_tokens=limit)
    assert dictate(chat, request, "里ab") == ("", words, [Cut()] * cut, Usage(chat.render(request).tokens, limit))


def test_a_reply_is_cut_where_the_context_ends(load, dictate):
    chat = load(trained_length=64)
    _, words, ending, _ = dictate(chat, ASKED, "a" * 100)
    assert len(words) == chat.context_size() - chat.render(ASKED).tokens and ending == [Cut()]


def test_reasoning_is_off_on_a_cpu_until_it_is_asked_for(load):
    chat = load(template=THINKS)
    asked = [
        {"reasoning": None},
        {"reasoning": True},
        {"reasoning": True, "prefill": "A"},
        {"reasoning": True, "schema": {}},
    ]
    assert ["<think>" in chat.render(replace(ASKED, **options)).text for options in asked] == [
        False,
        True,
        False,
        False,
    ]


def test_reasoning_is_shown_apart_and_leaves_the_reply_its_tokens(load, dictate):
    request = replace(ASKED, max_tokens=12, reasoning=True)
    assert dictate(load(template=THINKS), request, "Let me think it through.</think>\n\nYes.")[:3] == (
        "Let me think it through.",
        "Yes.",
        [],
    )


def test_endless_reasoning_is_closed_so_that_a_reply_comes(load, dictate, monkeypatch):
    monkeypatch.setattr(chat_module, "REASONING_TOKENS", 4)
    assert dictate(load(template=THINKS), replace(ASKED, reasoning=True), "HmmmYes.")[:2] == ("Hmmm", "Yes.")


def test_a_model_with_tools_is_made_to_pick_one(load, dictate):
    _, words, (call,), _ = dictate(load(), replace(ASKED, functions=(ADD,)), 'add", "arguments": {"a": 1}}</tool_call>')
    assert (words, call.name, call.arguments) == ("", "add", {"a": 1})


def test_a_model_that_reasons_decides_for_itself_and_no_stray_control_token_is_shown(load, dictate):
    script = "Hm.</think>One moment.", TURN_START, '<tool_call>{"name": "add", "arguments": {"a": 1}}</tool_call>'
    chat, request = load(template=THINKS), replace(ASKED, functions=(ADD,), reasoning=True)
    _, words, (call,), _ = dictate(chat, request, *script)
    assert (words, call.name, dict(call.opaque)) == ("One moment.", "add", {"reasoning_content": "Hm."})
    assert dictate(chat, replace(request, may_call=False), *script)[1:3] == ("One moment.", [])


def test_a_model_that_picks_no_tool_is_asked_again_without_any(load, dictate):
    chat, request = load(), replace(ASKED, functions=(ADD,))
    _, words, calls, usage = dictate(chat, request, 'chat"}', TURN_END, "Hello.")
    assert (words, calls, usage.prompt) == ("Hello.", [], chat.render(ASKED).text)
    assert usage.prompt_tokens > chat.render(request).tokens + chat.render(ASKED).tokens
    own = replace(request, functions=(replace(ADD, name="chat"),))
    assert [call.name for call in dictate(chat, own, '<tool_call>{"name": "chat"}')[2]] == ["chat"]


def test_a_model_that_picks_what_it_has_done_answers(load, dictate):
    made = (Call("add", {"a": 1}, "id"),)
    request = Request((*ASKED.turns, Turn("assistant", "", made), Turn("tool", "1", made)), functions=(ADD,))
    assert dictate(load(), request, 'add", "arguments": {"a": 1}}', TURN_END, "One.")[1:3] == ("One.", [])


def test_a_model_that_only_calls_where_it_may_not_still_answers(load, dictate):
    request = replace(ASKED, functions=(ADD,), may_call=False)
    assert dictate(load(), request, '<tool_call>{"name": "add"}', TURN_END, "One.")[1:3] == ("One.", [])


@pytest.mark.parametrize(("failed", "reminder"), [(False, "A sum is left: add"), (True, "Call add again")])
def test_after_a_result_the_model_is_reminded_of_what_may_follow(load, dictate, failed, reminder):
    made = (Call("add", {"a": 1}, "id"),)
    turns = *ASKED.turns, Turn("assistant", "", made), Turn("tool", "1", made, failed)
    request = Request(turns, functions=(replace(ADD, follows="A sum is left"),))
    assert reminder in dictate(load(), request, 'add", "arguments": {"a": 2}}')[3].prompt


def test_sampling_is_the_catalogues_or_else_the_files(load, monkeypatch):
    assert load()._sampling.penalty_repeat > 1
    write = gguf.GGUFWriter.add_context_length

    def publish(writer, length):
        write(writer, length)
        writer.add_sampling_temp(0.25)
        writer.add_sampling_top_k(7)

    monkeypatch.setattr(gguf.GGUFWriter, "add_context_length", publish)
    assert load()._sampling == Sampling(temp=0.25, top_k=7)
    assert load(lookup("SmolLM3-3B"))._sampling == Sampling(temp=0.6, top_p=0.95)


@pytest.mark.parametrize(
    ("sampling", "expected"),
    [
        (Sampling(temp=0, penalty_repeat=9), {0}),
        (Sampling(temp=1, top_k=2), {0, 1}),
        (Sampling(temp=1, top_p=0.8), {0, 1, 2}),
        (Sampling(temp=1, top_k=1, penalty_repeat=9), {0, 1, 2, 3}),
    ],
)
def test_the_sampler_keeps_to_its_settings(load, sampling, expected):
    logits = np.zeros(tiny_models.VOCABULARY_SIZE, np.float32)
    logits[:4] = 30, 29.9, 29.8, 29
    sampler = Sampler(load()._vocabulary, sampling)
    assert {sampler.choose(logits.copy()) for _ in range(200)} == expected
    sampler.close()
