"""The first look at the documents for a message, before any model has read anything."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, cast

from deskmate.chat.follow_ups import stays_with
from deskmate.library.excerpts import PRIORITY, Excerpts
from deskmate.library.mail_search import MailSearch
from deskmate.library.scope import Scope, named_in
from deskmate.library.search import DocumentSearch, Found, block_of
from deskmate.library.sheets import Sheet, Sheets
from deskmate.memory.intents import QUESTIONS
from deskmate.records import NEAREST, Block, Document, Passage, Scene
from deskmate.sorter import scores_of
from deskmate.store import Store
from deskmate.text import key_terms, split_quote, stems
from deskmate.tools.documents import DocumentTools
from deskmate.tools.tool import Tool

Wish = Literal["read", "calculate", "whole", "library"]

# With this much room or less, reading is slow, and only hits that come close to the best are worth it.
TIGHT_ROOM = 2048
HITS = 5  # for each such room
CLOSE, CLOSE_ELSEWHERE = 4.0, 11.0  # below the best score
WORTH_READING = 11.0  # a score short of relevant, at which the model and not search should say "not found"
WHOLE_SHARE = 0.6  # of the room: a file of this size is read whole for any question
NEAREST_SHOWN = 3
IN_VIEW = 45  # the priority of what was read earlier and has no new hit
FOLLOW_UP_TERMS = 3
SHEETS = 3  # files
CALCULATOR_LEAD, SURE = 0.2, 0.45  # of the sorter's scores
# The sorter sees one message, and "And in March?" has the form of the task "And in Spanish?".
_GOES_ON = re.compile(r"\s*and\b(?:.*\?\s*$| (?:for|in|on|by|per)\b)", re.IGNORECASE)


@dataclass(frozen=True)
class Look:
    wish: Wish = "read"
    scope: Scope = field(default_factory=Scope)
    blocks: tuple[Block, ...] = ()  # what is still in view, and then what is new
    sheets: tuple[Sheet, ...] = ()  # to be asked, and not read
    sheets_in_view: bool = False  # the last reply asked them, and search did not find them for this message
    long: tuple[Block, ...] = ()  # a text that is wanted whole and does not fit
    nearest: tuple[Block, ...] = ()
    asks: bool = False  # the message is a question to the documents
    complete: bool = False  # the blocks are all that there is


@dataclass(frozen=True)
class Documents:
    """With `only`, every message is a question to them."""

    store: Store
    space_id: int
    search: DocumentSearch
    mail: MailSearch
    sheets: Sheets
    scope: Scope
    only: bool

    def look(self, scene: Scene, earlier: Sequence[Block], room: int) -> Look:
        """`earlier` are the sources of the last reply."""
        documents = self.scope.documents(self.store, self.space_id)
        quote, words = split_quote(scene.message.content)  # A quote is searched for, but names no file.
        named, question = named_in(words, documents)
        scope = replace(self.scope, places=named) if named else self.scope
        documents = scope.documents(self.store, self.space_id) if named else documents
        if not scope:
            documents += [one for one in self.store.documents.several(_ids(earlier, "document")) if one.mailbox_id]
        last = self._still_there(earlier, documents)
        pages = sorted((block for block in last if block.kind == "passage"), key=lambda block: block.came_with)
        # The oldest leave once they fill the room, or they would push the conversation itself out.
        in_view = tuple(block for n, block in enumerate(pages) if sum(one.tokens for one in pages[n:]) <= room)
        look = Look(scope=scope, blocks=in_view, asks=self.only)
        if not scene.message.content or not documents:
            return look
        look = replace(look, wish=_wish(question))
        question = f"{question}\n{quote}" if quote else question
        viewed, queried = _ids(in_view, "document"), _ids([one for one in last if one.kind == "table"], "document")
        is_short = len(key_terms(question)) <= FOLLOW_UP_TERMS
        # A task brings its own text. Talk may be a question in disguise ("The boiler shows F22"), but not in one word.
        is_question = scene.intent in QUESTIONS or bool(queried and is_short and _GOES_ON.match(question))
        is_task = scene.intent == "task" and not is_question
        pointed = self.only or bool(scope)
        counts = look.wish == "library" and (pointed or scene.intent != "talk")
        chosen = documents if scope else [one for one in documents if one.id in viewed]
        if look.wish == "whole" and chosen and (pointed or len(key_terms(question)) <= HITS):
            return self._whole(replace(look, asks=False), chosen, room)
        look = replace(look, wish=look.wish if counts or look.wish == "calculate" else "read")
        if scope.places and not counts and (whole := Excerpts(self.store).whole(documents, int(room * WHOLE_SHARE))):
            sheets = tuple(self.sheets.of([one.id for one in documents]))
            look = replace(look, blocks=_joined(in_view, whole), complete=True)
            return replace(look, sheets=sheets if is_question or self.only else (), asks=self.only or is_question)
        before = next((message.content for message in reversed(scene.history) if message.role == "user"), "")
        asked = tuple(self.sheets.of(sorted(queried))) if queried and is_question and not (named or counts) else ()
        if asked and stays_with(asked, question, before, scene.message.time.date()):
            return replace(look, sheets=asked, asks=True)
        if not (pointed or counts) and (is_task or len(key_terms(question)) < (1 if is_question else 2)):
            return look
        count = HITS * max(1, room // TIGHT_ROOM)
        found = self.search.find(question or scene.message.content, count, scope)
        is_near = self.only and any(item.score > WORTH_READING for item in found[:1])
        hits = close_hits(found, room, any_will_do=bool(scope.places) or is_near)
        mailed = self.mail.refine(question, hits, scope, scene.message.time.date(), pointed=pointed)
        hits = list(mailed.hits)
        if not hits and (pointed or scene.intent == "life" or (is_question and look.wish == "calculate")):
            hits = [item for item in found[:1] if self._names_a_cell(question, item.passage)]
        if in_view and (is_question or self.only):  # A follow-up may leave its subject out.
            again = self.search.among(f"{question} {named_in(before, documents)[1]}", count, frozenset(viewed))
            hits = [*hits[: count // 2], *close_hits(again, room, any_will_do=False)[: count // 2]]
        nearest = tuple(block_of(NEAREST, item.passage, item.passage.text) for item in found[:NEAREST_SHOWN])
        look = self._around(replace(look, nearest=nearest), hits, room, mailed.notes)
        if not hits and (self.only or (is_question and is_short)):
            # A follow-up to a query may share no word with its sheet.
            look = replace(look, sheets=tuple(self.sheets.of(sorted(queried))), sheets_in_view=True)
        return replace(look, asks=self.only or counts or (is_question and bool(hits or scope.places)))

    def tools(self, scope: Scope, read: Sequence[Block], room: int) -> list[Tool]:
        def find(words: str) -> list[Passage]:
            hits = close_hits(self.search.find(words, HITS, scope), room, any_will_do=False)
            return [item.passage for item in hits if not self._is_in_sheet(item.passage)]

        return DocumentTools(self.store, self.space_id, scope, find, frozenset(_ids(read, "passage")), room // 2).all()

    def _is_in_sheet(self, passage: Passage) -> bool:
        """An e-mail is read, though a sheet be attached to it."""
        places = [sheet.place for sheet in self.sheets.of([passage.document_id])]
        return passage.place in places or (bool(places) and not self.store.mail.letters([passage.document_id]))

    def _names_a_cell(self, question: str, passage: Passage) -> bool:
        """A value that fills half of a sheet is too common for search to rate, and is just what a total asks about."""
        sheets = self.sheets.of([passage.document_id])
        headings = stems(key_terms(" ".join(heading for sheet in sheets for heading in sheet.header)))
        asked = stems(term for term in key_terms(question) if len(term) > 1 and not term.isdigit())
        return bool(sheets and (asked - headings) & stems(key_terms(passage.text)))

    def _whole(self, look: Look, documents: Sequence[Document], room: int) -> Look:
        excerpts = Excerpts(self.store)
        if blocks := excerpts.whole(documents, room * 9 // 10):
            return replace(look, blocks=_joined(look.blocks, blocks), complete=True)
        long = tuple(excerpts.whole(documents))
        return replace(look, blocks=(), long=long, asks=not long)  # Without any text, the reply must say so.

    def _around(self, look: Look, hits: Sequence[Found], room: int, notes: Mapping[int, str]) -> Look:
        """A few rows of a sheet would pass for all of them, so a sheet is only ever asked."""
        passages = [item.passage for item in hits if not self._is_in_sheet(item.passage)]
        sheets = list(dict.fromkeys(item.passage.document_id for item in hits if item.passage not in passages))
        excerpts, seen = Excerpts(self.store), _ids(look.blocks, "passage")
        wanted = excerpts.around(passages, room * 9 // 10, sections=room > TIGHT_ROOM)
        again = {passage.id for passage in wanted} & seen
        kept = [
            replace(block, priority=PRIORITY) if again & _ids([block], "passage") else block for block in look.blocks
        ]
        new = excerpts.blocks([passage for passage in wanted if passage.id not in seen])
        blocks = (*kept, *(_noted(block, notes) for block in new))
        return replace(look, blocks=blocks, sheets=tuple(self.sheets.of(sheets[:SHEETS])))

    def _still_there(self, earlier: Sequence[Block], documents: Sequence[Document]) -> tuple[Block, ...]:
        """Not what has been changed or removed since, or lies outside this message's files."""
        known, allowed = self.store.passages.several(_ids(earlier, "passage")), {one.id for one in documents}
        return tuple(
            replace(block, priority=IN_VIEW)
            for block in earlier
            if (files := _ids([block], "document")) and files <= allowed and _ids([block], "passage") <= known.keys()
        )


