"""Gives a conversation a title, from the first message that says what it is about."""

import re
from collections.abc import Callable
from threading import Event

from deskmate.files import packaged
from deskmate.models.few_shot import few_shot
from deskmate.records import Ref
from deskmate.store import Store
from deskmate.text import fold, has_chinese, is_chinese, key_stems, key_terms, shorten, stems, storable, terms, unmarked
from deskmate_models import ChatModel, Request

READ_LENGTH = 300  # characters
TITLE_LENGTH = 48
TITLE_TOKENS = 24
TOPIC_TERMS = {"english": 2, "chinese": 4}  # a greeting has fewer
NEW_WORDS = {"english": 2, "chinese": 4}  # that a title may add to sum up; Chinese goes by its characters
CHINESE_LENGTH = 20  # twice what the model is asked for; more is a sentence, which TITLE_TOKENS may have cut
_FIGURE = re.compile(r"\d+|[一二两三四五六七八九十百千万半]+(?=个?[年月周天日元块])")
_LAID_OUT = re.compile(r"[|`{\[<>]|[-+•] |\d+[.)] ")  # how a table, code or a list begins
_YOU = re.compile(r"\byours?\b|\byou\b|[你您]", re.IGNORECASE)
_AT = re.compile(r"(?<![A-Za-z0-9_-])[@＠](?=\w)")
# A file's name may hold spaces, and then ends at its extension.
_OPENING_MENTIONS = re.compile(r"^(?:[@＠](?:(?:[\w-]+ ){1,4}[\w-]+\.[A-Za-z]\w{1,3}\b|\S+)\s*)+")


class Titler:
    def __init__(self, store: Store, model: Callable[[], ChatModel]) -> None:
        self._store = store
        self._model = model

    def write(self, conversation_id: int, stop: Event | None = None) -> None:
        """Does nothing if the conversation has a title, or holds only greetings so far."""
        store = self._store
        conversation = store.conversations.get(conversation_id)
        if conversation is None or conversation.title:
            return
        for message in store.messages.between(conversation_id):
            text = _without_mentions(shorten(unmarked(message.content), READ_LENGTH))
            if message.role == "user" and _has_topic(text):
                title = self._title(text, stop)
                with store.write():
                    # The user may have edited or deleted the message while the model worked.
                    unchanged = store.messages.get(message.id) == message
                    if unchanged and store.conversations.suggest_title(conversation_id, title):
                        store.provenance.record(Ref("title", conversation_id), [message.ref])
                return

    def _title(self, text: str, stop: Event | None) -> str:
        prompt = packaged("memory/titles.toml")[_language(text)]
        request = Request(
            few_shot(prompt["task"], prompt["examples"], text), TITLE_TOKENS, stop_texts=("\n",), lane="titles"
        )
        written = storable("".join(self._model().stream(request, stop))).strip().partition("\n")[0]
        title = written.strip("\"'“”《》*#.。 ")
        if not title or _is_answer(title, text) or _is_invented(title, text):
            title = shorten(text.rstrip(".。"), TITLE_LENGTH)
        return title[0].upper() + title[1:]


def _without_mentions(text: str) -> str:
    """Chats about one file would all begin alike, so its name stays only where the rest has no topic."""
    rest = _OPENING_MENTIONS.sub("", text)
    return _AT.sub("", rest if _has_topic(rest) else text)


def _is_answer(title: str, text: str) -> bool:
    """Whether the model spoke to the user instead of naming the message."""
    if len(title) > TITLE_LENGTH or sum(map(has_chinese, title)) > CHINESE_LENGTH:
        return True
    return bool(_LAID_OUT.match(title) or (_YOU.search(title) and not _YOU.search(text)))


def _is_invented(title: str, text: str) -> bool:
    """Whether it brings a figure, or many words, that the message does not hold."""
    if set(_FIGURE.findall(fold(title))) - set(_FIGURE.findall(fold(text))):
        return True
    return len(key_stems(title) - stems(terms(text))) > NEW_WORDS[_language(title)]


def _language(text: str) -> str:
    return "chinese" if is_chinese(text) else "english"


def _has_topic(text: str) -> bool:
    return len(key_terms(text)) >= TOPIC_TERMS[_language(text)]
