"""Finds earlier messages, in any conversation of a space."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import compress, islice, takewhile

import numpy as np

from deskmate.memory.facts.part import outdated
from deskmate.memory.intents import QUESTIONS, intent_of
from deskmate.memory.own_words import own_sentences, without_paste
from deskmate.memory.signals import DAYS_AFTER, Cues, Match, measure, read_cues, score
from deskmate.models import Models
from deskmate.periods import dated
from deskmate.privacy.bans import Bans
from deskmate.records import Block, Message, Ref, Scene
from deskmate.search.calibration import embedder_scale, margins, reranker_scale
from deskmate.search.index import MAX_QUERY, MAX_TERMS, Index, query_words
from deskmate.store import Store
from deskmate.store.conversations import InContext
from deskmate.text import excerpt, fold, key_terms, sentences, split_quote, terms
from deskmate_models import Embedder

CANDIDATES = 80  # by keyword, and as many by vector
IN_PERIOD = 200
SMALL_BACKLOG = 32
UNEMBEDDED = -0.5  # the margin assumed for a message that has no vector yet
MAX_PIECES = 16  # bounds the work that one long paste makes
PIECE_TOKENS = 128
MIN_PIECE_TERMS = 4
RERANKED, OFFERED = 10, 4
UNRELATED = -1.5  # a reranker's margin; unrelated texts lie around -2
OFFERED_LENGTH = 400
PRIORITY = 55


@dataclass(frozen=True)
class Recalled:
    message: Message
    signals: dict[str, float]
    relevant: bool  # worth a place in a prompt, as opposed to merely the best there is


def message_pieces(embedder: Embedder, texts: Sequence[str]) -> list[list[str]]:
    """A message often holds several subjects, so each sentence gets a vector. A long one is cut more coarsely."""

    def pieces(text: str) -> list[str]:
        found = [sentence for sentence in sentences(text) if len(terms(sentence)) >= MIN_PIECE_TERMS]
        if len(found) > MAX_PIECES:
            found = [text[start:end] for start, end in embedder.fit([text], PIECE_TOKENS)[0]]
        return found[:MAX_PIECES] or [text]

    return [pieces(text[: MAX_PIECES * PIECE_TOKENS * 8]) for text in texts]


class Recall:
    def __init__(self, store: Store, space_id: int, index: Index, models: Models) -> None:
        self._store = store
        self._space_id = space_id
        self._index = index
        self._models = models

    def find(self, text: str, count: int) -> list[Recalled]:
        return self.ranked(text, max(count, CANDIDATES))[:count]

    def ranked(self, text: str, breadth: int = CANDIDATES, asking: Message | None = None) -> list[Recalled]:
        """Every candidate, the best first. The message that is `asking`, and those that follow it, are left out."""
        if not text.strip() or not self._store.messages.any_outside(self._space_id, [asking.id] if asking else []):
            return []
        # Commands leave their last few messages to upkeep, which may not have run since.
        if 0 < self._index.backlog() <= SMALL_BACKLOG:
            self._index.catch_up()
        today = asking.time.date() if asking else date.today()
        cues = read_cues(text[:MAX_QUERY], self._store.messages.speakers(self._space_id), today)
        candidates, matches, rarity = self._candidates(cues, breadth, asking)

        def is_relevant(item: InContext, signals: dict[str, float]) -> bool:
            about = [matches[item.message.id], *([matches[item.before[0].id]] if signals["answers a match"] else [])]
            # "What did I say last week?" has no topic, only a time.
            by_time = cues.period and cues.role and len(cues.words) <= 3 and cues.period.last < today
            return any(_is_about(match, cues) for match in about) or bool(by_time and signals["time"] >= 1)

        found = [
            Recalled(item.message, signals, is_relevant(item, signals))
            for item, signals in zip(candidates, measure(cues, candidates, matches, rarity), strict=True)
        ]
        return sorted(found, key=lambda item: (-score(item.signals), -item.message.id))

    def offer(self, scene: Scene) -> Iterator[Block]:
        if scene.intent not in QUESTIONS:
            return
        asked = scene.message.content
        found = [item for item in self.ranked(asked, asking=scene.message) if item.relevant]
        blocks = (
            (item, block)
            for item in found
            if fold(item.message.content) != fold(asked) and (block := self._block(item.message, scene))
        )
        kept = self._bearing(scene, list(islice(blocks, RERANKED)))
        # A reply that only repeats the user adds nothing.
        told = {term for block in kept[:OFFERED] if block.kind != "reply" for term in key_terms(block.text)}
        kept = [block for block in kept if block.kind != "reply" or set(key_terms(block.text)) - told]
        # The recent turns are usually in the prompt already, so they do not use up the places.
        recent = {message.ref for message in scene.history if message.id > scene.summary.through}
        others = [block for block in kept if block.sources[0] not in recent][:OFFERED]
        yield from (block for block in kept if block.sources[0] in recent or block in others)
        for best in others[:1]:
            yield from self._neighbours(best.sources[0].id, scene, {block.sources[0] for block in kept})

    def _neighbours(self, message_id: int, scene: Scene, given: Container[Ref]) -> Iterator[Block]:
        """Between people, the best hit often makes sense only with what was said just before and after it."""
        messages = self._store.messages
        for hit in (one for one in messages.several([message_id]) if one.speaker):
            before = messages.between(hit.conversation_id, before=hit.id, last=1)
            for other in (*before, *messages.starting(hit.conversation_id, hit.id + 1, 1)):
                is_new = other.ref not in given and not _is_later(other, scene.message)
                if is_new and (block := self._block(other, scene)):
                    yield replace(block, priority=PRIORITY - 1)

    def _block(self, message: Message, scene: Scene) -> Block | None:
        """What a question of this kind may be told of a message.

        Of the user's life, only their own words tell: not a text that they handed over, and not a reply, which can only
        repeat what may since have been corrected.
        """
        store, is_reply = self._store, message.role == "assistant"
        said = store.messages.between(message.conversation_id, before=message.id, last=1) if is_reply else [message]
        # People who have names are speaking to each other.
        is_task = any(not earlier.speaker and intent_of(earlier.content) == "task" for earlier in said)
        standing = Bans(store, self._space_id).standing
        # A reply repeats what it answered and what it was told, and so falls with them.
        basis = [*said, *self._given(message)] if is_reply else said
        if is_reply and any(standing(earlier) != earlier.content.strip() for earlier in basis):
            return None
        text = standing(message)
        own = "" if is_reply else text if message.speaker else _told(text, is_task)
        if scene.intent == "life":
            text, kind = own, "message"
        else:
            kind = ("draft" if is_task else "reply") if is_reply else "message" if own == text else "request"
        if not text.strip():
            return None
        ended, facts = outdated(store, self._space_id, basis)
        label = ", ".join(filter(None, [message.speaker, f"{message.time:%d %b %Y}"]))
        label = "; ".join(filter(None, [label, ended]))
        text = excerpt(text, scene.message.content, OFFERED_LENGTH)
        return Block(
            kind,
            dated(text, message.time.date()) if kind == "message" else text,
            (message.ref, *facts),
            PRIORITY,
            label,
        )

    def _given(self, reply: Message) -> list[Message]:
        receipt = self._store.receipts.get(reply.id)
        sources = (
            ref for block in (receipt.given if receipt else ()) if block.place == "note" for ref in block.sources
        )
        return self._store.messages.several(ref.id for ref in sources if ref.kind == "message")

    def _bearing(self, scene: Scene, found: Sequence[tuple[Recalled, Block]]) -> list[Block]:
        """Drops what the reranker is sure is beside the point. Old work must do better, unless it is asked for."""
        asked = scene.message.content[:MAX_QUERY]
        if not found or not (reranker := self._models.reranker()).reads(asked):
            return [block for _, block in found]
        scale = reranker_scale(self._store.thresholds, reranker)
        texts = [self._in_context(item, block.text) for item, block in found]
        return [
            block
            for (item, block), score in zip(found, reranker.score(asked, texts), strict=True)
            if scale.margin(score)
            > (0 if block.kind in ("request", "draft") and scene.intent != "chats" else UNRELATED)
            or item.signals["time"] >= 1  # It knows nothing of dates.
            or not reranker.reads(block.text)
        ]

    def _in_context(self, item: Recalled, text: str) -> str:
        """An answer such as "The oboe" makes sense only after its question."""
        message = item.message
        answers = message.role == "assistant" or item.signals["answers a match"]
        before = self._store.messages.between(message.conversation_id, before=message.id, last=1) if answers else []
        spoken = ": ".join(filter(None, [message.speaker, text]))
        return "\n".join([*(earlier.content[-OFFERED_LENGTH // 2 :] for earlier in before), spoken])

    def _candidates(
        self, cues: Cues, limit: int, asking: Message | None
    ) -> tuple[list[InContext], dict[int, Match], dict[str, float]]:
        messages = self._store.messages
        words = cues.words[:MAX_TERMS] or query_words(cues.text)
        query = self._index.query(cues.text, words)
        for count in (limit, 4 * limit, 16 * limit):  # Versions that are out of view must not crowd out the rest.
            found = self._index.candidates(query, count)
            hits = [message.id for message in messages.several(found)]
            if 2 * len(hits) >= len(found):
                break
        ids = {*hits, *messages.following(hits, 2), *self._in_period(cues)}
        candidates = [item for item in messages.in_context(ids) if not _is_later(item.message, asking)]
        measured = np.array(sorted(ids | {other.id for item in candidates for other in item.before}), np.int64)
        scale = embedder_scale(self._store.thresholds, self._models.embedder())
        meaning = margins(scale, self._index.similarities(query, measured)[0], UNEMBEDDED)
        held = (frozenset(compress(query.matches.words, row)) for row in query.matches.held(measured).tolist())
        matches = map(Match, meaning.tolist(), query.matches.shares(measured).tolist(), held)
        rarity = dict(zip(query.matches.words, query.matches.rarity().tolist(), strict=True))
        return candidates, dict(zip(measured.tolist(), matches, strict=True)), rarity

    def _in_period(self, cues: Cues) -> list[int]:
        if cues.period is None:
            return []
        last = min(cues.period.last, date.max - timedelta(DAYS_AFTER * 2)) + timedelta(DAYS_AFTER)
        return self._store.messages.written(self._space_id, cues.period.first, last, IN_PERIOD)


def _told(text: str, is_task: bool) -> str:
    """What the user tells of their own in a message. Of a request, that is whatever comes before the asking."""
    if not is_task:
        return without_paste(text)
    said = (sentence for sentence, _ in own_sentences(split_quote(text)[1].partition("\n")[0]))
    return " ".join(takewhile(lambda sentence: intent_of(sentence) == "talk", said))


def _is_about(match: Match, cues: Cues) -> bool:
    return match.margin > 0 or (match.margin > -1 and len(match.words) > len(cues.words) / 2)


def _is_later(message: Message, asking: Message | None) -> bool:
    return asking is not None and message.conversation_id == asking.conversation_id and message.id >= asking.id
