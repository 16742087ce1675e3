"""Seeded, made-up mail: everyday messages in mixed encodings, and the few that the questions in mail.toml are about."""

import random
import tomllib
from base64 import b64encode, encodebytes
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from io import BytesIO
from pathlib import Path
from quopri import encodestring
from zipfile import ZipFile

DATA = tomllib.loads(Path(__file__).with_name("mail.toml").read_text(encoding="utf-8"))
ME = "Sam Reed <sam@example.org>"
START = datetime(2025, 1, 1, 8, tzinfo=UTC)
ENGLISH = [
    "The {thing} for the {place} is ready, and can be collected after {hour}:00.",
    "Could you look at the {thing} before the meeting at the {place}?",
    "We ordered {number} more for the {place}, at £{price} each.",
    "The café near the {place} is shut until {hour}:30, so bring the {thing} to mine.",
    "I have moved the {thing} to shelf {number} in the {place}.",
    "Our quote for the {thing} is £{price}, and it holds for {number} days.",
]
CHINESE = {
    "gb2312": [
        "{place}的{thing}已经准备好了，{hour}点以后可以来取。",
        "我们为{place}订了{number}份{thing}，每份{price}元。",
    ],
    "big5": [
        "{place}的{thing}已經準備好了，{hour}點以後可以來取。",
        "我們為{place}訂了{number}份{thing}，每份{price}元。",
    ],
}
THINGS = ["poster", "projector", "rota", "banner", "ladder", "printer", "catalogue", "kettle", "badge", "trolley"]
PLACES = ["studio", "depot", "annexe", "gallery", "canteen", "workshop", "lobby", "allotment"]
FIRST = ["Ada", "Bruno", "Chloé", "Dev", "Elif", "Femi", "Greta", "Hugo", "Jörg", "Kofi", "Lena", "Nils"]
LAST = ["Adler", "Brandt", "Costa", "Dunn", "Eze", "Falk", "Gill", "Holm"]
CHARSETS = ["utf-8", "utf-8", "iso-8859-1", "windows-1252", "gb2312", "big5"]


def word_file(text):
    """The least that is a .docx."""
    main = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in text.splitlines())
    with ZipFile(packed := BytesIO(), "w") as package:
        package.writestr("word/document.xml", f'<w:document xmlns:w="{main}"><w:body>{body}</w:body></w:document>')
        package.writestr(
            "_rels/.rels",
            '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
            f'<Relationship Id="a" Type="{kind}" Target="word/document.xml"/></Relationships>',
        )
        package.writestr("[Content_Types].xml", "<Types/>")
    return packed.getvalue()


def message(sender, subject, body, sent, name, to=ME, after=(), charset="utf-8", transfer="8bit", html=False, files=()):
    """The bytes of one message. `after` are the names of the earlier ones in its thread."""

    def words(text):
        return text if text.isascii() else f"=?{charset}?b?{b64encode(text.encode(charset)).decode()}?="

    def person(text):
        shown, _, address = text.partition(" <")
        return f"{words(shown)} <{address}"

    head = [f"From: {person(sender)}", f"To: {person(to)}", f"Subject: {words(subject)}"]
    head += [f"Date: {format_datetime(sent)}", f"Message-ID: <{name}@example.org>", "MIME-Version: 1.0"]
    if ids := [f"<{one}@example.org>" for one in after]:
        head += [f"In-Reply-To: {ids[-1]}", f"References: {' '.join(ids)}"]
    if html:
        body = "<html><body><p>" + body.replace(">", "&gt;").replace("\n", "<br>\n") + "</p></body></html>"
    encode = {"8bit": bytes, "base64": encodebytes, "quoted-printable": encodestring}[transfer]
    kind = f"Content-Type: text/{'html' if html else 'plain'}; charset={charset}\nContent-Transfer-Encoding: {transfer}"
    parts = [f"{kind}\n\n".encode() + encode(body.encode(charset))]
    for file, text in dict(files).items():
        about = f'Content-Type: application/octet-stream\nContent-Disposition: attachment; filename="{words(file)}"'
        data = word_file(text) if file.endswith(".docx") else text.encode()
        parts.append(f"{about}\nContent-Transfer-Encoding: base64\n\n".encode() + encodebytes(data))
    if parts[1:]:
        head.append('Content-Type: multipart/mixed; boundary="=_b"\n')
        parts = [b"".join(b"--=_b\n" + part + b"\n" for part in parts) + b"--=_b--"]
    return "\n".join(head).encode() + b"\n" + parts[0].rstrip(b"\n") + b"\n"


