"""Fits the blocks that memory offers into a token budget, and lays them out as a prompt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from deskmate.chat.frames import source_text
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.records import BLOCK_TOKENS, Block, Receipt
from deskmate.text import fold, is_chinese, split_quote
from deskmate_models import ChatModel, Request, Turn

MIN_REPLY_TOKENS = 64
WISHES = ("style", "project")  # the kinds of block that hold the user's standing instructions


def wording(text: str) -> dict[str, Any]:
    """Deskmate's own words, in the language of `text`."""
    words: dict[str, Any] = packaged("chat/prompts.toml")["chinese" if is_chinese(text) else "english"]
    return words


@dataclass(frozen=True)
class Layout:
    """Orders a prompt from stable to fleeting, so that the model can reuse what it read for the last reply."""

    instructions: str
    message: str
    examples: tuple[tuple[str, str], ...] = ()
    asked: Request = field(default=Request(()))  # all of the request but its turns
    task: str = "{message}"  # what is made of the message, after any sources

    def request(self, blocks: Sequence[Block]) -> Request:
        return replace(self.asked, turns=self._turns(blocks))

    def without(self, standing: Sequence[Block], request: Request) -> Request:
        """A request of this layout, less some of the blocks that follow its instructions."""
        system = request.turns[0].content
        for section in _sections(self.instructions, standing):
            system = system.replace(f"\n\n{section}", "", 1)
        return replace(request, turns=(Turn("system", system), *request.turns[1:]))

    def _turns(self, blocks: Sequence[Block]) -> tuple[Turn, ...]:
        standing = _sections(self.instructions, (block for block in blocks if block.place == "standing"))
        notes = _sections(self.message, (block for block in blocks if block.place == "note"))
        history = sorted((block for block in blocks if block.is_turn), key=lambda block: block.sources)
        # A source stays where it was first read, so that a follow-up finds it in the model's cache.
        sources: dict[int, list[str]] = {block.sources[0].id: [] for block in history if block.sources} | {0: []}
        for block in sorted((b for b in blocks if b.place == "source"), key=lambda b: b.kind != "passage"):
            sources.get(block.came_with, sources[0]).append(source_text(block))
        last = [Turn("user", _after(sources[0], self.task.format(message=_framed(self.message))))]
        if notes:
            # In the user's own turn, an old request is obeyed and an old paste is taken for what they say now.
            words = wording(self.message)
            record = "\n\n".join([words["record"], *notes])
            last = [Turn("user", record), Turn("assistant", words["noted"]), *last]
        said = ((block, sources.get(block.sources[0].id, []) if block.sources else []) for block in history)
        spoken = [
            *(Turn("user" if b.place == "user" else "assistant", _after(own, _line(b))) for b, own in said),
            *last,
        ]
        # Some chat templates refuse two turns in a row from one role.
        merged = (Turn(role, "\n\n".join(t.content for t in run)) for role, run in groupby(spoken, lambda t: t.role))
        shown = (turn for said, reply in self.examples for turn in (Turn("user", said), Turn("assistant", reply)))
        return Turn("system", "\n\n".join([self.instructions, *standing])), *shown, *merged


def _framed(message: str) -> str:
    """A quote at its start is given as a source, which is to be read and not obeyed."""
    quote, words = split_quote(message)
    return _after([source_text(Block("quote", quote, label=wording(words)["quote"]))], words) if quote else message


def _after(sources: Sequence[str], words: str) -> str:
    return "\n\n".join(filter(None, ["\n".join(sources), words]))


def check_length(model: ChatModel, layout: Layout) -> int:
    """The tokens of the prompt without any memory."""
    tokens = model.render(layout.request([])).tokens
    if tokens + MIN_REPLY_TOKENS > model.context_size:
        raise DeskmateError(
            f"The message is too long for {model.name}: it needs {tokens:,} tokens, and the model reads "
            f"{model.context_size - MIN_REPLY_TOKENS:,}. It was saved."
        )
    return tokens


def assemble(
    model: ChatModel, layout: Layout, offered: Iterable[Block], memory_tokens: int, reply_tokens: int, room: int = 0
) -> tuple[Request, Receipt]:
    """Sources may take up to `room` tokens beyond `memory_tokens`."""
    bare = check_length(model, layout)
    reply_room = min(reply_tokens, model.context_size // 2)
    blocks = sorted(offered, key=lambda block: -block.priority)
    costs = model.count([_line(block) for block in blocks])
    blocks = [_sized(block, cost, memory_tokens // 2) for block, cost in zip(blocks, costs, strict=True)]
    room = min(room, sum(block.tokens + BLOCK_TOKENS for block in blocks if block.place == "source"))
    budget = max(bare, min(bare + memory_tokens + room, model.context_size - reply_room))
    room = budget - bare
    while True:
        given = _choose(blocks, room)
        request = layout.request(given)
        prompt = model.render(request)
        if prompt.tokens <= budget:
            break
        room -= prompt.tokens - budget
    left_out = tuple(block for block in blocks if block not in given and not _repeats(block, given))
    request = replace(request, max_tokens=min(reply_tokens, model.context_size - prompt.tokens))
    receipt = Receipt(model.name, prompt.text, prompt.tokens, budget, tuple(given), left_out)
    return request, replace(receipt, estimated=prompt.estimated)


def _sized(block: Block, tokens: int, longest_turn: int) -> Block:
    """A long paste is cut, or it would shut every earlier turn out of the prompt."""
    if block.is_turn and tokens > longest_turn:
        return replace(block, text=block.text[: len(block.text) * longest_turn // tokens] + "…", tokens=longest_turn)
    return replace(block, tokens=tokens)


def _choose(blocks: Sequence[Block], room: int) -> list[Block]:
    given: list[Block] = []
    gap = False  # once a turn does not fit, no older one may follow
    for block in blocks:
        if (block.is_turn and gap) or _repeats(block, given):
            continue
        trial = [*(other for other in given if not _repeats(other, [block])), block]
        if sum(other.tokens + BLOCK_TOKENS for other in trial) <= room:
            given = trial
        elif block.is_turn:
            gap = True
    # A prompt's history must begin with the user.
    for block in sorted((block for block in given if block.is_turn), key=lambda block: block.sources):
        if block.place == "user":
            break
        given.remove(block)
    return given


def _repeats(block: Block, others: Iterable[Block]) -> bool:
    """Whether one of the others already says this. Two turns may well say the same, such as "yes"."""
    if block.place == "source":  # The same words from another file tell that the two agree.
        return block in others
    if block.kind in WISHES:  # They must stay in their place, whoever else says them.
        return block in others
    if block.is_turn:
        return any(other.is_turn and other.sources == block.sources for other in others)
    text = fold(block.text).rstrip("…")
    return any(text in fold(other.text) for other in others)


def _line(block: Block) -> str:
    if block.place == "source":
        return source_text(block)
    if block.place != "note":
        text = _framed(block.text) if block.place == "user" else block.text
        return f"{block.label}: {text}" if block.label else text
    # The indent keeps a note's later lines from passing for the user's own message.
    return "- " + block.text.replace("\n", "\n  ") + (f" ({block.label})" if block.label else "")


def _sections(language_of: str, blocks: Iterable[Block]) -> list[str]:
    headings = wording(language_of)["headings"]
    sections: dict[str, list[str]] = {}
    for block in blocks:
        sections.setdefault(headings.get(block.kind, headings["other"]), []).append(_line(block))
    return ["\n".join([heading, *lines]) for heading, lines in sections.items()]
