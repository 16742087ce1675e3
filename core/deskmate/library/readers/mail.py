"""An e-mail: who wrote to whom and when, its body, and what it forwards or has attached."""

from collections.abc import Iterator
from dataclasses import replace

from deskmate.errors import DeskmateError
from deskmate.library.readers import archive, formats, html, html_shown, limits, message, plain
from deskmate.library.readers.file import File, Gap, Locked
from deskmate.records import Section

_SHOWN = ("From", "To", "Cc", "Bcc", "Date", "Subject")


def read(file: File) -> Iterator[Section | Gap]:
    yield from sections(message.parse(file.data), file)


def sections(mail: message.Mail, file: File) -> Iterator[Section | Gap]:
    """`file` is the one that holds the message, and gives the password and the limits."""
    file = replace(file, within=(*file.within, "eml"))
    limits.check(file.within.count("eml"), limits.MAIL_DEPTH, "levels of forwarded messages")
    file.unpacking.count([len(part.data) for part in mail.attachments])
    subject = mail.headers.get("subject", "")
    fields = {name: mail.headers.get(name.lower()) for name in _SHOWN}
    fields["Attachments"] = ", ".join(part.name for part in mail.attachments)
    top = "\n".join(f"{name}: {value}" for name, value in fields.items() if value)
    body: list[Section] = []
    for part in mail.bodies:
        try:
            body += [section for section in _body(as_file(part, file)) if section.text.strip()]
        except DeskmateError as error:
            yield Gap("body", str(error))
    # The headers share a section with the first words, so that a short message is one passage.
    yield Section("\n\n".join([top, *(section.text for section in body[:1])]).strip(), heading=subject)
    yield from (replace(section, heading=section.heading or subject) for section in body[1:])
    for number, forwarded in enumerate(mail.forwarded, 1):
        yield from archive.placed(sections(forwarded, file), f"forwarded message {number}")
    for part in mail.attachments:
        try:
            yield from archive.placed(formats.read(as_file(part, file)), part.name)
        except DeskmateError as error:
            yield Gap(part.name, str(error), isinstance(error, Locked))


def as_file(part: message.Part, holder: File) -> File:
    return replace(holder, data=part.data, ending=part.ending, encoding=part.encoding or holder.encoding)


def _body(file: File) -> Iterator[Section]:
    if file.ending == "txt":
        return plain.read(file)
    return html.sections(html.load(file).remove(html_shown.HIDDEN))  # No script runs in mail, so nothing unfolds.
