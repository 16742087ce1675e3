"""What a message's headers say of its people, its date and its thread."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from deskmate.library.readers.quoting import key_of
from deskmate.records import Envelope
from deskmate.text import shorten, storable

LONGEST = 2000  # characters of a header that are kept apart from the text
YEARS = range(1971, 2200)  # a date outside them comes from a broken clock
_PREFIXES = re.compile(
    r"^(?:(?:re|fwd?|aw|wg|sv|回[复覆]|答[复覆]|[转轉][发發寄]) ?(?:\[\d+\])? ?[:：] ?)+", re.IGNORECASE
)


def of(headers: Mapping[str, str], words: str) -> Envelope:
    """`words` is the key of the message's own text."""

    def line(*names: str) -> str:
        return storable(shorten(", ".join(filter(None, map(headers.get, names))).replace("\0", " "), LONGEST))

    # Every reply names the thread's first message first.
    ids = re.findall(
        r"<[^<>]+>", " ".join(headers.get(name, "") for name in ("references", "in-reply-to", "message-id"))
    )
    thread, topic = key_of("".join(ids[:1])), key_of(_PREFIXES.sub("", line("subject")))
    sent = _time(headers.get("date", "")) or _time(headers.get("received", "").rpartition(";")[2])
    return Envelope(
        line("from") or line("sender"), line("to", "cc", "bcc"), sent, line("subject"), thread, topic, words
    )


def _time(text: str) -> datetime | None:
    try:
        time = parsedate_to_datetime(text)
    except (ValueError, OverflowError, IndexError):
        try:
            time = datetime.fromisoformat(text)
        except ValueError:
            return None
    return time.replace(tzinfo=time.tzinfo or UTC) if time.year in YEARS else None