def in_mbox(data):
    return b"From - Wed Jan  1 08:00:00 2025\n" + data.replace(b"\nFrom ", b"\n>From ") + b"\n"


def quoting(sender, sent, body):
    chinese = any(letter >= "一" for letter in sender)
    line = (
        f"在 {sent:%Y-%m-%d %H:%M}，{sender} 写道：" if chinese else f"On {sent:%a, %d %b %Y at %H:%M}, {sender} wrote:"
    )
    return "\n\n" + "\n".join([line, *(f"> {one}".rstrip() for one in body.splitlines())])


def everyday(count, seed=1):
    """The time and bytes of each. A third of the English ones answer and quote the one before."""
    chance, last = random.Random(seed), None
    for number in range(count):
        sent, name = START + timedelta(days=360) * (number / count), f"{seed}.{number}"
        charset, transfer = chance.choice(CHARSETS), chance.choice(["8bit", "base64", "quoted-printable"])
        values = {"hour": chance.randint(8, 18), "number": chance.randint(2, 90), "price": chance.randint(5, 900)}
        after, files = [], {}
        if charset in CHINESE:
            values |= {"thing": chance.choice(["海报", "目录", "名片"] if charset == "gb2312" else ["海報", "目錄"])}
            values |= {"place": chance.choice(["工作室", "食堂", "分店"])}
            who = chance.choice("周何林高") + chance.choice(["明", "安", "文心", "志平"])
            sender, subject = f"{who} <{who.encode().hex()[-8:]}@example.cn>", "{place}的{thing}".format(**values)
            body = "".join(CHINESE[charset]).format(**values)
        else:
            values |= {"thing": chance.choice(THINGS), "place": chance.choice(PLACES)}
            first, family = chance.randrange(len(FIRST)), chance.choice(LAST)
            sender = f"{FIRST[first]} {family} <{family.lower()}{first}@example.com>"
            subject = "The {thing} for the {place}".format(**values)
            body = " ".join(chance.sample(ENGLISH, 2)).format(**values)
            body += f"\n\n-- \n{FIRST[first]} {family}\nTel. 0113 496 {first:04}"
            if last and chance.random() < 1 / 3:
                subject, after, body = f"Re: {last[0].removeprefix('Re: ')}", last[1], body + quoting(*last[2:])
            last = subject, [*after, name], sender, sent, body
            if chance.random() < 0.05:
                files = {"list.txt": "Order {number}: one {thing} for the {place}, £{price}.".format(**values)}
        html = chance.random() < 0.25
        yield sent, message(sender, subject, body, sent, name, ME, after, charset, transfer, html, files)


def planted():
    """Each reply quotes all of its thread, and each sender signs."""
    known = {}
    for one in DATA["messages"]:
        person, to = DATA["people"][one["from"]], DATA["people"][one.get("to", "me")]["address"]
        sent, body = one["sent"].replace(tzinfo=UTC), f"{one['body']}\n\n-- \n{person['signature']}"
        subject, after = one.get("subject"), []
        if earlier := known.get(one.get("answers")):
            subject, after, body = f"Re: {earlier[0].removeprefix('Re: ')}", earlier[1], body + quoting(*earlier[2:])
        known[one["name"]] = subject, [*after, one["name"]], person["address"], sent, body
        how = {"charset": person.get("charset", "utf-8"), "transfer": "base64", "html": person.get("html", False)}
        yield (
            sent,
            message(person["address"], subject, body, sent, one["name"], to, after, files=one.get("files", {}), **how),
        )


def write(path, messages):
    with path.open("ab") as file:
        file.writelines(in_mbox(data) for _, data in messages)
    return path
