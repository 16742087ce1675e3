"""The XML parts of an Office package, and how they point to each other."""

import posixpath
import re
from typing import Any, TypeAlias
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

Element: TypeAlias = Any  # lxml has no types
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_STRICT = re.compile(rb'="http://purl\.oclc\.org/ooxml/(\w+)/')  # "Strict Open XML" has other names for the same


def parse(xml: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(_STRICT.sub(rb'="http://schemas.openxmlformats.org/\1/2006/', xml), parser)


def name(element: Element) -> str:
    """Without its namespace."""
    return str(element.tag).rpartition("}")[2]


def value(element: Element, path: str) -> str | None:
    """The `val` of the element at a path such as "pPr/pStyle": empty if it has none, None if there is no element."""
    found = None if element is None else element.find("{*}" + path.replace("/", "/{*}"))
    return None if found is None else next((str(held) for key, held in found.items() if key.endswith("val")), "")


def is_on(switch: str | None) -> bool:
    return switch not in (None, "0", "false", "off")


def number(written: str | None, default: int = 0) -> int:
    return int(written) if written and written.isdecimal() and len(written) < 10 else default


class Part:
    def __init__(self, package: ZipFile, path: str) -> None:
        self._package, self.path = package, path
        self._links: dict[str, tuple[str, str]] = {}
        folder, file = posixpath.split(path)
        if (links := posixpath.join(folder, "_rels", f"{file}.rels")) in package.NameToInfo:
            for link in parse(package.read(links)):
                target = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip("/")
                if target in package.NameToInfo:
                    self._links[link.get("Id")] = (link.get("Type", "").rpartition("/")[2], target)

    def data(self) -> bytes:
        return self._package.read(self.path)

    def xml(self) -> Element:
        return parse(self.data())

    def linked(self, link: str) -> "Part | None":
        return Part(self._package, self._links[link][1]) if link in self._links else None

    def of_kind(self, kind: str) -> "Part | None":
        """Where no link names it, it is looked for in its usual place."""
        usual = f"word/{'document' if kind == 'officeDocument' else kind}.xml"
        path = next((target for own, target in self._links.values() if own == kind), usual)
        return Part(self._package, path) if path in self._package.NameToInfo else None
