"""EPUB books: each chapter, in reading order."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from deskmate.errors import DeskmateError
from deskmate.library.readers import html, limits
from deskmate.library.readers.file import File
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    with ZipFile(BytesIO(file.data)) as book:
        limits.Unpacking().add(book)
        path = _xml(book, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        package = _xml(book, path)
        about = package.xpath("*/*[local-name()='title' or local-name()='creator' or local-name()='description']")
        yield from html.sections(html.parse("<br>".join(field.text or "" for field in about)))
        links = {item.get("id"): unquote(item.get("href")) for item in package.iterfind(".//{*}item")}
        encrypted = _encrypted(book)
        for entry in package.iterfind(".//{*}itemref"):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(path), links[entry.get("idref")]))
            if name in encrypted:
                raise DeskmateError("It is copy-protected (DRM).")
            yield from html.sections(html.parse(replace(file, data=book.read(name)).text()))


def _encrypted(book: ZipFile) -> set[str]:
    """Free books list their fonts here too, so the list alone does not mean DRM."""
    if "META-INF/encryption.xml" not in book.namelist():
        return set()
    return {
        unquote(item.get("URI")) for item in _xml(book, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    }


def _xml(book: ZipFile, name: str) -> Any:
    return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False, recover=True))
