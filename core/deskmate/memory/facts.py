"""Learns facts from what the user says, and offers those that a message touches."""

import json
import re
from collections.abc import Iterator
from threading import Event

from deskmate.files import packaged
from deskmate.memory.part import Scene
from deskmate.models import Models
from deskmate.records import USER, Block, Fact, Ref
from deskmate.store import Store
from deskmate.text import HAN, key_terms, sentences
from deskmate_models import Request, Turn

MAX_SENTENCES = 6
MAX_SENTENCE = 240
MAX_SPAN_WORDS = 4
OFFERED = 6
PRIORITY = 70


class Facts:
    def __init__(self, store: Store, space_id: int, models: Models) -> None:
        self._store = store
        self._space_id = space_id
        self._models = models

    def all(self, ended: bool = False) -> list[Fact]:
        return [fact for fact in self._store.facts.all(self._space_id) if ended or fact.current]

    def offer(self, scene: Scene) -> Iterator[Block]:
        words = set(key_terms(scene.message.content))
        shared = {fact: len(words & set(key_terms(f"{fact.text} {fact.quote}"))) for fact in self.all()}
        for fact in sorted(filter(shared.get, shared), key=lambda fact: -shared[fact])[:OFFERED]:
            yield Block("fact", fact.quote, (Ref("fact", fact.id), Ref("message", fact.message_id)), PRIORITY)

    def learn(self, message_id: int, stop: Event | None = None) -> None:
        message = self._store.messages.get(message_id)
        for sentence in sentences(message.content)[:MAX_SENTENCES] if message else ():
            if len(sentence) <= MAX_SENTENCE and sentence[-1] not in "?？" and (found := self._extract(sentence, stop)):
                with self._store.write():
                    if message and self._store.messages.get(message_id) == message:
                        self._store.facts.add(self._space_id, message, *found, quote=sentence)

    def _extract(self, sentence: str, stop: Event | None) -> tuple[str, str, str] | None:
        """The grammar lets the model copy only spans of the sentence."""
        words = list(re.finditer(f"[{HAN}]|[^\\W{HAN}]+", sentence))
        spans = {sentence[a.start() : b.end()] for i, a in enumerate(words) for b in words[i : i + MAX_SPAN_WORDS]}
        if len(words) < 3:
            return None
        choices = " | ".join(json.dumps(span, ensure_ascii=False) for span in sorted(spans))
        grammar = f'root ::= "none" | ("{USER}" | span) " | " span " | " span\nspan ::= {choices}'
        prompt = packaged("memory/facts.toml")
        turns = [Turn("system", prompt["task"])]
        for said, fact in prompt["examples"]:
            turns += [Turn("user", said), Turn("assistant", fact)]
        request = Request((*turns, Turn("user", sentence)), max_tokens=48, grammar=grammar, lane="facts")
        match "".join(self._models.chat().stream(request, stop)).split(" | "):
            case [subject, relation, value] if value in spans and value not in subject + relation:
                return USER if subject.casefold() in ("i", "my", "我") else subject, relation, value
        return None