def close_hits(found: Sequence[Found], room: int, *, any_will_do: bool) -> list[Found]:
    if not found or not (any_will_do or found[0].relevant):
        return []
    # The first hit on another page or in another file may hold the second half of an answer.
    firsts = {(item.passage.document_id, item.passage.page): item for item in reversed(found)}.values()
    gaps = ((item, (found[0].score - item.score) / max(1, room / TIGHT_ROOM)) for item in found)
    return [item for item, gap in gaps if gap <= (CLOSE_ELSEWHERE if item in firsts else CLOSE)]


def _wish(question: str) -> Wish:
    """In doubt the calculator is offered, since the model can decline it."""
    scores = scores_of(question, "chat/requests.toml")
    scores["calculate"] += CALCULATOR_LEAD
    best = max(scores, key=scores.__getitem__)
    return "whole" if not question.strip() else cast("Wish", best) if scores[best] >= SURE else "read"


def _noted(block: Block, notes: Mapping[int, str]) -> Block:
    return replace(block, label=", ".join(filter(None, [block.label, *map(notes.get, _ids([block], "document"))])))


def _ids(blocks: Sequence[Block], kind: str) -> set[int]:
    return {ref.id for block in blocks for ref in block.sources if ref.kind == kind}


def _joined(in_view: Sequence[Block], blocks: Sequence[Block]) -> tuple[Block, ...]:
    """What was read before keeps its place in the prompt."""
    places = {block.text: block.came_with for block in in_view}
    return tuple(replace(block, came_with=places.get(block.text, 0)) for block in blocks)
