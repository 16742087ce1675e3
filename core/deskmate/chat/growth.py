"""Replays a conversation under each preset, and draws what its prompts would cost.

Prompts are assembled and counted as real ones are. Nothing is generated or stored, so two things are stood in for:
the summary holds excerpts of the messages in place of the model's notes, and `WordRecall` can take recall's place.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from io import StringIO
from itertools import count, cycle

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
# Okabe and Ito's colours, which colour-blind readers can tell apart, and four more.
COLOURS = "#000000 #d55e00 #0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #7b3294 #8c510a #b8b000 #999999"
WIDTH, HEIGHT = 840, 520
LEGEND_OVERHANG = 80
MAX_TICKS = 8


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


def growth_chart(growth: Mapping[str, Sequence[int]]) -> str:
    return turn_chart(growth, "Prompt tokens under each memory preset", "Prompt tokens", bold="default")


def turn_chart(lines: Mapping[str, Sequence[float]], title: str, measure: str, bold: str) -> str:
    """An SVG. The legend runs from the line that ends highest to the one that ends lowest."""
    import leather

    for part in ("title", "legend", "axis_title", "tick"):
        setattr(leather.theme, f"{part}_font_family", "sans-serif")
    leather.theme.background_color, leather.theme.label_color = "#ffffff", "#555555"
    leather.theme.title_gap = leather.theme.legend_gap = 10
    chart = leather.Chart(title)
    turns, heights = ticks(max(map(len, lines.values()))), ticks(math.ceil(max(map(max, lines.values()))))
    chart.add_x_scale(0, turns[-1])
    chart.add_y_scale(0, heights[-1])
    chart.add_x_axis(turns, name="Turn")
    chart.add_y_axis(heights, name=measure)
    colours = dict(zip(lines, cycle(COLOURS.split())))
    for name in sorted(lines, key=lambda name: -lines[name][-1]):
        points = list(enumerate(lines[name], 1))
        if len(points) == 1:
            chart.add_dots(points, name=name, fill_color=colours[name])
        else:
            chart.add_line(points, name=name, stroke_color=colours[name], width=3 if name == bold else 1.5)
    svg = StringIO()
    chart.to_svg(svg, WIDTH, HEIGHT)
    # leather wraps its legend without allowing for the left margin, so the page and its background get more room.
    return svg.getvalue().replace(f' width="{WIDTH}"', f' width="{WIDTH + LEGEND_OVERHANG}"')


def ticks(highest: int) -> list[int]:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MAX_TICKS >= highest)
    return list(range(0, highest + step, step))
