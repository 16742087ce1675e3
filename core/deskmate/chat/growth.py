"""Replays a conversation under each preset, to show what its prompts would cost.

Prompts are assembled and counted as real ones are. Nothing is generated or stored, so two things are stood in for:
the summary holds the user's own sentences in place of the model's notes, and `WordRecall` can take recall's place.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from deskmate.chat.layout import Layout, assemble, wording
from deskmate.chat.prompt import HISTORY
from deskmate.errors import DeskmateError
from deskmate.memory.presets import Preset
from deskmate.memory.summary import cover, due
from deskmate.records import Block, Message, Scene, Summary
from deskmate.text import key_terms, shorten
from deskmate_models import ChatModel

MAX_TURNS = 100  # bounds the time that a replay takes
RECALLED, RECALLED_LENGTH, RECALL_PRIORITY = 4, 400, 55


@dataclass
class WordRecall:
    """Offers the earlier messages of this conversation that share most words with the new one.

    Real recall would load the embedder, update its index, and find messages that were not written yet.
    """

    _words: dict[str, set[str]] = field(default_factory=dict)

    def offer(self, scene: Scene) -> Iterator[Block]:
        words = self._terms(scene.message)
        shared = {message: len(words & self._terms(message)) for message in scene.history}
        for message in sorted(filter(shared.get, shared), key=lambda message: -shared[message])[:RECALLED]:
            kind = "message" if message.role == "user" else "reply"
            text = shorten(message.content, RECALLED_LENGTH)
            yield Block(kind, text, (message.ref,), RECALL_PRIORITY, f"{message.time:%d %b %Y}")

    def _terms(self, message: Message) -> set[str]:
        if message.content not in self._words:
            self._words[message.content] = set(key_terms(message.content))
        return self._words[message.content]


def replay(
    model: ChatModel, messages: Sequence[Message], presets: Mapping[str, Preset], memory_tokens: int, reply_tokens: int
) -> dict[str, list[int]]:
    """For each preset, the prompt tokens of each of the user's first messages, if upkeep keeps up."""
    places = [place for place, message in enumerate(messages) if message.role == "user"][:MAX_TURNS]
    if not places:
        raise DeskmateError("The conversation has no messages of yours to replay.")
    costs = model.count([message.content for message in messages[: places[-1]]])
    instructions = wording(messages[0].content)["instructions"]
    summaries = {preset.unsummarised: Summary() for preset in presets.values()}
    growth: dict[str, list[int]] = {name: [] for name in presets}
    for place in places:
        message, recent = messages[place], slice(max(place - HISTORY, 0), place)
        for keep, summary in summaries.items():
            if keep is not None:
                summaries[keep] = _caught_up(model, summary, messages[:place], costs[:place], keep)
        for name, preset in presets.items():
            scene = Scene(message, tuple(messages[recent]), summaries[preset.unsummarised], tuple(costs[recent]))
            blocks = [block for part in preset.parts for block in part.offer(scene) if _existed(block, message)]
            layout = Layout(instructions, message.content)
            try:
                tokens = assemble(model, layout, blocks, memory_tokens, reply_tokens)[1].prompt_tokens
            except DeskmateError:
                # An imported message can be too long for this model: show what it alone would take.
                tokens = model.render(layout.request([])).tokens
            growth[name].append(tokens)
    return growth


def _caught_up(
    model: ChatModel, summary: Summary, messages: Sequence[Message], costs: Sequence[int], keep: int
) -> Summary:
    start = sum(message.id <= summary.through for message in messages)
    count = due(messages[start:], costs[start:], keep)
    return cover(model, summary, messages[max(start - 1, 0) : start + count]) if count else summary


def _existed(block: Block, message: Message) -> bool:
    """Parts that read the store, such as facts, also know what was said later."""
    return all(source.id < message.id for source in block.sources if source.kind == "message")
