"""Makes a message of a text that was taken from another program. `Chats.send` does the rest.

The text is quoted, so a model gets it as a source, and memory never takes it for the user's own words.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from deskmate.assistants.folder import DEFAULT
from deskmate.assistants.planner import REMOTE_REPLY_TOKENS
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.text import is_chinese, stop_words, storable, with_quote

MAX_TAKEN = 20_000  # characters
MAX_REWRITTEN = 3_000  # A longer text might be read in parts, and notes on it are no translation.
SHORT = 500  # The translation of a longer text may not fit in a reply of the usual length.
ENGLISH_SHARE = 0.25  # of a text's words, that are "the", "of" and the like
QUICK_ASSISTANTS = {"explain": DEFAULT, "translate": "translator", "rewrite": "editor", "summarise": DEFAULT}  # by task
_JAPANESE_OR_KOREAN = re.compile("[\u3041-\u30fa\uac00-\ud7a3]")


@dataclass(frozen=True)
class QuickMessage:
    text: str
    choices: dict[str, Any] = field(default_factory=dict)  # for `Chats.send`


@dataclass(frozen=True)
class TakenText:
    """`language` is the user's: "en", "zh_CN" or "zh_TW"."""

    text: str
    language: str

    def __post_init__(self) -> None:
        if len(self.text) > MAX_TAKEN:
            raise DeskmateError(f"Quick ask takes at most {MAX_TAKEN:,} characters. Add a longer text to the library.")

    def ask(self, question: str) -> QuickMessage:
        return QuickMessage(self._message(question))

    def hand_to(self, assistant: str) -> QuickMessage:
        return QuickMessage(self._message(_wording(self.language)["assistant"]), {"assistant": assistant})

    def do(self, task: str) -> QuickMessage:
        """`task` is one of `QUICK_ASSISTANTS`."""
        choices: dict[str, Any] = {"assistant": QUICK_ASSISTANTS[task], "alone": True}
        if task in ("translate", "rewrite"):
            if len(self.text) > MAX_REWRITTEN:
                raise DeskmateError(f"Quick ask translates or rewrites at most {MAX_REWRITTEN:,} characters.")
            if len(self.text) > SHORT:
                choices["max_tokens"] = REMOTE_REPLY_TOKENS
        # A model tends to reply in the language of the request.
        language = {"translate": self._other_language, "rewrite": self._own_language}.get(task, self.language)
        return QuickMessage(self._message(_wording(language)[task]), choices)

    def _message(self, words: str) -> str:
        return storable(with_quote(self.text, words))

    @property
    def _chinese(self) -> str:
        return "zh_CN" if self.language == "en" else self.language

    @property
    def _own_language(self) -> str:
        return self._chinese if is_chinese(self.text) and not _JAPANESE_OR_KOREAN.search(self.text) else "en"

    @property
    def _other_language(self) -> str:
        """Chinese for English and English for Chinese. For a third language, or in doubt, the user's."""
        if self._own_language != "en":
            return "en"
        words = re.findall(r"[^\W\d_]+", self.text.lower())
        common = sum(word in stop_words() for word in words) - sum(not word.isascii() for word in words)
        return self._chinese if common > ENGLISH_SHARE * len(words) else self.language


def _wording(language: str) -> dict[str, str]:
    words: dict[str, str] = packaged("assistants/quick.toml")[language]
    return words
