"""What Word and PowerPoint draw alike: the text of a shape, SmartArt and charts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime

from deskmate.library.readers import number_formats, tables
from deskmate.library.readers.numerals import numeral
from deskmate.library.readers.office import equations, prose
from deskmate.library.readers.office.parts import Element, is_on, name, number, value
from deskmate.library.readers.office.prose import Run

_COUNTING = {"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman"}
_COUNTING |= {"ea1Ch": "chineseCounting", "ea1Jp": "chineseCounting", "circle": "decimalEnclosedCircle"}
_AROUND = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


def lines(body: Element) -> Iterator[str]:
    """The paragraphs of a shape or a cell, with the numbers of a list."""
    counts: dict[int, tuple[tuple[str, int], int]] = {}
    for paragraph in body.iterfind(".//{*}p"):
        if not (line := prose.line(_runs(paragraph))):
            continue
        settings, counted = paragraph.find("{*}pPr"), paragraph.find("{*}pPr/{*}buAutoNum")
        depth = 0 if settings is None else number(settings.get("lvl"))
        last, count = counts.get(depth, (None, 0))
        counts = {level: held for level, held in counts.items() if level < depth}
        if counted is not None:
            scheme = style, start = counted.get("type", ""), number(counted.get("startAt"), 1)
            counts[depth] = scheme, count + 1 if scheme == last else start
            counting = next((own for prefix, own in _COUNTING.items() if style.startswith(prefix)), "decimal")
            around = next((own for suffix, own in _AROUND.items() if style.endswith(suffix)), "{}")
            line = f"{around.format(numeral(counts[depth][1], counting))} {line}"
        yield line


def _runs(paragraph: Element) -> Iterator[Run]:
    for child in paragraph:
        match name(child):
            case "r" | "fld":
                look: Mapping[str, str] = next((own.attrib for own in child.iterfind("{*}rPr")), {})
                is_struck = look.get("strike", "noStrike") != "noStrike"
                yield Run(child.findtext("{*}t") or "", is_struck, number(look.get("baseline", "").rstrip("%")) > 0)
            case "br":
                yield Run("\n")
            case "m":
                yield Run("".join(map(equations.text, child)))
            case "AlternateContent":
                yield from _runs(child[0])


def diagram(data: Element) -> str:
    """SmartArt, each point before those under it. The file lists them in the order in which they were made."""
    points = {point.get("modelId"): point for point in data.iterfind(".//{*}pt")}
    below = defaultdict(list)
    for link in sorted(data.iterfind(".//{*}cxn"), key=lambda link: number(link.get("srcOrd"))):
        if link.get("type", "parOf") == "parOf":
            below[link.get("srcId")].append(link.get("destId"))
    waiting = sorted(points, key=lambda key: points[key].get("type") != "doc")[::-1]
    found: list[str] = []
    while waiting:
        if (point := points.pop(key := waiting.pop(), None)) is not None:
            found += lines(point)
            waiting += reversed(below[key])
    return "\n".join(found)


def chart(space: Element) -> str:
    """Its titles, and the values that it was last drawn with."""
    epoch = number_formats.EPOCH_1904 if is_on(value(space, "date1904")) else number_formats.EPOCH
    axis = number_formats.ISO if space.find(".//{*}dateAx") is not None else ""
    titles = [" ".join(lines(title)) or title.findtext(".//{*}v") for title in space.iter("{*}title")]
    plots: defaultdict[tuple[tuple[int, str], ...], list[tuple[str, dict[int, str]]]] = defaultdict(list)
    for series in space.iter("{*}ser"):
        across = _points(next(series.iterchildren("{*}cat", "{*}xVal"), None), epoch, axis)
        values = _points(next(series.iterchildren("{*}val", "{*}yVal"), None), epoch)
        label = " ".join(own.text or "" for own in series.iterfind("{*}tx//{*}v"))
        plots[tuple(across.items())].append((label or "Value", values))
    for categories, columns in plots.items():
        names = dict(categories)
        places = sorted({place for _, values in columns for place in values})
        rows = [[names.get(place, str(place + 1)), *(own.get(place, "") for _, own in columns)] for place in places]
        titles.append(tables.text([["Category", *(label for label, _ in columns)], *rows], 1) if rows else "")
    return "\n\n".join(filter(None, titles))


def _points(source: Element, epoch: datetime, default: str = "") -> dict[int, str]:
    if source is None:
        return {}
    code = source.findtext(".//{*}formatCode")  # Words have none.
    code = default if default and code == "General" else code
    inner, *outer = (
        {
            number(point.get("idx")): _shown(point.findtext("{*}v") or "", point.get("formatCode", code), epoch)
            for point in level.iter("{*}pt")
        }
        for level in source.findall(".//{*}lvl") or [source]
    )
    for groups in outer:  # A year is named only at its first quarter.
        group = ""
        for place in sorted(inner):
            group = groups.get(place, group)
            inner[place] = f"{group} {inner[place]}".strip()
    return inner


def _shown(stored: str, code: str | None, epoch: datetime) -> str:
    """A date is given in full, since an axis often leaves out the year."""
    if code:
        with suppress(ValueError, ArithmeticError):
            amount = float(stored)
            if not number_formats.is_clock(code):
                return number_formats.shown(amount, code) or stored
            moment = number_formats.moment(amount, code, epoch)
            shown = number_formats.shown(moment, code)
            if not isinstance(moment, date):
                return shown
            return f"{shown} ({moment})" if any(map(str.isalpha, shown)) else str(moment)
    return stored
