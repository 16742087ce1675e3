"""Finds the e-mails that a question means: by who wrote them, by when, and by their place in a thread.

Words alone cannot: "in March" and "the last" stand in no message, and an answer seldom repeats its subject.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache

from deskmate.files import packaged
from deskmate.library.scope import Scope, bare
from deskmate.library.search import DocumentSearch, Found
from deskmate.periods import Period, find_period, relativedelta
from deskmate.sorter import scores_of
from deskmate.store import Store
from deskmate.text import HAN, fold, key_terms, stems, stop_words

KINDS = "library/mail_search.toml"
BREADTH = 30  # passages among which the newest or the oldest is looked for
MESSAGES = 3  # that are read for a person or a time
CLOSE = 8.0  # below the best score
NAMESAKES = 3  # a word that more senders sign with is no trade
YEARS = 30
WRITERS, SPELLINGS = 3, 3  # the fewest who write to a mailbox's owner, and the most names that an owner goes by
_WORD = f"[{HAN}]+|[^\\W_{HAN}]+"
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+", re.ASCII)


@dataclass(frozen=True)
class Mailed:
    hits: Sequence[Found]
    notes: dict[int, str] = field(default_factory=dict)  # what the model is told of a message, by its id


@dataclass(frozen=True)
class _People:
    senders: Sequence[str] = ()
    words: frozenset[str] = frozenset()  # of the question, which name them
    are_sure: bool = False  # as names, where "energy" in "my energy bill" may be just a word


class MailSearch:
    def __init__(self, store: Store, space_id: int, search: DocumentSearch) -> None:
        self._store = store
        self._space_id = space_id
        self._search = search
        self._names = lru_cache(1)(lambda revision: _names(store.mail.senders(space_id)))
        self._owners = lru_cache(1)(lambda revision: _owners(store.mail.correspondence(space_id)))

    def refine(self, question: str, hits: Sequence[Found], scope: Scope, today: date, *, pointed: bool) -> Mailed:
        """`hits` are those of a plain search. With `pointed`, the question is known to be for the documents."""
        mailed, documents = self._chosen(question, hits, scope, today, pointed), self._store.documents
        notes = dict(mailed.notes)
        for one in documents.several({item.passage.document_id for item in mailed.hits}):
            if one.sender and one.sender in self._owners(documents.revision()):
                notes[one.id] = ", ".join(filter(None, ["written by me", notes.get(one.id)]))
        return Mailed(mailed.hits, notes)

    def _chosen(self, question: str, hits: Sequence[Found], scope: Scope, today: date, pointed: bool) -> Mailed:
        if not (names := self._names(self._store.documents.revision())):
            return Mailed(hits)
        period = find_period(question, today)
        people = self._named(question, names)
        kind = _kind(question, people)
        rest = fold(question).replace(period.phrase, " ") if period else question
        if not (people.senders or period) and kind not in ("newest", "oldest"):
            return self._with_outcome(hits, scope)
        ids = self._messages(people, period, scope, kind)
        found = self._search.among(rest, BREADTH, frozenset(ids)) if ids else []
        topic = stems(term for term in key_terms(bare(rest)) if len(term) > 1) - stems(people.words) - _frame()
        is_meant = bool(people.senders or (period and not topic)) and kind != "other"
        is_wanted = is_meant or (pointed and (people.are_sure or not hits))
        if not found or not (is_wanted or (found[0].relevant and (pointed or kind != "other"))):
            return self._with_outcome(hits, scope)
        letters = self._store.mail.letters(item.passage.document_id for item in hits)
        if kind in ("newest", "newest_to", "oldest"):
            chosen = self._at_end(found, ids, topic, is_newest=kind != "oldest")
            return Mailed(
                [*chosen.hits, *(one for one in hits if one.passage.document_id not in letters)], chosen.notes
            )
        # A date or a name may also be what a message speaks of, and not when or by whom it was sent.
        spoken = set(key_terms(period.phrase)) if period else people.words
        others = [
            item
            for item in hits
            if item.passage.document_id not in letters
            or not (period or people.are_sure)
            or (
                spoken and spoken <= set(key_terms(bare(item.passage.text))) | set(re.findall(_WORD, item.passage.text))
            )
        ]
        close = [item for item in found if found[0].score - item.score <= CLOSE]
        firsts = list(dict.fromkeys(item.passage.document_id for item in close))[:MESSAGES]
        own = [item for item in close if item.passage.document_id in firsts][: 2 * MESSAGES]
        both = [*own, *others] if period or people.are_sure else [*others, *own]
        # Another person's reply would pass for what the one who is named said.
        theirs = set(ids) if people.are_sure and kind != "other" else None
        return Mailed(both) if period else self._with_outcome(both, scope, theirs)

    def _named(self, question: str, names: dict[str, set[str]]) -> _People:
        """The senders whose names the question holds, or else those who sign with one of its words, as "plumber"."""
        plain = bare(question)
        proper = {bare(word) for word in re.findall(_WORD, question) if word[0].isupper()}
        asked = {*re.findall(_WORD, plain), *_ADDRESS.findall(plain)}
        for run in re.findall(f"[{HAN}]+", plain):
            asked |= {run[start : start + size] for start in range(len(run)) for size in range(2, 9)}
        held = asked & names.keys()
        sure = {word for word in held if word in proper or "@" in word or re.match(f"[{HAN}]", word)}
        if words := {word for word in sure if "@" in word} or sure or held:
            each = {
                sender: {word for word in words if sender in names[word]} for word in words for sender in names[word]
            }
            # "Ines Duarte" is not every Ines.
            ways = set(map(frozenset, each.values()))
            senders = [sender for sender, own in each.items() if not any(own < other for other in ways)]
            return _People(senders, frozenset(words), bool(sure))
        signers = {term: self._signers(term) for term in key_terms(question)[:BREADTH] if len(term) > 1}
        signers = {term: found for term, found in signers.items() if 0 < len(found) <= NAMESAKES}
        return _People(sorted({one for found in signers.values() for one in found}), frozenset(signers))

    def _signers(self, term: str) -> set[str]:
        if term.isdigit() or stems([term]) <= _frame():
            return set()
        rows = self._store.mail.signatures(self._space_id, term)
        return {sender for sender, signature in rows if term in key_terms(signature)}

    def _messages(self, people: _People, period: Period | None, scope: Scope, kind: str) -> list[int]:
        """The newest first. If a word that may be no name leaves none, it was no name."""
        mail, times, allowed = self._store.mail, _times(period) if period else (), self._search.selected(scope)
        ids = (
            []
            if kind == "newest_to" and people.senders
            else mail.ids(self._space_id, senders=people.senders, times=times)
        )
        if kind in ("newest_to", "said_to") and people.senders:
            addresses = [address for one in people.senders for address in _ADDRESS.findall(one.lower())]
            ids += mail.ids(self._space_id, recipients=addresses or people.senders, times=times)
        if not ids and not people.are_sure and times:
            ids = mail.ids(self._space_id, times=times)
        return [one for one in ids if allowed is None or one in allowed]

    def _at_end(self, found: Sequence[Found], ids: list[int], topic: set[str], *, is_newest: bool) -> Mailed:
        """The last or first of the threads that are about the topic, and the best hit beside it."""
        mail = self._store.mail
        shared = [len(topic & stems(key_terms(f"{one.passage.heading} {one.passage.text}"))) for one in found]
        about = [one for one, count in zip(found, shared, strict=True) if count == max(shared) > 0] or found[:1]
        if topic:
            threads = set(
                mail.in_threads(self._space_id, mail.letters(one.passage.document_id for one in about).values())
            )
            ids = [one for one in ids if one in threads] or ids
        ordered = ids if is_newest else ids[::-1]
        end = next((one for one in ordered if any(letter.sent for letter in mail.letters([one]).values())), ids[0])
        note = f"the {'latest' if is_newest else 'earliest'} of {len(ids):,}" if len(ids) > 1 else ""
        own = [one for one in found if one.passage.document_id == end][:MESSAGES]
        return Mailed([*self._opening(end), *own], {end: note})

    def _with_outcome(self, hits: Sequence[Found], scope: Scope, among: set[int] | None = None) -> Mailed:
        """What a message proposes, a later one in its thread may have changed. Only one `among` these is added."""
        mail, allowed = self._store.mail, self._search.selected(scope)
        for letter in mail.letters(item.passage.document_id for item in hits[:1]).values():
            thread = mail.in_threads(self._space_id, [letter._replace(topic="")])
            thread = [one for one in thread if allowed is None or one in allowed]
            if (wanted := [one for one in thread if among is None or one in among or one == letter.id])[1:]:
                note = "the latest in its thread" if wanted[0] == thread[0] else "its writer's latest in the thread"
                return Mailed([*hits, *self._opening(wanted[0])], {wanted[0]: note})
        return Mailed(hits)

    def _opening(self, document_id: int) -> list[Found]:
        passages = self._store.passages
        return [Found(one, 0.0, True) for one in passages.several(passages.first_in(document_id, 1)).values()]


def _names(senders: Sequence[str]) -> dict[str, set[str]]:
    """The senders by their addresses and by each word of their names."""
    names: dict[str, set[str]] = defaultdict(set)
    for sender in senders:
        plain = bare(sender)
        shown = _ADDRESS.sub("", plain).strip('<>" ') or plain.partition("@")[0]
        words = (word for word in re.findall(_WORD, shown) if len(word) > 1 and not word.isdigit())
        for word in (*words, *_ADDRESS.findall(plain)):
            if word not in stop_words() and not stems([word]) <= _frame():
                names[word].add(sender)
    return dict(names)


def _owners(correspondence: Sequence[tuple[int, str, str]]) -> set[str]:
    """The senders who are the user: most people in a mailbox write to its owner, and far fewer to anyone else."""
    senders: dict[int, set[str]] = defaultdict(set)
    writers: dict[int, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for mailbox, sender, recipients in correspondence:
        senders[mailbox].add(sender)
        for address in _ADDRESS.findall(recipients.lower()):
            writers[mailbox][address].add(sender)
    names: dict[str, set[str]] = defaultdict(set)
    for sender in set[str]().union(*senders.values()):
        for address in _ADDRESS.findall(sender.lower())[-1:]:  # A name, too, may look like an address.
            names[address].add(sender)
    owners: set[str] = set()
    for mailbox, to in writers.items():
        (most, address), (second, _), *_ = sorted(
            [*((len(who), one) for one, who in to.items()), (0, "")], reverse=True
        )
        # A mailing list sends under many names.
        if most >= max(WRITERS, 2 * second, len(senders[mailbox]) / 2) and len(names[address]) <= SPELLINGS:
            owners |= names[address]
    return owners


def _kind(question: str, people: _People) -> str:
    plain = bare(question)
    for word in sorted(people.words if people.are_sure else (), key=len, reverse=True):
        plain = re.sub(f"(?<![a-z]){re.escape(word)}(?![a-z])", "n", plain)
    scores = scores_of(re.sub(r"\bn(?: n\b)+", "n", plain), KINDS)
    return max(scores, key=scores.__getitem__)


@cache
def _frame() -> set[str]:
    """The words with which people ask for mail, which say nothing of its subject."""
    kinds = packaged(KINDS)
    texts = (text for kind in ("newest", "newest_to", "oldest") for text in kinds[kind])
    return stems(key_terms(" ".join(texts)))


def _times(period: Period) -> list[tuple[datetime, datetime]]:
    """In this computer's zone. A month without its year is that of any year."""
    if not 1971 < period.first.year < 2200:
        return [(datetime(2200, 1, 1),) * 2]
    first, last = (datetime.combine(day, time.min) for day in (period.first, period.last))
    steps = (relativedelta(years=back) for back in range(YEARS if period.any_year else 1))
    return [(first - step, last - step + timedelta(1)) for step in steps]
