"""Summaries and comparisons of documents. The model writes them, and code finds the sentences behind each point."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import PurePath
from threading import Event
from typing import Any, Protocol

from deskmate.chat.budget import document_tokens
from deskmate.chat.cautions import is_made_up
from deskmate.chat.events import Answer
from deskmate.chat.map_reduce import GAP, Condensed, condense, framed_sizes, write
from deskmate.conversations.conversations import Conversations
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.library.citations import cite, merged, sentences_of
from deskmate.library.excerpts import Excerpts
from deskmate.library.scope import Scope
from deskmate.models import Models
from deskmate.records import Attached, Block, Citation, Conversation, Document, Draft, Passage, Receipt, Ref
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.text import is_chinese, key_terms, sentences, stems
from deskmate.upkeep.runner import Upkeep
from deskmate_models import ChatModel, OnProgress, Progress, Request, Stopped

QUICK = 2  # a quick run reads this many times the room
MIN_POINTS, QUICK_POINTS, MAX_POINTS = 3, 6, 12
TOKENS_A_POINT = 200  # of the text that was read
OVERVIEW_TOKENS, POINT_TOKENS = 160, 60
SHARED = 0.5  # two texts that share more of their sentences are versions of one
CHANCE = 0.15  # any sentences may hold this share of a line's words
MAX_QUESTION = 1000  # characters

_BULLET = re.compile(r"(?:[-*+]\s|[•·]|-(?=[^\x00-\x7f])|\d{1,2}(?:[.)]\s|、))\s*")
_HEADING = re.compile(r"#+ .*|.{0,40}[:：]|\*\*[^*]*[^*.。]\*\*|[\W_]*")


@dataclass(frozen=True)
class Point:
    text: str
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class DocumentSummary:
    overview: tuple[Point, ...]
    points: tuple[Point, ...]
    documents: int  # that were read for it
    unread: tuple[str, ...]  # sources that are queued or locked, or have failed
    skipped: str  # what a quick run left out
    model: str = ""
    thorough: bool = False
    kept: bool = False  # it was written earlier, from the same text

    def written(self) -> tuple[str, tuple[Citation, ...]]:
        """As a reply would have it: Markdown, and citations that know where their claims end."""
        text, citations = "", list[Citation]()
        for number, point in enumerate((*self.overview, *self.points)):
            is_later_point = number > len(self.overview)
            text += "\n" * (2 - is_later_point) * bool(number) + "- " * (number >= len(self.overview)) + point.text
            citations += [replace(one, claim_end=len(text)) for one in point.citations]
        return text, merged(citations)


@dataclass(frozen=True)
class Side:
    name: str
    answer: Point | None = None  # None if it says nothing on the question, or there is no question
    nearest: Passage | None = None  # what comes closest, where the question has no answer


@dataclass(frozen=True)
class Comparison:
    question: str  # empty if the two were compared as wholes
    first: Side
    second: Side
    verdict: str
    points: tuple[Point, ...] = ()  # how the wholes differ
    unread: tuple[str, ...] = ()
    skipped: str = ""


class Asker(Protocol):
    def __call__(self, text: str, scope: Scope, *, stop: Event | None, thorough: bool) -> Answer: ...


@dataclass(frozen=True)
class _Run:
    """One summary or comparison in the making."""

    model: ChatModel
    room: int
    thorough: bool
    on_progress: OnProgress | None
    stop: Event | None

    def report(self, progress: Progress) -> None:
        if self.on_progress:
            self.on_progress(progress)
        if self.stop and self.stop.is_set():
            raise Stopped

    def condense(self, blocks: Sequence[Block], request: str, among: int = 1) -> Condensed:
        """To the share of the room that one `among` several texts has."""
        room = self.room // among
        steps = condense(self.model, self._ask, blocks, request, room, None if self.thorough else QUICK * room)
        while True:
            try:
                progress = next(steps)
            except StopIteration as end:
                condensed: Condensed = end.value
                return condensed
            self.report(progress)

    def points_for(self, read: Sequence[Block]) -> int:
        wanted = sum(framed_sizes(self.model, read)) // TOKENS_A_POINT
        return min(max(wanted, MIN_POINTS), MAX_POINTS if self.thorough else QUICK_POINTS)

    def write(self, blocks: Sequence[Block], task: str, points: int = 0) -> str:
        tokens = OVERVIEW_TOKENS + POINT_TOKENS * points
        # Asked to summarise nothing, a model makes something up.
        if not (blocks and (text := write(self.model, self._ask, blocks, task, tokens))):
            raise DeskmateError(f"{self.model.name} wrote nothing about this text. Try another chat model.")
        return text

    def _ask(self, request: Request) -> str:
        return "".join(self.model.stream(request, self.stop))


class Summaries:
    """Summarising and comparing raise `Stopped` soon after `stop` is set."""

    def __init__(
        self,
        store: Store,
        space_id: int,
        settings: SettingsFile,
        models: Models,
        upkeep: Upkeep,
        ask: Asker,
        conversations: Conversations,
    ) -> None:
        self._store = store
        self._space_id = space_id
        self._settings = settings
        self._models = models
        self._upkeep = upkeep
        self._ask = ask
        self._conversations = conversations

    def summarise(
        self,
        scope: Scope,
        on_progress: OnProgress | None = None,
        stop: Event | None = None,
        *,
        thorough: bool = False,
        again: bool = False,
    ) -> DocumentSummary:
        """The one that is kept, if there is one that is thorough enough and it is not wanted `again`."""
        if not again and (kept := self.kept(scope)) and kept.thorough >= thorough:
            return kept
        documents = self._select(scope)
        extents = [self._store.sections.extents(document.id) for document in documents]
        blocks = self._text(documents)
        words = _wording(*(block.text for block in blocks))
        with self._run(thorough, on_progress, stop) as run:
            text = run.condense(blocks, words["summarise"])
            run.report(Progress("Writing the summary"))
            count = run.points_for(text.read)
            written = run.write(text.blocks, words["summary"].format(points=count), count)
        quotable = [self._sentences(text.read, blocks)]
        overview, points = (_cited(lines, quotable) for lines in _paragraphs_and_points(written))
        if not (overview or points):
            raise DeskmateError(f"The text bears out nothing that {run.model.name} wrote. Try another chat model.")
        read = {ref for block in text.read for ref in block.sources if ref.kind == "document"}
        summary = DocumentSummary(overview, points, len(read), (), text.skipped, run.model.name, thorough)
        with self._store.write():
            # What was changed or removed meanwhile must not come back with its summary.
            is_same = extents == [self._store.sections.extents(document.id) for document in documents]
            if is_same and not self._store.provenance.gone([Ref("document", one.id) for one in documents]):
                self._store.document_summaries.put(self._space_id, (one.id for one in documents), asdict(summary))
        return replace(summary, unread=_unread(documents))

    def kept(self, scope: Scope) -> DocumentSummary | None:
        """Of just these documents, while their text is what it was."""
        documents = self._select(scope)
        if not (stored := self._store.document_summaries.get(document.id for document in documents)):
            return None
        overview, points = (tuple(map(self._point, stored[name])) for name in ("overview", "points"))
        return replace(
            DocumentSummary(**stored), overview=overview, points=points, unread=_unread(documents), kept=True
        )

    def discuss(self, places: Sequence[str], request: str) -> Conversation:
        """A new conversation with these sources, in which the kept summary answers `request`."""
        store, scope = self._store, Scope(tuple(places))
        with store.write():
            if not (summary := self.kept(scope)):
                raise DeskmateError("The documents have changed since this summary. Summarise them again.")
            text, citations = summary.written()
            read = tuple(Ref("document", document.id) for document in self._select(scope))
            conversation = self._conversations.open()
            asked, reply = store.messages.add(conversation, [Draft("user", request), Draft("assistant", text)])
            store.sources.put(self._space_id, Ref("conversation", conversation.id), map(Attached, places))
            # Through these the marks of the documents reach both messages, of which the first has their names.
            store.provenance.record(asked.ref, read)
            given = Block("notes", text, read, place="source")
            store.receipts.add(reply.id, asked.id, Receipt(summary.model, "", 0, 0, (given,), (), citations))
            store.jobs.add("embed", self._space_id, self._space_id)
        return conversation

    def compare(
        self,
        first: str,
        second: str,
        question: str = "",
        on_progress: OnProgress | None = None,
        stop: Event | None = None,
        *,
        thorough: bool = False,
    ) -> Comparison:
        """Two files or folders on a question or, without one, as wholes."""
        if len(question) > MAX_QUESTION:
            raise DeskmateError(f"Give a question of at most {MAX_QUESTION:,} characters to compare them on.")
        ones, others = (self._select(Scope((place,))) for place in (first, second))
        if shared := set(ones) & set(others):
            source = min(document.source for document in shared)
            raise DeskmateError(f"'{first}' and '{second}' both stand for {source}. Name two different documents.")
        names = [PurePath(first).name, PurePath(second).name]
        names = names if all(names) and names[0] != names[1] else [first, second]
        with self._run(thorough, on_progress, stop) as run:
            if question.strip():
                comparison = self._on_question(run, names, [first, second], question.strip())
            else:
                comparison = self._as_wholes(run, names, [self._text(ones), self._text(others)])
        return replace(comparison, unread=_unread([*ones, *others]))

    def _point(self, stored: dict[str, Any]) -> Point:
        """Its files may have moved since."""
        citations = map(Citation.stored, stored["citations"])
        now = partial(self._store.sections.source_of, self._space_id)
        return Point(stored["text"], tuple(replace(one, source=now(one.section_id) or one.source) for one in citations))

    def _on_question(self, run: _Run, names: Sequence[str], places: Sequence[str], question: str) -> Comparison:
        words, sides, blocks = _wording(question), [], list[Block]()
        for done, (name, place) in enumerate(zip(names, places, strict=True)):
            run.report(Progress("Asking each of them", done, len(places)))
            answer = self._ask(question, Scope((place,)), stop=run.stop, thorough=run.thorough)
            point = Point(answer.answer, answer.citations) if answer.found else None
            sides.append(Side(name, point, None if point else next(iter(answer.nearest), None)))
        if len(speakers := {side.name: side.answer for side in sides if side.answer}) < len(sides):
            verdict = words["only"].format(name=next(iter(speakers))) if speakers else words["neither"]
            return Comparison(question, sides[0], sides[1], verdict)
        for name, point in speakers.items():
            quotes = (words["quote"].format(quote=citation.quote) for citation in point.citations)
            said = Block("passage", "\n".join([words["side"].format(answer=point.text), *quotes]), label=name)
            blocks += run.condense([said], question, among=2).blocks
        run.report(Progress("Writing the comparison"))
        verdict = run.write(blocks, words["answers"].format(question=question, first=names[0], second=names[1]))
        return Comparison(question, sides[0], sides[1], verdict)

    def _as_wholes(self, run: _Run, names: Sequence[str], texts: Sequence[list[Block]]) -> Comparison:
        words = _wording(*(block.text for blocks in texts for block in blocks))
        first, second = map(Side, names)
        ones, others = ([word for block in blocks for word in block.text.split()] for blocks in texts)
        if ones == others:
            return Comparison("", first, second, words["same"])
        # Notes on two long versions of one text would hardly keep the few lines in which they differ.
        long = any(sum(framed_sizes(run.model, blocks)) > run.room // 2 for blocks in texts)
        changes = _changes(*texts) if long else None
        sides = [run.condense(blocks, words["compare"], among=2) for blocks in changes or texts]
        named = list(zip(names, sides, strict=True))
        blocks = [replace(block, label=_under(name, block.label)) for name, side in named for block in side.blocks]
        run.report(Progress("Writing the comparison"))
        count = run.points_for([block for side in sides for block in side.read])
        task = words["wholes"].format(first=names[0], second=names[1], points=count)
        paragraphs, lines = _paragraphs_and_points(run.write(blocks, task + words["versions"] * bool(changes), count))
        points = _cited(lines, [self._sentences(side.read, text) for side, text in zip(sides, texts, strict=True)])
        skipped = "; ".join(_under(name, side.skipped) for name, side in named if side.skipped)
        return Comparison("", first, second, " ".join(paragraphs), points, skipped=skipped)

    @contextmanager
    def _run(self, thorough: bool, on_progress: OnProgress | None, stop: Event | None) -> Iterator[_Run]:
        with self._upkeep.aside():
            model = self._models.chat(stop)
            yield _Run(model, document_tokens(self._settings.read(), model), thorough, on_progress, stop)

    def _select(self, scope: Scope) -> list[Document]:
        documents = scope.select(self._store.documents.all(self._space_id, mail=True))
        if not documents:
            raise DeskmateError("No document in the library fits these filters.")
        if not any(document.digest for document in documents):
            cause = documents[0].error or "It waits to be indexed."
            raise DeskmateError(f"{documents[0].source} has not been read. {cause}")
        return documents

    def _text(self, documents: Sequence[Document]) -> list[Block]:
        if not (blocks := Excerpts(self._store).whole(documents)):
            raise DeskmateError(f"{documents[0].source} has not been read. It waits to be indexed.")
        return blocks

    def _sentences(self, read: Sequence[Block], text: Sequence[Block]) -> list[Citation]:
        """Those of the text that the model read. A block that was cut still names all its passages."""
        found, uncut = [], set(text)
        for block in read:
            passages = self._store.passages.several(ref.id for ref in block.sources if ref.kind == "passage")
            whole = block in uncut
            for _, passage in sorted(passages.items()):
                if whole or any(sentence in block.text for sentence in sentences(passage.text)):
                    own = sentences_of(self._store.passages, passage)
                    found += [one for one in own if whole or one.quote in block.text]
        return list(dict.fromkeys(found))


def _unread(documents: Sequence[Document]) -> tuple[str, ...]:
    return tuple(document.source for document in documents if not document.digest)


def _paragraphs_and_points(written: str) -> tuple[list[str], list[str]]:
    """As plain text, without the headings and the bold type that models like to add."""
    paragraphs, points = list[str](), list[str]()
    for line in map(str.strip, written.splitlines()):
        bullet = _BULLET.match(line)
        if not _HEADING.fullmatch(line := line[bullet.end() if bullet else 0 :]):
            (points if bullet or points else paragraphs).append(line.replace("**", ""))
    return paragraphs, points


def _cited(lines: Sequence[str], texts: Sequence[Sequence[Citation]]) -> tuple[Point, ...]:
    """Each line with its sentences in each text. One that has none is dropped, unless it may be a translation.

    So is one with a figure of the model's own, such as a growth rate, which it mostly gets wrong.
    """
    every = [sentence for text in texts for sentence in text]
    languages = {is_chinese(sentence.quote) for sentence in every}
    points = []
    for line in dict.fromkeys(lines):
        citations = tuple(one for text in texts for one in cite("", line, text))
        said, quoted = (stems(key_terms(words)) for words in (line, " ".join(one.quote for one in citations)))
        if not is_made_up(line, citations, every):
            points.append(Point(line, citations if len(said & quoted) > CHANCE * len(said) else ()))
    return tuple(point for point in points if point.citations or languages - {is_chinese(point.text)})


def _changes(ones: Sequence[Block], others: Sequence[Block]) -> list[list[Block]] | None:
    """If they are versions of one text: the sentences that only one has, and in both what stands around those."""
    texts = [[sentences(block.text) for block in blocks] for blocks in (ones, others)]
    lines = [[line for block in text for line in block] for text in texts]
    shared = set(lines[0]) & set(lines[1])
    if len(shared) <= SHARED * max(len(set(own)) for own in lines):
        return None
    wanted = {
        near
        for own in lines
        for place, line in enumerate(own)
        if line not in shared
        for near in own[max(0, place - 1) : place + 2]
    }

    def kept(block: Block, own: Sequence[str]) -> Block:
        marked = "\0".join(line if line in wanted else "" for line in own).strip("\0")
        return replace(block, text=re.sub("\0{2,}", GAP, marked).replace("\0", "\n"))

    changes = [
        [kept(block, own) for block, own in zip(blocks, text, strict=True) if not wanted.isdisjoint(own)]
        for blocks, text in zip((ones, others), texts, strict=True)
    ]
    return changes if all(changes) else None


def _under(name: str, label: str) -> str:
    """The files of two folders may have the same names."""
    return label if label.startswith(name) else f"{name}: {label}"


def _wording(*texts: str) -> dict[str, str]:
    language = "chinese" if is_chinese(" ".join(texts)) else "english"
    words: dict[str, str] = packaged("chat/summaries.toml")[language]
    return words
