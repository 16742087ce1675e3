"""Times, as programs and people write them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time

from deskmate.clock import local
from deskmate.conversations.formats.entry import Unreadable

ADVICE = "write it like 2025-05-08T13:56:00"
DATES = ["%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %b %d"]
SHORT_DATES = ["%d %m %y", "%m %d %y", "%y %m %d", "%d %b %y"]

_CLOCK = re.compile(
    r"(?:(?<=\d)T)?(?P<before>上午|下午)?\s*(?P<hour>\d{1,2})(?P<rest>:\d\d(?::\d\d(?:\.\d+)?)?)"
    r"\s*(?P<after>[ap]\.?m\.?)?\s*(?P<utc>Z|UTC|GMT)?(?P<offset>[+-]\d\d(?::?\d\d)?)?",
    re.IGNORECASE,
)
_FILLER = re.compile(r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\b(?:at|on|of)\b|(?<=\d)(?:st|nd|rd|th)\b|[-/.,年月日]")


def parse_time(value: object) -> datetime | None:
    """A time without a zone is local."""
    text = "" if value is None else str(value).strip()
    if not text:
        return None
    try:
        return local(local(_parse(text)).astimezone(UTC))
    except (ValueError, OverflowError, OSError) as error:
        raise Unreadable(f"the time '{text}' is not understood; {ADVICE}") from error


def _parse(text: str) -> datetime:
    if re.fullmatch(r"(\d{9,10}|\d{12,13})(\.\d+)?", text):
        count = float(text)  # of seconds or milliseconds since 1970
        return datetime.fromtimestamp(count / 1000 if count >= 1e11 else count, UTC)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    clock = _CLOCK.search(text)
    days = _days(_CLOCK.sub(" ", text, count=1))
    if len(days) > 1:
        raise Unreadable(f"the time '{text}' could be on {' or '.join(map(str, sorted(days)))}; {ADVICE}")
    (day,) = days
    return datetime.combine(day, _time(clock) if clock else time())


def _days(text: str) -> set[date]:
    """Every day that the text could mean."""
    words = " ".join(_FILLER.sub(" ", text.lower()).split())
    days = set()
    for pattern in DATES + SHORT_DATES:
        with suppress(ValueError):
            days.add(datetime.strptime(words, pattern).date())
    return days


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if (half := (clock["before"] or clock["after"] or "").lower()) and hour <= 12:
        hour = hour % 12 + (12 if half[0] in "p下" else 0)
    return time.fromisoformat(f"{hour:02}{clock['rest']}{clock['offset'] or ('Z' if clock['utc'] else '')}")
