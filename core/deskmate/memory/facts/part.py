"""The memory parts that offer facts: a profile for every reply, and notes on what a message mentions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain, zip_longest

from deskmate.memory.claims import listed, with_value
from deskmate.memory.facts import roles
from deskmate.memory.facts.sentences import Voice, day_of
from deskmate.memory.own_words import own_words
from deskmate.periods import Period, find_period
from deskmate.records import ROLE, Block, Entity, Fact, Message, Ref, Scene
from deskmate.store import Store
from deskmate.text import fold, has_chinese, shorten, stop_words
from deskmate.values import lookup_words, phrases

READ_LENGTH = 600  # characters at each end of a long message
PROFILE_FACTS, PINNED_FACTS = 10, 12
ENTITIES, CANDIDATES = 6, 30
OFFERED, OFFERED_NEAR, FROM_EACH_NEIGHBOUR = 8, 4, 2
LINE_LENGTH = 300
ENDED_NAMED, ENDED_LENGTH = 3, 60
PROFILE, MENTIONED, NEAR = 85, 70, 60  # priorities


class Question:
    def __init__(self, text: str) -> None:
        self.text = text if len(text) <= 2 * READ_LENGTH else f"{text[:READ_LENGTH]} {text[-READ_LENGTH:]}"
        self.words = lookup_words(self.text[:READ_LENGTH]) | lookup_words(self.text[-READ_LENGTH // 3 :])
        self.past = self.has("past")
        self.topics = {topic for topic, cues in listed("cues").items() if self.words & _cue_words(cues)}

    def has(self, pattern: str) -> bool:
        return re.search(listed(pattern), fold(self.text)) is not None

    def fit(self, fact: Fact) -> float:
        if fact.topic.startswith(ROLE):  # a question's role and name say who is meant, not what is asked
            return 0
        shared = self.words & lookup_words(f"{fact.relation} {fact.value}")
        # One Chinese character in common says little, unless it is the whole value.
        weights = (0.3 if len(word) == 1 and has_chinese(word) and word != fold(fact.value) else 1 for word in shared)
        return sum(weights) + (fact.topic in self.topics)


class FactPart:
    """With `neighbours`, it also follows one step of the graph."""

    def __init__(self, store: Store, space_id: int, neighbours: bool) -> None:
        self._store = store
        self._space_id = space_id
        self._neighbours = neighbours

    def offer(self, scene: Scene) -> Iterator[Block]:
        user_id = self._store.entities.user(self._space_id)
        yield from self._profile(user_id)
        # Someone in a text that is handed over for a task is no one of the user's.
        question = Question(own_words(scene.message.content) if scene.intent == "task" else scene.message.content)
        entities = self._mentioned(question.text, user_id)
        if not entities and question.has("pronoun") and scene.intent != "task":
            before = [message.content for message in scene.history[-2:] if message.role == "user"]
            entities = self._mentioned(Question(" ".join(before)).text, user_id)
        lists = [self._ranked(entity.id, question) for entity in entities]
        if user_id and (not entities or question.has("first_person")):
            lists.append([fact for fact in self._ranked(user_id, question) if question.fit(fact) >= 1])
        if period := find_period(question.text, scene.message.time.date()):
            subjects = [entity.id for entity in entities] or [user_id or 0]
            lists.append(self._within(subjects, period, question))
        direct = _in_turns(lists)[:OFFERED]
        near = self._near(entities, direct, question, user_id) if self._neighbours else []
        voice = Voice(self._store.entities, first_person=False)
        for fact in direct + near:
            if fact.message_id != scene.message.id:  # which is so when a reply is written again
                text, priority = shorten(voice.sentence(fact), LINE_LENGTH), MENTIONED if fact in direct else NEAR
                yield Block("fact", text, voice.sources(fact), priority, _label(fact, question))

    def _profile(self, user_id: int | None) -> Iterator[Block]:
        """It sits in the prompt's cached start, so it depends on neither the message nor the day."""
        topics = listed("profile")
        facts = self._store.facts.on_topics(user_id, topics, ended=False) if user_id else []
        facts = sorted(facts, key=lambda fact: (topics.index(fact.topic), fact.id))[:PROFILE_FACTS]
        facts = list(dict.fromkeys(facts + self._store.facts.pinned(self._space_id)[:PINNED_FACTS]))
        voice = Voice(self._store.entities, first_person=False)
        for fact in facts:  # one by one, so that a local-only fact holds back no other
            text = shorten(voice.sentence(fact), LINE_LENGTH)
            yield Block("profile", text, voice.sources(fact), PROFILE, place="standing")

    def _mentioned(self, text: str, user_id: int | None) -> list[Entity]:
        entities = self._store.entities
        labels = entities.named(self._space_id, phrases(text))
        # "Will" is a name only with its capital.
        labels = [label for label in labels if fold(label.words) not in stop_words() or label.words in text]
        named = list(dict.fromkeys(label.entity_id for label in labels))
        held: list[int] = []
        owners = named
        for role in roles.roles_in(text):  # "my sister's husband" is looked for under the sister first
            choices = (
                [label.entity_id for i in ids for label in entities.owned(i, role)] for ids in (owners, [user_id or 0])
            )
            if holders := next(filter(None, choices), None):
                owners = [holder for holder in holders if holder in named] or holders
                held = owners + held
        # "My colleague Sam" rules out the other Sam.
        placed = {fold(label.words) for label in labels if label.entity_id in held}
        others = [label.entity_id for label in labels if fold(label.words) not in placed]
        return entities.several([*held, *others][: 2 * ENTITIES])[:ENTITIES]

    def _ranked(self, entity_id: int, question: Question) -> list[Fact]:
        facts = self._store.facts
        found = dict.fromkeys(
            facts.with_words(entity_id, question.words, question.past, CANDIDATES)
            + facts.on_topics(entity_id, question.topics, question.past, CANDIDATES)
            + facts.about(entity_id, question.past, CANDIDATES)
        )
        return sorted(found, key=lambda fact: (-question.fit(fact), fact.current, not (fact.own or fact.pinned)))

    def _within(self, subjects: Sequence[int], period: Period, question: Question) -> list[Fact]:
        """What happened, began or ended in a period or, if the question says "since", from then on."""
        last = date.max if question.has("since") else period.last
        facts = (fact for subject in subjects for fact in self._store.facts.about(subject, True, 20 * CANDIDATES))
        found = [f for f in facts if any(time and period.first <= time.date() <= last for time in (f.since, f.until))]
        return sorted(found, key=lambda fact: -question.fit(fact)) if question.past or question.has("since") else []

    def _near(
        self, entities: Sequence[Entity], direct: Sequence[Fact], question: Question, user_id: int | None
    ) -> list[Fact]:
        """The user is everyone's neighbour, and so counts as nobody's."""
        ids = [end for fact in direct for end in (fact.object_id, fact.subject_id)]
        for entity in entities:
            ids += [label.entity_id for label in self._store.entities.owned(entity.id)]
            ids += [label.owner_id for label in entity.labels]
        seen = {user_id, *(entity.id for entity in entities)}
        neighbours = [i for i in dict.fromkeys(ids) if i and i not in seen][:ENTITIES]
        lists = [[f for f in self._ranked(i, question) if f not in direct][:FROM_EACH_NEIGHBOUR] for i in neighbours]
        return sorted(_in_turns(lists), key=lambda fact: -question.fit(fact))[:OFFERED_NEAR]


