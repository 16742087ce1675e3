"""Whatever the parsers are given, only plain errors come out. FUZZ_ROUNDS makes a longer run."""

import json
import os
import random
from contextlib import suppress
from datetime import date, datetime
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import anydoc
import pytest
from lxml import etree

from deskmate.assistants.templates import Template
from deskmate.conversations.formats import stream
from deskmate.conversations.formats.entry import Unreadable, parse_time
from deskmate.errors import DeskmateError
from deskmate.library import mailbox_files
from deskmate.library.readers import formats, sheet_grid, tables
from deskmate.library.readers.file import File
from deskmate.library.readers.office import rtf
from deskmate.library.readers.sheet_looks import Look
from deskmate.memory.facts.claim_reader import filed, read_claims
from deskmate.periods import find_period
from deskmate.records import Message
from deskmate.tools.calculator import calculate
from deskmate.tools.dates import reckon
from tests.core.library import office_samples
from tests.core.library.mail_samples import CALENDAR, CONTACTS, OUTLOOK
from tests.core.samples import zipped
from tests.scripted import ScriptedChat

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
TODAY = date(2024, 2, 29)
ODD = [*"\0\n\r\t \"'\\{}[]()<>,;:.-/%^|0²½٣一零İß😀\u0301\u200b\ufeff\u2028", "00", "9999", "9" * 30, "9" * 5000, ""]
ODD_VALUES = [None, True, 0, -1, 1e308, 10**30, float("nan"), "", "\ud83d", "\0", "a", "user", [], [[]], [None], {}]
TIMES = [
    *("3 weeks ago", "last March", "on 8 May 2023", "in 1999", "the last 2 years", "next Friday", "2024-02-29"),
    *("三个月前", "去年十二月五日", "上周三", "最近10天", "5/8/24 1:56 pm +01:00", "0001-01-01T00:00:00", "1720000000"),
    "How many days until 31 December 9999 and 10 days after?",
]
SAID = [
    *("I moved to St. Ives 3 years ago, and my sister Maya's dog is called Rex.", "I don't like figs or tea anymore."),
    *("My wife, who is a nurse at Mercy, was born on 8 May 1990.", "I'm 41 and I used to work for Acme; call me Jo!"),
    *("我去年搬到了杭州，我妹妹小雨不喜欢吃香菜。", "我叫王明，今年三十岁，在阿里巴巴工作。", "我不再养猫了"),
]
SUMS = ["sqrt(2) * 1,000.5 ^ 3", "15% of $80 =", "round(1/3, 2) // 7 % 2", "max(1e9, -2³, ln(pi))"]
DOCUMENTS = {
    "srt": "1\n00:00:01,000 --> 00:00:02,500\n<i>Hi</i> &#65;\n\n2\n01:02:03,000 --> 01:02:04,000\n- Bye.\n",
    "vtt": "WEBVTT\n\nNOTE x\n\n00:01.000 --> 00:02.000 line:0\n<v Ann>Hi\n\n02:01.000 --> 02:02.000\n你好\n",
    "csv": 'sep=;\nTitle\n\nname;"a ""b""";3\nAnn;"x\ny";1,5\n;;\n',
    "html": "<style>b{text-decoration:line-through}</style><h1>A</h1><ol type=i start=3 reversed><li><b>1</b></ol>"
    "<a role=tab href=#a>T</a><p id=a hidden><input type=radio checked><table><tr><th colspan=2>T<tr><th>a<th>b"
    "<tr><td rowspan=2>1<td><table role=grid><tr><td>2<td><select><option selected>3</select></table></table>",
    "eml": "From: =?gb2312?b?zfXD9w==?= <a@b>\nContent-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/"
    "html; charset=utf-8\nContent-Transfer-Encoding: base64\n\nSGk=\n--b\nContent-Type: message/rfc822\n\nTo: 王\n\nHi"
    "\n--b\nContent-Disposition: attachment; filename*0*=utf-8''%C3%A9; filename*1=.txt\n\nHi\n--b--\n",
    "msg": "From: Al <a@b.c>\nDate: 4 Mar 2025 09:00 +0100\nReferences: <a>\n\nYes.\n-- \nAl\n\n"
    "On 3 May, Bo wrote:\n> Hm\n> > No\n\n-----原始邮件-----\n发件人: 王\n主题: 租约\n\n好",
    "ics": CALENDAR,
    "vcf": CONTACTS,
    "mhtml": "Content-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<p>Hi\n--b--\n",
    "xls": '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Styles><Style ID="a"><NumberFormat '
    'Format="[h]:mm"/></Style></Styles><Worksheet><Table><Row Index="2"><Cell StyleID="a" MergeAcross="1">'
    '<Data Type="Number">1.5</Data></Cell></Row></Table></Worksheet></Workbook>',
    "tsv": "name\tsum\nAnn\t1.5\nBo\t2024-01-01\t\n",
    "md": "---\na: 1\n---\n# Title\n\n| a | b |\n|--|--|\n| 1 | 2 |\n\n```py\nx\n```\n1. one\n",
}
SPOKEN = {"id": "m", "author": {"role": "user"}, "create_time": 1.7e9, "recipient": "all", "metadata": {}}
NODE = {"parent": None, "children": [], "message": SPOKEN | {"content": {"content_type": "text", "parts": ["Hi"]}}}
TURN = {"uuid": "m", "sender": "human", "text": "Hi", "created_at": "2025-03-01T09:00:00Z", "parent_message_uuid": "x"}
OURS = {"deskmate": {"conversation": "c", "title": "T", "time": "2025-03-01"}}
HISTORIES = [
    [{"id": "c", "title": "T", "create_time": 1.7e9, "current_node": "a", "mapping": {"a": NODE}}],
    [{"uuid": "c", "name": "T", "chat_messages": [TURN | {"content": [{"type": "text", "text": "Hi"}]}]}],
    {"c": [{"type": "human", "data": {"content": "Hi", "name": "Al", "id": "m", "response_metadata": OURS}}]},
    {"conversation": "c", "title": "T", "id": "m", "role": "user", "name": "Al", "time": "8 May 2024", "content": "Hi"},
]


