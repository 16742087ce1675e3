"""Turn the bytes of tokens into text that is safe to show."""

import codecs
from collections.abc import Sequence


class ReplyText:
    """Holds back half a character, and anything that may yet become a stop text."""

    def __init__(self, stop_texts: Sequence[str]) -> None:
        self._stop_texts = [text for text in stop_texts if text]
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._held = ""
        self.stopped = False

    def add(self, piece: bytes) -> str:
        text = self._held + self._decoder.decode(piece)
        if stops := [text.index(stop) for stop in self._stop_texts if stop in text]:
            self.stopped, self._held = True, ""
            return text[: min(stops)]
        doubtful = (start for start in range(len(text)) if self._begins_stop(text[start:]))
        safe = next(doubtful, len(text))
        self._held = text[safe:]
        return text[:safe]

    def rest(self) -> str:
        """What was held back when the reply ended. Half a character is dropped."""
        return self._held

    def _begins_stop(self, text: str) -> bool:
        return any(stop.startswith(text) for stop in self._stop_texts)
