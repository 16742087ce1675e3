"""Contacts, as vCards of version 2.1 to 4: one section for each."""

import quopri
import re
from collections.abc import Iterator

from deskmate.errors import DeskmateError
from deskmate.files import decode, stated_encoding
from deskmate.library.readers.file import File
from deskmate.records import Section
from deskmate.text import has_chinese

_LABELS = {
    **{"FN": "Name", "NICKNAME": "Nickname", "ORG": "Organisation", "TITLE": "Title", "ROLE": "Role", "TEL": "Phone"},
    **{"EMAIL": "E-mail", "ADR": "Address", "LABEL": "Address", "URL": "Link", "IMPP": "Chat", "BDAY": "Birthday"},
    **{"ANNIVERSARY": "Anniversary", "X-ABDATE": "Date", "RELATED": "Related", "X-ABRELATEDNAMES": "Related"},
    **{"CATEGORIES": "Groups", "NOTE": "Note"},
}
_KINDS = {"home": "home", "work": "work", "cell": "mobile", "fax": "fax", "pager": "pager"}
_LINE = re.compile(r'(?:(?P<group>[\w-]+)\.)?(?P<name>[\w-]+)(?P<options>(?:"[^"]*"|[^:"])*+):(?P<value>.*)')


def read(file: File) -> Iterator[Section]:
    cards: list[list[re.Match[str]]] = []
    for line in filter(None, map(_LINE.fullmatch, _unfolded(file.text()))):
        if line[0].strip().upper() == "BEGIN:VCARD":
            cards.append([])
        elif cards:
            cards[-1].append(line)
    if not cards:
        raise DeskmateError("It is damaged or not a file of contacts.")
    yield from map(_card, cards)


def _unfolded(text: str) -> Iterator[str]:
    pieces: list[str] = []
    for line in text.split("\n"):
        if pieces and pieces[-1].rstrip().endswith("=") and "QUOTED-PRINTABLE" in pieces[0].partition(":")[0].upper():
            pieces[-1:] = pieces[-1].rstrip()[:-1], line
        elif pieces and line.startswith((" ", "\t")):
            pieces.append(line[1:])
        else:
            yield "".join(pieces)
            pieces = [line]
    yield "".join(pieces)


def _card(lines: list[re.Match[str]]) -> Section:
    named = {line["name"].upper(): line for line in reversed(lines)}
    # Apple names a line, such as "Mother", in another of the same group.
    own = {line["group"]: line["value"].strip("_$!<> ") for line in lines if line["name"].upper() == "X-ABLABEL"}
    name = ", ".join(_values(named["FN"])).strip() if "FN" in named else ""
    if not name and "N" in named:
        family, *others = _values(named["N"])
        name = "".join([family, *others]) if has_chinese(family) else " ".join([*others[:2], family]).strip()
    texts = [f"Contact: {name}"]
    for line in lines:
        label, value = _LABELS.get(line["name"].upper()), ", ".join(filter(None, _values(line)))
        if label and value and line["name"].upper() != "FN":
            kinds = [_KINDS[word] for word in re.findall(r"\w+", line["options"].lower()) if word in _KINDS]
            kind = (line["group"] and own.get(line["group"])) or ", ".join(kinds)
            value = (
                re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", value) if label in ("Birthday", "Anniversary") else value
            )
            texts.append(f"{label}{f' ({kind})' if kind else ''}: {value.removeprefix('tel:')}")
    return Section("\n".join(texts), heading=name)


def _values(line: re.Match[str]) -> list[str]:
    """Its parts, such as the street and the town."""
    value, options = line["value"], line["options"].upper()
    if "QUOTED-PRINTABLE" in options and value:
        charset = re.search(r"CHARSET=([\w-]+)", options)
        data = quopri.decodestring(value.encode())
        try:
            value = decode(data, stated_encoding(charset and charset[1]))
        except DeskmateError:  # A bad line does not cost the others.
            value = data.decode(errors="replace")
    parts = re.split(r"(?<!\\);", value) if line["name"].upper() in ("N", "ADR", "ORG") else [value]
    return [re.sub(r"\\([\\,;:nN])", lambda m: "\n" if m[1] in "nN" else m[1], part).strip() for part in parts]
