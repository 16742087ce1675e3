"""Makes a text of any length fit a prompt: the model writes notes on its parts, and then notes on the notes."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, groupby, pairwise, zip_longest
from typing import TypeVar

from deskmate.chat.frames import source_text
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.records import BLOCK_TOKENS, Block
from deskmate.text import is_chinese, key_terms, sentence_spans, shorten, stems
from deskmate_models import ChatModel, Progress, Request, Turn

LANE = "notes"
GAP = "\n…\n"  # stands for text that was left out
PART_TOKENS = 2048  # read at once, unless the room is larger or the context smaller
SMALLEST_PIECE, LARGEST_PIECE = 64, 512  # tokens
SHORTEST_NOTE = 96  # tokens
WORDS_A_TOKEN = 0.5  # to ask for, since models overrun
CUT_MARGIN = 2  # tokens: a text may count a little shorter than it was written
MAX_REQUEST = 1000  # characters
NAMED_FILES, NAMED_RANGES, NAME_LENGTH = 3, 10, 80

# A label as `Excerpts` writes it: the file's name, perhaps its day, and then a page, a heading or the like.
_LABEL = re.compile(
    r"(?P<name>.*?\.\w+|.*?)(?P<day>, changed [\d-]+)?(?:, (?P<place>page (?P<page>\d{1,9})(?:, .*)?|.*))?", re.DOTALL
)

Ask = Callable[[Request], str]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Condensed:
    blocks: tuple[Block, ...]  # within `room` tokens: the text, or notes on it after its opening if that fits
    read: tuple[Block, ...]  # the original blocks, or the parts of them, that were read
    skipped: str  # what a quick run left out, such as "judgment.pdf, pages 5-11"; or ""


@dataclass(frozen=True)
class _Origin:
    """One of the blocks that were given, and where it stands."""

    number: int
    block: Block
    file: object
    name: str
    day: str
    page: int | None
    place: str


@dataclass(frozen=True)
class _Piece:
    origin: _Origin
    start: int
    end: int
    tokens: int  # with its frame

    @property
    def text(self) -> str:
        return self.origin.block.text[self.start : self.end]


@dataclass(frozen=True)
class _Note:
    block: Block
    pieces: tuple[_Piece, ...]  # that it was made from


def condense(
    model: ChatModel, ask: Ask, blocks: Sequence[Block], request: str, room: int, most: int | None
) -> Generator[Progress, None, Condensed]:
    """Blocks in reading order, brought within `room` tokens for `request`. At most `most` tokens of them are read."""
    sizes = framed_sizes(model, blocks)
    if sum(sizes) <= room:
        return Condensed(tuple(blocks), tuple(blocks), "")
    writer = _NoteWriter(model, ask, request, room)
    origins = [_origin(number, block) for number, block in enumerate(blocks)]
    size = min(LARGEST_PIECE, writer.part_tokens // 4)
    if most is not None and sum(sizes) > most:
        # The starts and ends of the files should leave half of the reading for the rest.
        size = min(size, max(SMALLEST_PIECE, most // (4 * len({origin.file for origin in origins}) + 4)))
    else:
        most = None
    frames = framed_sizes(model, [replace(block, text="") for block in blocks])
    pieces = [
        piece
        for origin, tokens, frame in zip(origins, sizes, frames, strict=True)
        for piece in _cut(model, _Piece(origin, 0, len(origin.block.text), tokens), size, frame)
    ]
    chosen = pieces if most is None else _choose(pieces, request, most)
    read, skipped = _joined(chosen), _skipped(pieces, chosen, writer.words)
    if sum(framed_sizes(model, read)) <= room:
        return Condensed(read, read, skipped)
    notes = yield from writer.notes(chosen)
    # Notes tend to leave out the title and the author, and a model that lacks those guesses them.
    opened = (*_joined(chosen[:1]), *notes)
    return Condensed(opened if notes and sum(framed_sizes(model, opened)) <= room else notes, read, skipped)


def write(model: ChatModel, ask: Ask, blocks: Sequence[Block], task: str, tokens: int) -> str:
    """What the model writes for a task on these blocks, less a last sentence that the limit cut short."""
    request = _request(blocks, task)
    tokens = max(1, min(tokens, model.context_size - model.render(request).tokens))
    text = ask(replace(request, max_tokens=tokens)).strip()
    if model.count([text])[0] >= tokens - CUT_MARGIN and len(spans := sentence_spans(text)) > 1:
        return text[: spans[-2][1]]
    return text


def framed_sizes(model: ChatModel, blocks: Sequence[Block]) -> list[int]:
    """The tokens that each takes in a prompt."""
    return [tokens + BLOCK_TOKENS for tokens in model.count([source_text(block) for block in blocks])]


class _NoteWriter:
    def __init__(self, model: ChatModel, ask: Ask, request: str, room: int) -> None:
        self._model = model
        self._ask = ask
        self._request = shorten(request, MAX_REQUEST)
        self._room = room
        self.words = _wording(request)
        spare = model.context_size - model.render(_request([], self._task(0, several=True))).tokens
        # A part may run over by a quarter, and its note may take another.
        self.part_tokens = min(max(room, PART_TOKENS), spare * 3 // 5)
        if self.part_tokens < 4 * SMALLEST_PIECE:
            raise DeskmateError(f"The context of {model.name} is too small to read a long text in parts.")

    def notes(self, pieces: Sequence[_Piece]) -> Generator[Progress, None, tuple[Block, ...]]:
        parts = _parts(pieces, [piece.tokens for piece in pieces], self.part_tokens, len(pieces))
        notes = []
        for done, part in enumerate(parts):
            what = _label(part, self.words)
            yield Progress(self.words["reading"].format(what=what), done, len(parts))
            notes += self._note(_joined(part), part, len(parts), self.part_tokens // 10)
        while sum(sizes := framed_sizes(self._model, [note.block for note in notes])) > self._room:
            # Each round at least halves their number, and a single note is made to fit.
            groups = _parts(notes, sizes, self.part_tokens, math.ceil(len(notes) / 2))
            notes = []
            for done, group in enumerate(groups):
                yield Progress(self.words["combining"], done, len(groups))
                behind = [piece for note in group for piece in note.pieces]
                notes += self._note([note.block for note in group], behind, len(groups), self.part_tokens // 4)
        return tuple(note.block for note in notes)

    def _note(self, blocks: Sequence[Block], pieces: Sequence[_Piece], among: int, longest: int) -> list[_Note]:
        """One of `among` notes, or none if the model has nothing to say."""
        sources = tuple(dict.fromkeys(ref for block in blocks for ref in block.sources))
        label = self.words["notes"].format(what=_label(pieces, self.words))
        note = replace(blocks[0], text="", sources=sources, label=label)
        (frame,) = framed_sizes(self._model, [note])
        share = self._room // among - frame
        # Notes that fit the room together spare a further round, but very short ones would lose too much.
        tokens = min(share, longest) if among == 1 or share >= SHORTEST_NOTE else longest
        if tokens <= 0:
            return []
        task = self._task(tokens, several=len({piece.origin.file for piece in pieces}) > 1)
        note = replace(note, text=write(self._model, self._ask, blocks, task, tokens))
        # A server may count otherwise, or ignore the limit.
        while note.text and framed_sizes(self._model, [note])[0] > frame + tokens:
            note = replace(note, text=note.text[: len(note.text) * 9 // 10])
        return [_Note(note, tuple(pieces))] if note.text else []

    def _task(self, tokens: int, *, several: bool) -> str:
        task = self.words["task"].format(request=self._request, words=math.ceil(tokens * WORDS_A_TOKEN))
        return task + (self.words["several"] if several else "")


def _request(blocks: Sequence[Block], task: str) -> Request:
    asked = "\n\n".join([*map(source_text, blocks), task])
    return Request((Turn("system", _wording(task)["instructions"]), Turn("user", asked)), lane=LANE)


def _wording(text: str) -> dict[str, str]:
    words: dict[str, str] = packaged("chat/map_reduce.toml")["chinese" if is_chinese(text) else "english"]
    return words


def _origin(number: int, block: Block) -> _Origin:
    label = _LABEL.fullmatch(block.label)
    assert label  # any text is at least a name
    file = next((ref for ref in block.sources if ref.kind == "document"), label["name"])
    page = int(label["page"]) if label["page"] else None
    return _Origin(number, block, file, label["name"], label["day"] or "", page, label["place"] or "")


def _cut(model: ChatModel, piece: _Piece, size: int, frame: int) -> Iterator[_Piece]:
    """Into pieces of at most `size` tokens besides the frame, between sentences where it has any."""
    text, count = piece.text, math.ceil((piece.tokens - frame) / size)
    if count <= 1:
        yield piece
        return
    starts, reach = [start for start, _ in sentence_spans(text)], len(text) // count // 3

    def border(at: int) -> int:
        index = bisect_left(starts, at)
        sentence = min(starts[max(0, index - 1) : index + 1], key=lambda start: abs(start - at), default=0)
        return sentence if abs(sentence - at) <= reach else text.rfind(" ", at - reach, at) + 1 or at

    spans = list(pairwise([0, *(border(len(text) * part // count) for part in range(1, count)), len(text)]))
    sizes = framed_sizes(model, [replace(piece.origin.block, text=text[start:end]) for start, end in spans])
    for (start, end), tokens in zip(spans, sizes, strict=True):
        yield from _cut(model, _Piece(piece.origin, piece.start + start, piece.start + end, tokens), size, frame)


def _choose(pieces: Sequence[_Piece], request: str, most: int) -> list[_Piece]:
    """The start, the end, every file, and then by turns what bears on the request and an even sample."""
    places = range(len(pieces))
    files = [list(run) for _, run in groupby(places, lambda place: pieces[place].origin.file)]
    matches = _matches(pieces, request)
    # The very first page is often a title, and the very last a signature.
    sample = [*_spread([file[-1] for file in files]), *places[-2:-1], *places[1:2], *_spread(places)]
    by_turns = (place for pair in zip_longest(matches, sample) for place in pair if place is not None)
    taken = set()
    for place in chain([0, places[-1]], matches[:1], _spread([file[0] for file in files]), by_turns):
        if place not in taken and pieces[place].tokens <= most:
            taken.add(place)
            most -= pieces[place].tokens
    return [pieces[place] for place in sorted(taken)]


def _matches(pieces: Sequence[_Piece], request: str) -> list[int]:
    """The places of those that share words with the request, the best first. A rare word counts for more."""
    wanted = stems(key_terms(request))
    shared = [wanted & stems(key_terms(piece.text)) for piece in pieces]
    holders = Counter(word for words in shared for word in words)
    weights = {word: math.log(len(pieces) / count) for word, count in holders.items() if 2 * count <= len(pieces)}
    scores = [sum(weights.get(word, 0) for word in sorted(words)) for words in shared]
    return sorted(_spread([place for place, score in enumerate(scores) if score]), key=lambda place: -scores[place])


def _spread(places: Sequence[int]) -> list[int]:
    """In an order of which any first few lie evenly: the first, the middle, the quarters, the eighths."""
    bits = len(places).bit_length()
    steps = (int(f"{step:0{bits}b}"[::-1], 2) for step in range(2**bits if places else 0))
    return list(dict.fromkeys(places[step * len(places) >> bits] for step in steps))


def _parts(items: Sequence[Item], sizes: Sequence[int], tokens: int, most: int) -> list[list[Item]]:
    """At most `most` runs of like size, each of about `tokens` or fewer."""
    total = sum(sizes)
    count = min(math.ceil(total / tokens), most)
    numbers = [(2 * end - size) * count // (2 * total) for size, end in zip(sizes, accumulate(sizes), strict=True)]
    return [[item for _, item in run] for _, run in groupby(zip(numbers, items, strict=True), lambda pair: pair[0])]


def _joined(pieces: Iterable[_Piece]) -> tuple[Block, ...]:
    """One block for each that the pieces were cut from."""
    blocks = []
    for _, run in groupby(pieces, lambda piece: piece.origin.number):
        first, *_ = own = list(run)
        rest = (("" if before.end == one.start else GAP) + one.text for before, one in pairwise(own))
        blocks.append(replace(first.origin.block, text=first.text + "".join(rest)))
    return tuple(blocks)


def _label(pieces: Sequence[_Piece], words: dict[str, str]) -> str:
    lines = []
    for own in _by_file(pieces):
        first, last = own[0].origin, own[-1].origin
        places = " … ".join(dict.fromkeys(shorten(one.place, NAME_LENGTH) for one in (first, last) if one.place))
        if ranges := _page_ranges(own):
            places = _pages(ranges if len(ranges) <= NAMED_RANGES else [(ranges[0][0], ranges[-1][1])], words)
        lines.append(", ".join(filter(None, [shorten(first.name, NAME_LENGTH) + first.day, places])))
    return _listed(lines, words) or words["text"]


def _skipped(pieces: Sequence[_Piece], chosen: Sequence[_Piece], words: dict[str, str]) -> str:
    """A page counts as skipped if any of it was."""
    read, lines = {(piece.origin.number, piece.start) for piece in chosen}, []
    for own in _by_file(pieces):
        if not (left := [piece for piece in own if (piece.origin.number, piece.start) not in read]):
            continue
        name, ranges = shorten(own[0].origin.name, NAME_LENGTH), _page_ranges(left)
        if name and len(left) == len(own):
            what = ""
        elif 0 < len(ranges) <= NAMED_RANGES:
            what = _pages(ranges, words)
        else:
            share = 100 * sum(len(piece.text) for piece in left) // sum(len(piece.text) for piece in own)
            what = words["share"].format(share=max(1, share))
        lines.append(", ".join(filter(None, [name, what])))
    return _listed(lines, words)


def _by_file(pieces: Iterable[_Piece]) -> list[list[_Piece]]:
    return [list(run) for _, run in groupby(pieces, lambda piece: piece.origin.file)]


def _page_ranges(pieces: Iterable[_Piece]) -> list[tuple[int, int]]:
    pages = sorted({piece.origin.page for piece in pieces if piece.origin.page})
    runs = ([page for _, page in run] for _, run in groupby(enumerate(pages), lambda pair: pair[1] - pair[0]))
    return [(run[0], run[-1]) for run in runs]


def _pages(ranges: Sequence[tuple[int, int]], words: dict[str, str]) -> str:
    pages = ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in ranges)
    return words["page" if pages.isdigit() else "pages"].format(pages=pages)


def _listed(lines: Sequence[str], words: dict[str, str]) -> str:
    if len(lines) > NAMED_FILES + 1:
        lines = [*lines[:NAMED_FILES], words["more"].format(count=len(lines) - NAMED_FILES)]
    return "; ".join(lines)
