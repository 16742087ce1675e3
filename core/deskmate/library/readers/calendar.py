"""A calendar: one section for each event or task, with its repeats worked out in its own time zone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import islice, takewhile
from typing import Any

import icalendar
from dateutil.rrule import rrulestr
from icalendar.timezone import tzp

from deskmate.clock import local
from deskmate.errors import DeskmateError
from deskmate.library.readers.file import File, Gap
from deskmate.periods import WEEKDAYS, Period, worded
from deskmate.records import Section

PAST, COMING = 60, 120  # the dates of a repeating event that are written out, around the day of reading
MOST_REPEATS = 40_000
_KINDS = {"VEVENT": "Event", "VTODO": "Task", "VJOURNAL": "Note"}
_FIELDS = {"LOCATION": "Where", "ORGANIZER": "Organiser", "ATTENDEE": "With", "STATUS": "Status", "URL": "Link"}
_UNITS = {"SECONDLY": "second", "MINUTELY": "minute", "HOURLY": "hour"}
_LONG_UNITS = {"DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}
_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}
_DAYS = {name[:2].upper(): name.title() for name in WEEKDAYS}
_ENTRY = re.compile(rf"(?im)^BEGIN:(VTIMEZONE|{'|'.join(_KINDS)})$(?:\n(?!(?:BEGIN|END):\1$).*)*+(?:\nEND:\1$)?")
_TRAILING = re.compile(r"(?<![ \t])[ \t]++(?=\n(?![ \t])|\Z)")  # Before a folded line, a space is part of the text.
_BAD_VALUE = (ValueError, TypeError, AttributeError, LookupError, OverflowError)


def read(file: File) -> Iterator[Section | Gap]:
    if "BEGIN:VCALENDAR" not in (text := _TRAILING.sub("", file.text())).upper():
        raise DeskmateError("It is damaged or not a calendar.")
    tzp.use_default()  # It remembers each zone that it parses, and another file may mean another by the same name.
    entries = []
    # Each is parsed alone, so that a bad one does not cost the rest. The zones come first.
    for found in sorted(_ENTRY.finditer(text), key=lambda found: found[1].upper() in _KINDS):
        try:
            entry = icalendar.Component.from_ical(found[0].encode())
        except (*_BAD_VALUE, OSError):
            yield Gap(f"line {text.count(chr(10), 0, found.start()) + 1}", "It is damaged.")
        else:
            entries += [entry] if entry.name in _KINDS else []
    # Single repeats that were moved or cancelled have entries of their own.
    changed: dict[str, list[Any]] = defaultdict(list)
    for entry in entries:
        changed[str(entry.get("UID"))] += _all(entry, "RECURRENCE-ID")
    for entry in entries:
        title = " ".join(map(str, _all(entry, "SUMMARY")))
        lines = [f"{_KINDS[str(entry.name)]}: {title}"]
        try:
            lines += _times(entry, changed[str(entry.get("UID"))])
        except _BAD_VALUE:
            yield Gap(title or _KINDS[str(entry.name)], "Its dates cannot be read.")
        lines += [
            f"{label}: {', '.join(map(_words, _all(entry, name)))}" for name, label in _FIELDS.items() if name in entry
        ]
        yield Section("\n".join([*lines, *map(str, _all(entry, "DESCRIPTION"))]), heading=title)


def _all(entry: icalendar.Component, name: str) -> list[Any]:
    found = entry.get(name, [])
    return found if isinstance(found, list) else [found]


def _words(value: Any) -> str:
    if not isinstance(value, icalendar.vCalAddress):
        return str(value)
    address = value[7:] if value.lower().startswith("mailto:") else value
    return f"{value.params['CN']} <{address}>" if "CN" in value.params else str(address)


def _times(entry: Any, changed: list[Any]) -> Iterator[str]:
    if "DUE" in entry:
        yield f"Due: {_span(entry['DUE'].dt)}"
    if "DTSTART" not in entry:
        return
    start = entry["DTSTART"].dt
    end = entry["DTEND"].dt if "DTEND" in entry else start + entry["DURATION"].dt if "DURATION" in entry else start
    zone = entry["DTSTART"].params.get("TZID")
    is_unknown = zone and isinstance(start, datetime) and not start.tzinfo
    yield f"When: {_span(start, end)}" + (f" ({zone})" if is_unknown else "")
    if "RECURRENCE-ID" in entry:
        yield f"In place of the one on {_span(entry['RECURRENCE-ID'].dt)}"
    elif "RRULE" in entry or "RDATE" in entry:
        yield from _repeats(entry, start, changed)


def _repeats(entry: Any, start: date, changed: list[Any]) -> Iterator[str]:
    """Rules count in the time on the clock, so that 09:00 stays 09:00 when summer time begins."""
    zone = start.tzinfo if isinstance(start, datetime) else None
    first, today = _on_clock(start, zone), datetime.combine(date.today(), time.min)

    def listed(name: str) -> list[date]:
        values = (value.dt for line in _all(entry, name) for value in line.dts)
        return [value[0] if isinstance(value, tuple) else value for value in values]

    times = {first, *(_on_clock(one, zone, first.time()) for one in listed("RDATE"))}
    for rule in _all(entry, "RRULE"):
        yield f"Repeats: {_rule(rule)}"
        if rule["FREQ"][0] not in _LONG_UNITS or rule.get("INTERVAL", [1])[0] < 1:
            return
        until = _on_clock(rule["UNTIL"][0], zone, time.max) if "UNTIL" in rule else datetime.max
        endless: Any = icalendar.vRecur({name: value for name, value in rule.items() if name != "UNTIL"})
        coming = 0
        for one in takewhile(until.__ge__, islice(rrulestr(endless.to_ical().decode(), dtstart=first), MOST_REPEATS)):
            times.add(one)
            if (coming := coming + (one >= today)) > COMING:
                break
    cancelled = {_on_clock(one, zone, first.time()) for one in listed("EXDATE")}
    kept = sorted(times - cancelled - {_on_clock(one.dt, zone, first.time()) for one in changed})
    now = sum(one < today for one in kept)
    shown = kept[max(0, now - PAST) : now + COMING]
    yield "Dates:" if len(times) <= PAST or (shown == kept and len(times) - now <= COMING) else "Among its dates:"
    yield from (_span(one.replace(tzinfo=zone) if isinstance(start, datetime) else one.date()) for one in shown)
    yield from (f"Cancelled on {_day(one)}" for one in sorted(cancelled)[-PAST:])


def _on_clock(moment: date, zone: tzinfo | None, hour: time = time.min) -> datetime:
    if not isinstance(moment, datetime):
        return datetime.combine(moment, hour)
    return (moment.astimezone(zone) if zone and moment.tzinfo else moment).replace(tzinfo=None)


def _rule(rule: Any) -> str:
    unit, step = (_UNITS | _LONG_UNITS)[rule["FREQ"][0]], rule.get("INTERVAL", [1])[0]
    words = f"every {unit}" if step == 1 else f"every {step} {unit}s"
    days = [
        f"the {_PLACES.get(int(day[:-2]), day[:-2])} {_DAYS[day[-2:]]}" if day[:-2] else _DAYS[day]
        for day in rule.get("BYDAY", ())
    ]
    days += [f"day {day}" if day > 0 else f"day {-day} from the end" for day in rule.get("BYMONTHDAY", ())]
    picked = " and ".join(_PLACES.get(place, str(place)) for place in rule.get("BYSETPOS", ()))
    words += f" on {f'the {picked} of ' if picked else ''}{', '.join(days)}" if days else ""
    words += f" in month {', '.join(map(str, rule['BYMONTH']))}" if "BYMONTH" in rule else ""
    words += f", {rule['COUNT'][0]} times" if "COUNT" in rule else ""
    return words + (f", until {_day(rule['UNTIL'][0])}" if "UNTIL" in rule else "")


def _span(start: date, end: date | None = None) -> str:
    if not isinstance(start, datetime):  # The end of a whole day is the day after.
        last = end - timedelta(1) if end and end > start else start
        return " to ".join(dict.fromkeys(map(_day, (start, last)))) + ", all day"
    end = end if isinstance(end, datetime) else start
    if not start.tzinfo:
        return _hours(start, end)
    here = f"{_hours(local(start), local(end))} (UTC{local(start):%z})"
    if start.tzinfo is UTC or str(start.tzinfo) == "UTC":
        return here
    zone = getattr(start.tzinfo, "key", None) or f"UTC{start:%z}"
    own = f"{_hours(start, end.astimezone(start.tzinfo))} ({zone})"
    return own if start.utcoffset() == local(start).utcoffset() else f"{own}, which here is {here}"


def _hours(start: datetime, end: datetime) -> str:
    begins = f"{_day(start)}, {start:%H:%M}"
    if end == start:
        return begins
    return f"{begins} to {end:%H:%M}" if end.date() == start.date() else f"{begins} to {_day(end)}, {end:%H:%M}"


def _day(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()].title()} {worded(Period(day, day), day)}"
