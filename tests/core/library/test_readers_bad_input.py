from io import BytesIO

import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from pptx import Presentation

from deskmate.errors import DeskmateError
from deskmate.library.readers import Locked, Reader, formats, limits
from tests.core.samples import docx, pdf, read, text_of, words, zipped

BINARY = ["pdf", "png", "docx", "pptx", "xlsx", "epub", "zip"]


@pytest.mark.parametrize("ending", [kind.endings.split()[0] for kind in formats.FORMATS])
def test_an_empty_file_says_so(tmp_path, ending):
    with pytest.raises(DeskmateError, match="It is empty"):
        read(tmp_path, f"a.{ending}", b"")


@pytest.mark.parametrize("ending", BINARY)
@pytest.mark.parametrize("content", [b"Only some text.", docx("<w:p/>")[:-30]], ids=["misnamed", "cut"])
def test_a_misnamed_or_cut_file_says_so(tmp_path, ending, content):
    with pytest.raises(DeskmateError, match="It is damaged or not a"):
        read(tmp_path, f"a.{ending}", content)


@pytest.mark.parametrize(
    ("name", "content", "encoding", "cause"),
    [
        ("a.txt", b" \n\n", None, "holds no text"),
        ("a.pdf", pdf(""), None, "holds no text"),
        ("a.txt", b"abc\0\1\2" * 50, None, "not text"),
        ("a.txt", b"\xff\xff", "utf-8", "not text in utf-8"),
        ("a.txt", b"abc", "klingon", "no text encoding named klingon"),
        ("a.ppt", b"abc", None, "damaged or not a presentation"),
        ("a.exe", b"abc", None, "cannot read this kind"),
        ("a.zip", zipped({"b.pdf": "abc"}), None, r"b\.pdf: It is damaged"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"d.txt": "deep"})})}), None, "2 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(tmp_path, name, content, encoding, cause):
    with pytest.raises(DeskmateError, match=cause):
        read(tmp_path, name, content, encoding=encoding)


def test_a_locked_file_opens_with_its_password_only(tmp_path):
    deck, plain, locked = Presentation(), BytesIO(), BytesIO()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Plans"
    deck.save(plain)
    OOXMLFile(plain).encrypt("芝麻", locked)
    with pytest.raises(Locked, match="locked with a password"):
        read(tmp_path, "a.pptx", locked.getvalue())
    with pytest.raises(Locked, match="password is wrong"):
        read(tmp_path, "a.pptx", locked.getvalue(), password="no")
    assert text_of(read(tmp_path, "a.pptx", locked.getvalue(), password="芝麻")) == "Plans"


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("PAGES", "a.pdf", pdf(words(9, 9, "One"), words(9, 9, "Two"))),
        ("UNPACKED_BYTES", "a.zip", zipped({"a.txt": "abc"})),
        ("UNPACKED_BYTES", "a.docx", docx("")),
        ("ARCHIVE_FILES", "a.zip", zipped({"a.txt": "abc", "b.txt": "abc"})),
        ("CHARACTERS", "a.txt", "abc"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(DeskmateError, match="limit of"):
        read(tmp_path, name, content)


def test_a_huge_file_is_refused_by_its_size(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.TEXT_BYTES + 1)
    with pytest.raises(DeskmateError, match="limit of 50 MB"):
        list(Reader().read(str(tmp_path / "a.txt")))


def test_a_word_file_with_too_much_text_is_refused_before_it_is_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 100)
    paragraph = '<w:p><w:r><w:t xml:space="preserve">我住在上海。Leeds</w:t></w:r></w:p>'
    assert read(tmp_path, "short.docx", docx(paragraph * 7))
    monkeypatch.setattr("deskmate.library.readers.office.docx.read", None)
    with pytest.raises(DeskmateError, match="100 characters"):
        read(tmp_path, "long.docx", docx(paragraph * 10))
