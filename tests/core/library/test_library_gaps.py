"""Documents that can be read only in part."""

import os
import select
import subprocess
import sys
from io import BytesIO

import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from pptx import Presentation

from tests.core.library.helpers import add, best
from tests.core.samples import pdf, words, zipped

TORN_PDF = pdf(words(9, 9, "Otters swim."), words(9, 9, "Crows count.")).replace(b"[4 0 R 6 0 R]", b"[4 0 R 99 0 R]")


def locked_deck():
    deck, plain, locked = Presentation(), BytesIO(), BytesIO()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Secret plans"
    deck.save(plain)
    OOXMLFile(plain).encrypt("芝麻", locked)
    return locked.getvalue()


def with_bad_checksum():
    data = bytearray(zipped({"cut.txt": "Crows count.", "a.txt": "Otters swim."}))
    data[data.index(b"PK\1\2") + 16] ^= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("a.pdf", TORN_PDF, "page 2: It is damaged."),
        ("a.zip", zipped({"b.pdf": TORN_PDF}), "b.pdf, page 2: It is damaged."),
        ("a.zip", zipped({"坏.pdf": "no", "a.txt": "Otters swim."}), "坏.pdf: It is damaged or not a PDF."),
        ("a.zip", zipped({"b.zip": "no", "a.txt": "Otters swim."}), "b.zip: It is damaged."),
        ("a.zip", with_bad_checksum(), "cut.txt: It is damaged."),
    ],
    ids=["page", "page in zip", "file", "inner zip", "checksum"],
)
def test_what_is_left_out_is_named_and_the_rest_is_read(space, tmp_path, name, content, note):
    (tmp_path / name).write_bytes(content)
    for status in ("added", "unchanged"):
        added = add(space, tmp_path / name)[name]
        assert (added.status, added.error) == (status, f"Left out: {note}")
        assert [(one.state, one.error) for one in space.library.all()] == [("ready", added.error)]
    assert best(space, "otters") == (name, "Otters swim.")


def test_a_document_with_gaps_can_move(space, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.pdf").write_bytes(TORN_PDF)
    add(space, folder)
    (folder / "a.pdf").rename(folder / "b.pdf")
    assert space.library.scan().moved == 1


def test_a_password_opens_the_rest_of_an_archive_for_good(space, tmp_path):
    file = tmp_path / "a.zip"
    file.write_bytes(zipped({"a.txt": "Otters swim.", "b.pptx": locked_deck(), "c.pdf": "no"}))
    assert add(space, file)["a.zip"].locked
    assert add(space, file, password="芝麻")["a.zip"].status == "updated"
    again = add(space, file)["a.zip"]
    assert (again.status, again.locked, "b.pptx" in again.error) == ("unchanged", False, False)
    assert best(space, "secret plans") == ("a.zip", "Secret plans")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_real_terminal_asks_until_the_password_is_right_and_does_not_show_it(tmp_path, pytestconfig):
    (tmp_path / "a.pptx").write_bytes(locked_deck())
    program = (
        "import sys; from deskmate.cli import Shell, run; from tests.scripted import ScriptedModels;"
        "run(sys.argv[1:], Shell(ScriptedModels()))"
    )
    ours, theirs = os.openpty()
    command = [sys.executable, "-X", "utf8", "-c", program, "add", tmp_path / "a.pptx"]
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, start_new_session=True, **ends) as process:
        shown = b""
        try:
            for count, (awaited, typed) in enumerate([(b"skip): ", "guess\n"), (b"skip): ", "芝麻\n"), (b"added", "")]):
                while shown.count(awaited) <= count % 2:
                    assert select.select([ours], [], [], 60)[0], shown
                    shown += os.read(ours, 4096)
                os.write(ours, typed.encode())
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert b"The password is wrong." in shown
    assert b"guess" not in shown
    assert "芝麻".encode() not in shown
