"""An e-mail: who wrote to whom and when, its body, and what it forwards or has attached."""

import re
from collections.abc import Iterator
from dataclasses import replace

from turbohtml import Text

from deskmate.errors import DeskmateError
from deskmate.library.readers import archive, envelope, formats, html, html_shown, limits, message, quoting
from deskmate.library.readers.file import File, Gap, Locked
from deskmate.library.readers.reflow import reflow
from deskmate.records import QUOTED, Repeat, Section

_SHOWN = ("From", "To", "Cc", "Bcc", "Date", "Subject")
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"  # around a quote; Unicode keeps these for such use


def read(file: File) -> Iterator[Section | Gap]:
    yield from sections(message.parse(file.data), file)


def sections(mail: message.Mail, file: File) -> Iterator[Section | Gap]:
    """`file` is the one that holds the message, and gives the password and the limits."""
    is_document = not file.within
    file = replace(file, within=(*file.within, "eml"))
    limits.check(file.within.count("eml"), limits.MAIL_DEPTH, "levels of forwarded messages")
    file.unpacking.count([len(part.data) for part in mail.attachments])
    subject = mail.headers.get("subject", "")
    fields = {name: mail.headers.get(name.lower()) for name in _SHOWN}
    fields["Attachments"] = ", ".join(part.name for part in mail.attachments)
    top = "\n".join(f"{name}: {value}" for name, value in fields.items() if value)
    words: list[quoting.Words] = []
    quotes: list[quoting.Words] = []
    for part in mail.bodies:
        try:
            own, *quoted = _body(as_file(part, file))
        except DeskmateError as error:
            yield Gap("body", str(error))
        else:
            words.append(own)
            quotes += quoted
    *earlier, last = words or [quoting.Words("", "", "")]
    said = _joined(*(text for one in earlier for text in one), last.text)
    # The headers share a section with the first words, so that a short message is one passage.
    first = Section(_joined(top, said, last.signature), heading=subject)
    if is_document:
        about = envelope.of(mail.headers, quoting.key_of(said))
        signed = Repeat(len(first.text) - len(last.signature), quoting.key_of(about.sender + last.signature))
        first = replace(first, envelope=about, repeat=signed if last.signature else None)
    yield first
    for quote in quotes:
        repeat = Repeat(0, quoting.key_of(quote.text)) if is_document else None
        yield Section(_joined(*quote), heading=subject, place=QUOTED, repeat=repeat)
    for number, forwarded in enumerate(mail.forwarded, 1):
        yield from archive.placed(sections(forwarded, file), f"forwarded message {number}")
    for part in mail.attachments:
        try:
            yield from archive.placed(_attachment(as_file(part, file)), part.name)
        except DeskmateError as error:
            yield Gap(part.name, str(error), isinstance(error, Locked))


def as_file(part: message.Part, holder: File) -> File:
    return replace(holder, data=part.data, ending=part.ending, encoding=part.encoding or holder.encoding)


def _attachment(file: File) -> Iterator[Section | Gap]:
    if formats.find(file.ending).module == "image" and file.pictures.known is None:
        file.pictures.are_waiting = True  # OCR of a mailbox's photos would hold up its words for hours.
        return iter(())
    return formats.read(file)


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _body(file: File) -> list[quoting.Words]:
    if file.ending == "txt":
        return [words._replace(text=reflow(words.text)) for words in quoting.split(file.text())]
    if file.ending == "rtf":
        return quoting.split(_joined(*(part.text for part in formats.read(file) if isinstance(part, Section))))
    page = html.load(file).remove(html_shown.HIDDEN)  # No script runs in mail, so nothing unfolds.
    for quote in page.select("blockquote:is([type=cite], .gmail_quote)"):
        quote.insert(0, Text(_OPEN))
        quote.append(Text(_CLOSE))
    return quoting.split("\n".join(_marked(_joined(*(section.text for section in html.sections(page))))))


def _marked(text: str) -> Iterator[str]:
    """Its lines, with the marks that a quote has in plain text."""
    depth = 0
    for line in text.split("\n"):
        depth += line.count(_OPEN)
        yield "> " * min(depth, quoting.DEPTH) + re.sub(f"[{_OPEN}{_CLOSE}] ?", "", line)
        depth -= line.count(_CLOSE)
