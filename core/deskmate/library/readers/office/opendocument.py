"""OpenDocument text and slides, through anydoc. What that would pass over or run together is first rewritten."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

from lxml import etree

from deskmate.errors import DeskmateError
from deskmate.library.readers import limits
from deskmate.library.readers.file import File
from deskmate.library.readers.office import converted, prose
from deskmate.library.readers.office.parts import Element, name, parse
from deskmate.library.readers.office.prose import TICKED, UNTICKED, Paragraph
from deskmate.records import Section

_TEXT, _STYLE, _DRAW, _FORM = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{space}:1.0}}" for space in ("text", "style", "drawing", "form")
)
_BREAK = "\ue000\ue001"  # a paragraph of ours, where anydoc would not tell that a slide or the body ends


def read_odt(file: File) -> Iterator[Section]:
    content, styles = _opened(file)
    if (body := content.find("{*}body/{*}text")) is None:
        return
    for box in list(body.iter(f"{_DRAW}text-box", f"{_DRAW}custom-shape")):
        if (anchor := next(box.iterancestors(f"{_TEXT}p", f"{_TEXT}h"), None)) is not None:
            for block in reversed(list(box.iterchildren(f"{_TEXT}*", "{*}table"))):
                anchor.addnext(block)
    body.append(_paragraph(_BREAK))
    body.extend(block for margin in styles.iterfind(".//{*}master-page/*") for block in list(margin))
    yield from prose.sections(*_parts(file, content, styles, is_text=True)[:2])


def read_odp(file: File) -> Iterator[Section]:
    content, styles = _opened(file)
    pages = list(content.iter(f"{_DRAW}page"))
    limits.check(len(pages), limits.PAGES, "slides")
    for page in pages:
        page.addnext(between := etree.Element(page.tag))
        etree.SubElement(etree.SubElement(between, f"{_DRAW}frame"), f"{_DRAW}text-box").append(_paragraph(_BREAK))
    for number, paragraphs in enumerate(_parts(file, content, styles, is_text=False), 1):
        yield prose.slide(number, paragraphs)


def _opened(file: File) -> tuple[Element, Element]:
    with ZipFile(BytesIO(file.data)) as package:
        names = package.namelist()
        if "META-INF/manifest.xml" in names and b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise DeskmateError("It is locked in a way that Deskmate cannot open. Save a copy without the password.")
        styles = package.read("styles.xml") if "styles.xml" in names else b"<none/>"
        return parse(package.read("content.xml")), parse(styles)


def _parts(file: File, content: Element, styles: Element, is_text: bool) -> list[list[Paragraph]]:
    _spell_out(content, styles)
    rewritten = BytesIO()
    with ZipFile(BytesIO(file.data)) as package, ZipFile(rewritten, "w") as copy:
        for member in dict.fromkeys(package.namelist()):
            copy.writestr(member, etree.tostring(content) if member == "content.xml" else package.read(member))
    parts: list[list[Paragraph]] = [[]]
    for paragraph in converted.paragraphs(replace(file, data=rewritten.getvalue()), "odt" if is_text else "odp"):
        if paragraph.text == _BREAK:
            parts.append([])
        else:
            parts[-1].append(paragraph)
    return parts


def _spell_out(content: Element, styles: Element) -> None:
    raised = {
        look.getparent().get(f"{_STYLE}name")
        for root in (content, styles)
        for look in root.iter(f"{_STYLE}text-properties")
        if re.match("super|[1-9]", look.get(f"{_STYLE}text-position", ""))
        and "sub" not in look.get(f"{_STYLE}text-position")
    }
    boxes = {box.get(f"{_FORM}id"): box for box in content.iter(f"{_FORM}checkbox")}
    for element in list(content.iter(f"{_TEXT}span", "{*}annotation", "{*}page-number", "{*}fieldmark", "{*}control")):
        match name(element):
            case "span" if element.get(f"{_TEXT}style-name") in raised and (element.text or "")[:1].isdigit():
                element.text = f"^{element.text}"
            case "annotation":
                words = " ".join("".join(own.itertext()) for own in element.iter(f"{_TEXT}p"))
                anchor = next(element.iterancestors(f"{_TEXT}p", f"{_TEXT}h"), element)
                anchor.addnext(_paragraph(prose.comment(element.findtext("{*}creator") or "", words)))
                _replace(element, "")
            case "page-number":
                _replace(element, "")
            case "fieldmark" if any(own.endswith("FORMCHECKBOX") for own in element.values()):
                is_ticked = any({"Checkbox_Checked", "true"} <= set(own.values()) for own in element)
                _replace(element, TICKED if is_ticked else UNTICKED)
            case "control" if (box := boxes.get(element.get(f"{_DRAW}control"))) is not None:
                is_ticked = box.get(f"{_FORM}current-state") == "checked"
                _replace(element, (TICKED if is_ticked else UNTICKED) + box.get(f"{_FORM}label", ""))


def _replace(element: Element, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = f"{_TEXT}span", text


def _paragraph(text: str) -> Element:
    paragraph = etree.Element(f"{_TEXT}p")
    paragraph.text = text
    return paragraph
