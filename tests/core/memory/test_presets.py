import re
import sys
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate import Block, DeskmateError
from deskmate.chat.layout import Layout, assemble
from deskmate.memory.claims import Claim, Mention
from deskmate.records import Draft, Note, Ref, Summary
from deskmate.text import fold
from tests.helpers import say
from tests.scripted import ScriptedChat

TURNS = ["one apple", "re one", "two pears", "re two", "three plums", "re three", "four figs", "re four"]
SUMMARY, RECALLED, FACT = "Fruit was counted.", "The zebra sleeps standing.", "Zed owns a zebra."


@pytest.fixture
def story(app, space):
    """Four turns, of which a summary covers two, and another conversation that holds a fact."""
    app.settings.change(window_turns=1, recent_tokens=12)
    store, conversation = app._store, space.conversations.open("story")
    messages = store.messages.add(conversation, [Draft(("user", "assistant")[i % 2], t) for i, t in enumerate(TURNS)])
    store.summaries.put(conversation.id, Summary(notes=(Note(SUMMARY, 1),), through=messages[3].id))
    _, told = store.messages.add(
        space.conversations.open("other"), [Draft("user", RECALLED), Draft("user", "Zed has one.")]
    )
    space.facts.learning.record(
        told, [Claim(Mention("Zed"), "owns a", "zebra", told.content, "have", object=Mention("zebra"))]
    )
    return conversation


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("default", [*TURNS[4:], SUMMARY, RECALLED, FACT]),
        ("buffer", TURNS),
        ("window", TURNS[6:]),
        ("token-buffer", TURNS[2:]),
        ("summary-buffer", [*TURNS[4:], SUMMARY]),
        ("vector", [RECALLED]),
        ("entity", [FACT]),
        ("graph", [FACT]),
        ("none", []),
        (" Window , VECTOR,token_buffer", [*TURNS[2:], RECALLED]),
    ],
)
def test_what_each_preset_gives(space, story, preset, expected):
    receipt = say(space, "Which zebra sleeps?", "story", memory=preset).receipt
    assert sorted(block.text for block in receipt.given) == sorted(expected)
    assert {text: receipt.prompt.count(text) for text in expected} == dict.fromkeys(expected, 1)
    assert not [text for text in (*TURNS, SUMMARY, RECALLED, FACT) if text in receipt.prompt and text not in expected]


@pytest.mark.parametrize(("preset", "turns"), [("summary", []), ("window-summary", TURNS[6:])])
def test_a_summary_that_is_kept_up_to_date_replaces_the_turns(app, space, story, preset, turns):
    space.chats.set_memory(story, preset)
    app.upkeep.finish()
    given = say(space, "Which zebra sleeps?", "story").receipt.given
    assert sorted(block.text for block in given if block.is_turn) == sorted(turns)
    assert [block.kind for block in given if not block.is_turn] == ["summary"]


def test_a_turn_that_the_summary_lacks_stays_in_the_prompt(space, story):
    assert "three plums" in say(space, "Go on", "story", memory="summary").receipt.prompt


def test_an_unknown_preset_lists_the_known_ones(space):
    with pytest.raises(DeskmateError, match=r"'bufer'.*buffer, window, token-buffer"):
        say(space, "Hi", memory="bufer")


def test_the_example_plug_in(space, story, tmp_path, monkeypatch):
    example = Path(__file__).parents[3] / "docs/examples/clock_memory"
    points = tomllib.loads((example / "pyproject.toml").read_text())["project"]["entry-points"]["deskmate.memory"]
    info = tmp_path / "clock_memory-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: clock-memory\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[deskmate.memory]\n" + "".join(f"{k} = {v}\n" for k, v in points.items()))
    monkeypatch.setattr(sys, "path", [str(tmp_path), str(example), *sys.path])
    last = space.conversations.messages(story)[-1]
    (block,) = say(space, "Hi", "story", memory="clock").receipt.given
    assert (block.text, block.sources) == ("Days since we last spoke: 0", (last.ref,))


def test_a_long_paste_does_not_shut_out_earlier_turns(space):
    say(space, "My code word is quince.", "a", memory="buffer")
    say(space, "word " * 3000, "a")
    assert "quince" in say(space, "And?", "a").receipt.prompt


words = st.lists(st.sampled_from(["a", "bb", "中文", "\n", "<user>"]), min_size=1, max_size=40).map(" ".join)
offers = st.tuples(
    words.filter(str.strip), st.sampled_from(["standing", "user", "assistant", "note"]), st.integers(0, 99)
)


@given(st.lists(offers, max_size=25), words, st.integers(1, 300), st.integers(1, 500), st.integers(200, 600))
def test_the_budget_is_never_exceeded_and_no_note_stands_twice(offered, message, memory, reply, context):
    model = ScriptedChat()
    model.context_size = context
    blocks = [
        Block("x", text, (Ref("message", i),), rank, place=place) for i, (text, place, rank) in enumerate(offered)
    ]
    layout = Layout("Be brief.", message)
    bare = assemble(model, layout, [], memory, reply)[1].prompt_tokens
    request, receipt = assemble(model, layout, blocks, memory, reply)
    assert model.render(request).tokens == receipt.prompt_tokens <= receipt.budget <= bare + memory
    assert receipt.prompt_tokens + request.max_tokens <= context
    notes = [fold(block.text) for block in receipt.given if not block.is_turn]
    assert len(notes) == len(set(notes))
    assert [turn.role for turn in request.turns[1:]] == ["user", "assistant"] * (len(request.turns) // 2 - 1) + ["user"]


def test_turns_leave_in_batches_when_upkeep_falls_behind(space):
    prompts = [say(space, f"Turn {n}: " + "word " * 40, "long").receipt.prompt for n in range(60)]
    starts = [re.search(r"<user> (Turn \d+)", prompt)[1] for prompt in prompts[1:]]
    assert 1 < len(set(starts)) <= 6
    assert all(f"Turn {n}:" in prompt for n, prompt in enumerate(prompts[1:]))