def garbled(chance, samples):
    """A sample with a few stretches cut, repeated, or replaced by odd characters or a piece of another."""
    text = chance.choice(samples)
    for _ in range(chance.randint(1, 4)):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 1, 2, 6, 20])
        other = chance.choice(samples)
        new = chance.choice([chance.choice(ODD), text[start:end] * 3, other[chance.randrange(len(other)) :][:12], ""])
        text = text[:start] + new + text[end:]
    return text


def reshaped(chance, value):
    """JSON with one value, at any depth, of another type."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    changed = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed[key] = reshaped(chance, value[key])
    return changed


def fuzz(parse, make):
    chance = random.Random(9)
    for _ in range(ROUNDS):
        given = make(chance)
        try:
            with suppress(DeskmateError, Unreadable):
                parse(given)
        except Exception as error:
            error.add_note(f"Given: {given!r}".replace("9" * 5000, "<5000 nines>"))
            raise


def claims(text):
    message = Message(1, 1, "user", text, datetime(2024, 2, 29).astimezone(), None, None)
    model, words = ScriptedChat(), [*text.split(), "", "", ""]
    note = {"m": 1, "who": words[0], "rel": words[1], "what": " ".join(words[2:]), "kind": "event", "when": text}
    model.lanes["facts"], model.context_size = [json.dumps([note, note | {"who": "I", "kind": "fact"}])], 10**6
    for claim in read_claims(lambda: model, [message], [], None)[1]:
        assert claim.quote in text


def formatted(code):
    values = [[-1234.5, 0.0, 0.25, 1e300, TODAY]]
    return list(sheet_grid.sections("A", values, [(0, x, Look(code)) for x in range(5)]))


def laid_out(text):
    rows = [line.split("|") for line in text.split("/")]
    return list(tables.sections(rows, bold={1})), [tables.text(rows, marked) for marked in (None, 1, 3)]


CODES = ['_("$"* #,##0.00_);[Red]\\(0.0,,%\\);"-"??;@', "[<=99]00-00;# ?/16", "[h]:mm:ss.0", "d/m/yy AM/PM", "0.0E+0"]
GRIDS = [
    "Bill/To:|Al||No|7/|/Area|Sold|Sold/|May|June/North|$|2/Total|1|2/|Tax|3",
    "Item|Qty||Zone|1|5/Lamp|2||Zone A|4.2|9.5/|/|2023|2024/Cash|1|2",
]
PARSERS = {
    "number formats": (formatted, CODES),
    "tables": (laid_out, GRIDS),
    "periods": (lambda text: find_period(text, TODAY), TIMES),
    "times": (parse_time, TIMES),
    "dates": (lambda text: reckon(TODAY, start=text), TIMES),
    "lengths": (lambda text: reckon(TODAY, add=text), TIMES),
    "facts": (claims, SAID),
    "relations": (lambda text: filed(*text.partition(" ")[::2]), ["likes figs", "住在 杭州", "has… a cat"]),
    "calculator": (calculate, SUMS),
    "templates": (lambda text: Template(text, "here").fill({"a": {"b": [1]}, "c": None}), ["{a.b} {{a}} { c.d }"]),
}


@pytest.mark.parametrize("name", PARSERS)
def test_garbled_text(name):
    parse, samples = PARSERS[name]
    fuzz(parse, lambda chance: garbled(chance, samples))


@pytest.mark.parametrize("ending", DOCUMENTS)
def test_garbled_documents(ending):
    # Not through `formats.read`, which would call any error of ours a damaged file.
    reader = import_module(f"deskmate.library.readers.{formats.find(ending).module}")

    def read(text):
        return list(reader.read(File(text.encode(), ending, encoding="utf-8")))

    assert read(DOCUMENTS[ending])
    fuzz(read, lambda chance: garbled(chance, [DOCUMENTS[ending]]))


def test_garbled_rtf():
    def read(text):
        with suppress(anydoc.ConvertError):
            return list(rtf.read(File(text.encode(), "rtf")))

    assert read(office_samples.RTF)
    fuzz(read, lambda chance: garbled(chance, [office_samples.RTF]))


@pytest.mark.parametrize("ending", ["docx", "odt", "odp"])
def test_office_files_with_odd_values_and_missing_elements(ending):
    reader = import_module(f"deskmate.library.readers.{formats.find(ending).module}")
    with ZipFile(BytesIO(getattr(office_samples, ending.upper()))) as package:
        parts = {name: package.read(name) for name in package.namelist()}

    def changed(chance):
        name = chance.choice([name for name in parts if name != "mimetype" and not name.startswith("META")])
        root = etree.fromstring(parts[name])
        for element in chance.choices(list(root.iterdescendants()), k=3):
            if element.attrib and chance.random() < 0.7:
                element.set(chance.choice(element.keys()), chance.choice(["", "0", "8", "-1", "²", "x'", "9" * 5000]))
            elif element.getparent() is not None and element.getparent() is not root and len(element) < 3:
                element.getparent().remove(element)
        return parts | {name: etree.tostring(root)}

    def read(files):
        with suppress(anydoc.ConvertError):
            return list(reader.read(File(zipped(files), ending)))

    assert read(parts)
    fuzz(read, changed)


def test_garbled_mailboxes(tmp_path):
    def read(text):
        (tmp_path / "Inbox").write_bytes(text.encode())
        box = mailbox_files.listed(tmp_path / "Inbox", None)
        return [mailbox_files.key_of(box.message(number)) for number in range(len(box.slots))]

    whole = "From - Wed Jan  1 08:00:00 2025\nTo: a\nStatus: R\n\n>From x\n\nFrom \r\nTo: b\r\n\r\nHi\r\n"
    assert len(read(whole)) == 2
    fuzz(read, lambda chance: garbled(chance, [whole]))


@pytest.mark.parametrize("name", ["lease.doc", "plans.ppt", "lease.msg"])
def test_office_97_files_with_changed_bytes(name):
    whole = OUTLOOK if name.endswith("msg") else office_samples.saved_for_office_97(name)
    filled = [place for place, byte in enumerate(whole[:40_000]) if byte not in (0, 255)]

    def read(changes):
        data = bytearray(whole)
        for place, byte in changes:
            data[place] = byte
        return list(formats.read(File(bytes(data), formats.ending(name))))

    fuzz(read, lambda chance: [(place, chance.randrange(256)) for place in chance.sample(filled, 5)])


@pytest.mark.parametrize("how", ["garbled", "reshaped"])
def test_damaged_histories(app, space, tmp_path, how):
    def take(text):
        (tmp_path / "export.json").write_text(text, encoding="utf-8")
        return space.transfer.import_file(tmp_path / "export.json")

    whole = [json.dumps(history) for history in HISTORIES]
    assert take(whole[0]) == 1
    if how == "garbled":
        fuzz(take, lambda chance: garbled(chance, whole))
    else:
        fuzz(take, lambda chance: json.dumps(reshaped(chance, chance.choice(HISTORIES))))
    assert app.check() == []


@pytest.mark.parametrize(("chunk", "start"), [(1000, "9" * 5000), (2**16, "9" * 5000), (2**16, "1e")], ids=range(3))
def test_an_endless_number_is_refused_and_as_text_it_is_kept(space, tmp_path, monkeypatch, chunk, start):
    monkeypatch.setattr(stream, "CHUNK", chunk)
    said = '\\ "pi: ' + "3" * 9000
    row = json.dumps({"conversation": "c", "role": "user", "content": said})
    (tmp_path / "export.json").write_text(f'[{row}, {{"time": {start}{"9" * 30}}}]')
    with pytest.raises(DeskmateError, match=r"item 2.*endless number"):
        space.transfer.import_file(tmp_path / "export.json")
    assert [message.content for message in space.conversations.messages(space.conversations.get("c"))] == [said]
