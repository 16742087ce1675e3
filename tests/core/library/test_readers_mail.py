from email.message import EmailMessage

import pytest

from deskmate.errors import DeskmateError
from deskmate.library.readers import formats, limits, message
from deskmate.library.readers.file import File, Gap
from tests.core.samples import read, text_of, zipped


def letter(body="Hello.", attached=None, **headers):
    mail = EmailMessage()
    for name, value in {"From": "ann@example.org", **headers}.items():
        mail[name] = value
    mail.set_content(body)
    for name, data in (attached or {}).items():
        mail.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return mail


def parts(data, ending="eml"):
    found = formats.read(File(bytes(data), ending))
    return [(part.place, part.cause if isinstance(part, Gap) else part.text.strip()) for part in found]


def test_a_message_is_read_with_its_people_date_and_subject(tmp_path):
    mail = letter(
        "The café is shut.", To="王明 <w@example.org>", Date="Tue, 04 Mar 2025 09:00:00 +0000", Subject="租约"
    )
    [section] = read(tmp_path, "a.eml", bytes(mail))
    assert section.heading == "租约"
    assert section.text == (
        "From: ann@example.org\nTo: 王明 <w@example.org>\nDate: Tue, 04 Mar 2025 09:00:00 +0000\nSubject: 租约\n\n"
        "The café is shut."
    )


def test_of_two_versions_the_html_is_read_without_its_logo_and_hidden_text():
    mail = letter("See the HTML.")
    mail.add_alternative("<p class=top hidden>Teaser</p><ol><li>Pay<img src=cid:a></ol>", subtype="html")
    mail.get_payload()[1].add_related(b"x", "image", "png", cid="<a>")
    assert parts(mail) == [("", "From: ann@example.org\n\n1. Pay")]


def test_attachments_and_forwarded_messages_are_read_and_bad_ones_named():
    mail = letter(attached={"租约.txt": b"Rent.", "a.zip": zipped({"b.md": "Deep."}), "c.pdf": b"x", "d.exe": b"x"})
    mail.add_attachment(letter("Older.", {"e.txt": b"Note."}))
    assert parts(mail) == [
        ("", "From: ann@example.org\nAttachments: 租约.txt, a.zip, c.pdf, d.exe\n\nHello."),
        ("forwarded message 1", "From: ann@example.org\nAttachments: e.txt\n\nOlder."),
        ("forwarded message 1, e.txt", "Note."),
        ("租约.txt", "Rent."),
        ("a.zip, b.md", "Deep."),
        ("c.pdf", "It is damaged or not a PDF."),
        ("d.exe", "Deskmate cannot read this kind of file."),
    ]


@pytest.mark.parametrize(
    ("charset", "encoding", "text"),
    [
        ("gb2312", "gbk", "朱镕基的租房合同"),
        ("us-ascii", "utf-8", "租房合同"),
        ("unknown-8bit", "gbk", "租房合同"),
        ("ks_c_5601-1987", "cp949", "월세는 매달 오일까지"),
        ("iso-8859-1", "cp1252", "It’s €5 at the café"),
    ],
)
def test_charsets_are_read_as_mail_programs_mean_them(charset, encoding, text):
    data = f"Subject: {text}\nContent-Type: text/plain; charset={charset}\n\n{text}".encode(encoding)
    assert parts(data) == [("", f"Subject: {text}\n\n{text}")]


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "  \n"])
def test_a_word_that_was_broken_for_sending_is_whole(line_end):
    data = f"To: a\nContent-Transfer-Encoding: quoted-printable\n\nIt is sh={line_end}ut."
    assert parts(data.encode()) == [("", "To: a\n\nIt is shut.")]


def test_an_attachment_with_a_broken_name_is_still_read():
    data = b"To: a\nContent-Disposition: attachment; filename*=utf-8''a; filename*1=.txt\n\nNote."
    assert parts(data)[-1][1] == "Note."


def test_a_subject_may_be_cut_inside_a_character():
    mail = message.parse(b"Subject: Re: =?utf-8?q?caf=C3?=\r\n =?utf-8?q?=A9?= now\r\nTo: a\r\nTo: b\r\n\r\n")
    assert mail.headers == {"subject": "Re: café now", "to": "a, b"}


def test_a_message_does_not_start_the_limits_of_archives_again(monkeypatch):
    inner = zipped({"b.eml": bytes(letter(attached={"c.zip": zipped({"d.txt": "Deep."})}))})
    assert parts(zipped({"a.zip": inner}), "zip")[-1] == (
        "b.eml, c.zip",
        "It has more than the limit of 2 levels of archives.",
    )
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 2)
    assert "2 files inside" in parts(inner, "zip")[-1][1]


def test_forwarding_has_a_limit_and_other_text_is_no_message():
    with pytest.raises(DeskmateError, match="20 levels of forwarded"):
        parts(b"Content-Type: message/rfc822\n\n" * 21)
    with pytest.raises(DeskmateError, match="not an e-mail"):
        parts(b"Dear Ann,\n\nhello.")


@pytest.mark.parametrize("name", ["a.mhtml", "a.MHT"])
def test_a_saved_page_is_read_with_its_frames_and_nothing_else(tmp_path, name):
    page = (
        b"From: <Saved by Blink>\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n"
        b"Content-Transfer-Encoding: quoted-printable\n\n<meta charset=3Diso-8859-2><nav>Home</nav>=B6ro=\nda\n"
        b"--b\nContent-Type: text/css\nContent-Location: a.css\n\np{}\n"
        b"--b\nContent-Type: text/html\nContent-ID: <f>\n\n<p>At 21:40.\n--b--\n"
    )
    assert text_of(read(tmp_path, name, page)) == "środa\nAt 21:40."