def outdated(store: Store, space_id: int, messages: Iterable[Message]) -> tuple[str, list[Ref]]:
    """What the messages state that has since ended. It is named, since the rest of them may still hold.

    The facts that tell so come with it, so that their marks are heeded.
    """
    labels, sources = [], []
    for said in (statement for message in messages for statement in store.statements.of_message(message.id)):
        if said.effect != "states":  # "I used to live in York" is as true as ever
            continue
        alike = store.statements.on_topic(said.subject_id, said.topic, said.key)
        facts = store.facts.several(space_id, {s.fact_id for s in alike if s.fact_id and s.negated == said.negated})
        if facts and not any(fact.current for fact in facts):  # the user may have moved back
            last = facts[-1]
            is_chinese = has_chinese(last.relation)
            words = with_value(last.relation, last.value) if is_chinese else f"{last.relation} {last.value}"
            labels.append(f"{_ended_label(last)}: {shorten(words, ENDED_LENGTH)}")
            sources.append(Ref("fact", last.id))
    return "; ".join(list(dict.fromkeys(labels))[:ENDED_NAMED]), sources


def _cue_words(cues: str) -> set[str]:
    return {word for cue in cues.split() for word in ([cue] if has_chinese(cue) else lookup_words(cue))}


def _in_turns(lists: Iterable[Sequence[Fact]]) -> list[Fact]:
    """One from each list in turn, so that no entity crowds out another."""
    return [fact for fact in dict.fromkeys(chain.from_iterable(zip_longest(*lists))) if fact]


def _label(fact: Fact, question: Question) -> str:
    since = f"since {fact.since:%d %b %Y}" if question.has("since") else ""
    return _ended_label(fact) or day_of(fact) or since


def _ended_label(fact: Fact) -> str:
    if fact.until is None:
        return ""
    return (
        f"{fact.until:%Y-%m-%d} 起不再如此"
        if has_chinese(fact.relation)
        else f"no longer true since {fact.until:%d %b %Y}"
    )
