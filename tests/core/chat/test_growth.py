import json
from datetime import datetime
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from deskmate.chat.growth import MAX_TURNS, WordRecall, growth_chart, replay
from deskmate.cli.memory import growth
from deskmate.cli.shell import Shell
from deskmate.errors import DeskmateError
from deskmate.memory.presets import Preset, presets
from deskmate.records import Block, Message, Ref
from deskmate.settings import Settings
from tests.helpers import say

SETTINGS = Settings()
SVG = "{http://www.w3.org/2000/svg}"


def replayed(models, messages, name, preset=None):
    nothing = SimpleNamespace(offer=lambda scene: [])
    chosen = {name: preset or presets(SETTINGS, WordRecall(), nothing, nothing)[name]}
    return replay(models.talker, messages, chosen, SETTINGS.memory_tokens, SETTINGS.reply_tokens)[name]


def said(*texts):
    return [Message(n, 1, "user", text, datetime(2025, 3, 1), None, None) for n, text in enumerate(texts, 1)]


@pytest.mark.parametrize("name", ["buffer", "window", "token-buffer", "summary", "summary-buffer", "window-summary"])
def test_the_replay_counts_what_the_real_prompts_held_and_generates_nothing(app, space, models, name):
    models.talker.reply = "word " * 150
    real = []
    for turn in range(14):
        real.append(say(space, f"I paid Sam {turn} pounds.", "talk", memory=name).receipt.prompt_tokens)
        app.upkeep.finish()
    models.talker.requests.clear()
    assert replayed(models, space.conversations.messages(space.conversations.get("talk")), name) == real
    assert models.talker.requests == []


def test_recall_adds_only_earlier_messages_that_match(models):
    messages = said("My cat is grey.", "Trains are slow.", "Feed the cat.")
    bare, recalled = (replayed(models, messages, name) for name in ("none", "vector"))
    assert recalled[:2] == bare[:2]
    assert recalled[2] > bare[2] + 4


def test_a_fact_counts_only_after_it_was_said(models):
    facts = SimpleNamespace(offer=lambda scene: [Block("fact", "I live in Oslo.", (Ref("message", 2),))])
    first, second, third = replayed(models, said("One.", "Two.", "Three."), "entity", Preset((facts,)))
    assert first == second < third


def test_a_message_too_long_for_the_model_shows_its_own_size(models):
    short, long = replayed(models, said("word", "word " * 5000), "buffer")
    assert long == short + 4999


def test_long_conversations_are_cut_and_empty_ones_refused(models):
    assert len(replayed(models, said(*["Yes."] * 150), "none")) == MAX_TURNS
    with pytest.raises(DeskmateError, match="no messages"):
        replayed(models, [], "none")


def test_the_chart_has_a_named_line_for_each_preset():
    chart = ElementTree.fromstring(growth_chart({"window": [40, 60, 60], "buffer": [40, 60, 80]}))
    assert [text.text for text in chart.iter(f"{SVG}text")][1:3] == ["buffer", "window"]
    assert [path.get("d").count("L") for path in chart.iter(f"{SVG}path")] == [2, 2]
    assert "<circle" in growth_chart({"buffer": [40]})


def test_the_command_prints_the_numbers_and_draws_them(tmp_path):
    shell = Shell()
    shell.space = SimpleNamespace(conversations=SimpleNamespace(get=str), growth=lambda talk: {"buffer": [40, 60]})
    run = CliRunner().invoke(growth, ["talk", "--json", "--plot", str(tmp_path / "plot.svg")], obj=shell)
    assert json.loads(run.stdout) == {"preset": "buffer", "tokens": [40, 60]}
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag == f"{SVG}svg"
    assert "must end in .svg" in CliRunner().invoke(growth, ["talk", "--plot", "plot.png"], obj=shell).stderr
