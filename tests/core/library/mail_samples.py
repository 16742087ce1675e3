"""Small messages, a calendar and contacts."""

import struct
from datetime import UTC, datetime

from tests.benchmarks import made_up_mail

CALENDAR = """BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:a
SUMMARY:Choir
LOCATION:Corn Hall\\, Leeds
ORGANIZER;CN=Ann Lee:mailto:ann@example.org
DTSTART;TZID=Europe/London:20250318T190000
DURATION:PT90M
RRULE:FREQ=WEEKLY;BYDAY=TU;UNTIL=20250415T180000Z
EXDATE;TZID=Europe/London:20250325T190000
DESCRIPTION:Bring the
  music.
END:VEVENT
BEGIN:VEVENT
UID:a
SUMMARY:Choir
RECURRENCE-ID:20250408T180000Z
DTSTART;TZID=Europe/London:20250409T200000
END:VEVENT
BEGIN:VEVENT
SUMMARY:春节
DTSTART;VALUE=DATE:20250128
DTEND;VALUE=DATE:20250131
END:VEVENT
END:VCALENDAR
"""
CONTACTS = """BEGIN:VCARD
VERSION:3.0
FN:Marek Nowak
TITLE:Plumber
TEL;TYPE=CELL:0113 496 0101
ADR;TYPE=WORK:;;4 Mill Lane\\, Unit 2;Le
 eds;;LS1;
item1.X-ABRELATEDNAMES:Ola
item1.X-ABLabel:_$!<Sister>!$_
PHOTO;ENCODING=b:AAAA
BDAY:19800508
END:VCARD
BEGIN:VCARD
VERSION:2.1
N;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=E7=8E=8B;=E8=
=8A=B3;;;
TEL;HOME:010-5550
END:VCARD
"""
_END, _FREE = 0xFFFFFFFE, 0xFFFFFFFF


def letter(name, body, sender="Ann Lee <ann@example.org>", day=(2025, 3, 4), subject=None, **more):
    return made_up_mail.message(sender, subject or name, body, datetime(*day, 12, tzinfo=UTC), name, **more)


def mbox(path, *messages):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(map(made_up_mail.in_mbox, messages)))
    return path


def compound(tree):
    """A small compound file. In `tree`, a dictionary is a storage and bytes are a stream."""
    entries, small, links = [["Root Entry", 5, _FREE, _FREE, 0, 0]], bytearray(), []

    def add(children, parent):
        holder, column = parent, 3  # the first is the parent's child, and each other is the right one of the last
        for name, value in children.items():
            holder[column] = len(entries)
            entries.append(holder := [name, 1 if isinstance(value, dict) else 2, _FREE, _FREE, 0, 0])
            column = 2
            if isinstance(value, dict):
                add(value, holder)
            else:
                holder[4:] = len(links), len(value)
                small.extend(value + bytes(-len(value) % 64))
                links.extend([*range(len(links) + 1, len(small) // 64), _END])

    def numbers(values, count):
        return struct.pack(f"<{count}I", *values, *[_FREE] * (count - len(values)))

    add(tree, entries[0])
    entries[0][4:] = 1, len(small)
    directory = b"".join(
        struct.pack("<64sHBBIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, _FREE, *rest)
        for name, kind, *rest in entries
    )
    table, starts, body = [0xFFFFFFFD], [], b""
    for data in (bytes(small), numbers(links, 128), directory):
        starts.append(len(table))
        body += data + bytes(-len(data) % 512)
        table += [*range(len(table) + 1, len(body) // 512 + 1), _END]
    head = struct.pack(
        "<8s16x5H6x9I",
        bytes.fromhex("d0cf11e0a1b11ae1"),
        62,
        3,
        0xFFFE,
        9,
        6,
        0,
        1,
        starts[2],
        0,
        4096,
        starts[1],
        1,
        _END,
        0,
    )
    return head + numbers([0], 109) + numbers(table, 128) + body


def properties(skipped, texts, numbers=()):
    fixed = b"".join(struct.pack("<HHIQ", kind, tag, 6, value) for tag, kind, value in numbers)
    streams = {f"__substg1.0_{tag:04X}001F": text.encode("utf-16-le") for tag, text in texts.items()}
    return {"__properties_version1.0": bytes(skipped) + fixed, **streams}


OUTLOOK = compound(
    {
        **properties(
            32,
            {0x0037: "Lease", 0x0C1A: "Ann Lee", 0x0C1F: "/O=ACME/CN=ANN", 0x5D01: "ann@example.org"},
            [(0x0039, 0x40, 133855524000000000), (0x3FFD, 3, 936)],
        ),
        "__substg1.0_1000001E": "租金不变。".encode("gbk"),
        "__recip_version1.0_#00000000": properties(8, {0x3001: "王明", 0x3003: "w@example.cn"}, [(0x0C15, 3, 2)]),
        "__attach_version1.0_#00000000": {**properties(8, {0x3707: "terms.txt"}), "__substg1.0_37010102": b"No pets."},
        "__attach_version1.0_#00000001": {
            **properties(8, {0x3001: "Older"}),
            "__substg1.0_3701000D": properties(24, {0x0037: "Older", 0x1000: "Keys."}),
        },
    }
)
