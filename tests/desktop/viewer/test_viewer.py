import os

import pytest
from PIL import Image, ImageDraw, ImageFont
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices

from deskmate.records import Citation
from deskmate_desktop.viewer import DocumentViewer
from deskmate_desktop.viewer.leaves import MARKER
from tests.core import samples
from tests.helpers import write_pdf

RENT = "The monthly rent is 950 euros."
QUESTION = "How much is the monthly rent?"


@pytest.fixture
def viewer(on_show, space, desk):
    return on_show(DocumentViewer(space, desk), 440)


@pytest.fixture
def show(qtbot, viewer):
    def show(citation):
        with qtbot.waitSignal(viewer.shown):
            viewer.show_citation(citation)

    return show


@pytest.fixture
def pdf(tmp_path):
    filler = "\n".join(f"Clause {number} says nothing new." for number in range(38))
    (tmp_path / "papers").mkdir()
    return write_pdf(tmp_path / "papers" / "lease.pdf", ["Welcome to the house.", f"{filler}\n{RENT}", ""])


def cited(space, path, question=QUESTION):
    assert not any(added.error for added in space.library.add([path]))
    return space.ask(question).citations[0]


def yellow_and_ink(widget):
    """The bounds of the marker's pixels in what the user sees, and how many dark ones lie within them."""
    image = widget.grab().toImage()
    found = [(x, y) for x in range(image.width()) for y in range(image.height()) if image.pixel(x, y) == MARKER.rgb()]
    assert found, "no mark is in view"
    (left, right), (top, bottom) = ((min(side), max(side)) for side in zip(*found, strict=True))
    ink = sum(image.pixelColor(x, y).red() < 140 for x in range(left, right) for y in range(top, bottom))
    return right - left, bottom - top, ink


def test_a_quote_is_marked_on_its_page_and_in_view(qtbot, space, viewer, show, pdf):
    citation = cited(space, pdf)
    show(citation)
    assert (citation.quote, viewer.number.value(), viewer.number.maximum()) == (RENT, 2, 3)
    (mark,) = viewer.page.paper.marks
    assert mark.left == pytest.approx(72 / 612, abs=0.01)
    assert mark.top < (72 + 38 * 16 - 3) / 792 < mark.bottom
    across, down, ink = yellow_and_ink(viewer.page.viewport())
    assert across > 8 * down
    assert ink > 100
    assert viewer.note.text() == ""

    width = viewer.page.paper.width()
    viewer.larger.click()
    assert viewer.page.paper.width() > width
    qtbot.waitUntil(lambda: abs(viewer.page.paper.image.width() - viewer.page.pixels()) <= 1)
    with qtbot.waitSignal(viewer.shown):
        viewer.as_text.click()
    assert viewer.text.quote.selectedText() == RENT
    with qtbot.waitSignal(viewer.shown):
        viewer.previous.click()
    assert viewer.text.toPlainText() == "Welcome to the house."
    assert not viewer.previous.isEnabled()


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_the_mark_turns_with_the_page(space, viewer, show, tmp_path, rotate):
    (path := tmp_path / "turned.pdf").write_bytes(samples.pdf(samples.words(60, 700, RENT), rotate=rotate))
    show(cited(space, path))
    across, down, ink = yellow_and_ink(viewer.page.viewport())
    assert (across > down) == (rotate == 180)
    assert ink > 50


def test_a_scan_is_marked(space, viewer, show, tmp_path):
    picture = Image.new("RGB", (900, 500), "white")
    ImageDraw.Draw(picture).text((60, 300), RENT, "black", ImageFont.load_default(40))
    picture.save(path := tmp_path / "scan.png")
    show(cited(space, path))
    (mark,) = viewer.page.paper.marks
    assert mark.top < 325 / 500 < mark.bottom
    assert yellow_and_ink(viewer.page.viewport())[2] > 100


def test_a_quote_deep_in_a_long_text_is_marked_past_emoji(space, viewer, show, tmp_path):
    lines = [f"🎉 𠮷 Party number {number} was fun." for number in range(700)]
    (path := tmp_path / "notes.txt").write_text("\n".join([*lines[:600], RENT, *lines[600:]]), encoding="utf-8")
    show(cited(space, path))
    assert viewer.text.quote.selectedText() == RENT
    assert viewer.number.value() > 1
    assert viewer.text.viewport().rect().contains(viewer.text.cursorRect(viewer.text.quote))


def test_a_changed_or_missing_file_falls_back_to_the_stored_text(space, viewer, show, pdf):
    citation = cited(space, pdf)
    os.utime(pdf, (1e9, 1e9))
    show(citation)
    assert viewer.page.isVisible()
    for harm, words in ((lambda: write_pdf(pdf, ["Other words."]), "has changed"), (pdf.unlink, "moved or deleted")):
        harm()
        show(citation)
        assert words in viewer.note.text()
        assert viewer.text.isVisible()
        assert viewer.text.quote.selectedText() == RENT


def test_a_quote_is_followed_through_a_move_and_an_edit(qtbot, space, viewer, show, pdf, monkeypatch):
    citation = cited(space, pdf.parent)
    write_pdf(pdf, ["One.", "Two.", RENT])
    citation_after_edit = cited(space, pdf)
    show(citation)
    assert (viewer.number.value(), len(viewer.page.paper.marks)) == (3, 1)

    moved = pdf.rename(pdf.with_name("contract.pdf"))
    space.library.scan()
    show(citation_after_edit)
    assert "contract.pdf" in viewer.note.text()
    assert viewer.page.isVisible()
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()) or True)
    viewer.folder.click()
    assert opened == [pdf.parent.as_posix()]

    show(Citation(str(moved), 1, "Words that are gone."))
    assert "no longer has these words: “Words that are gone.”" in viewer.note.text()
    with qtbot.waitSignal(viewer.shown):
        space.library.remove(moved)
    assert (viewer.text.isVisible(), viewer.text.toPlainText()) == (True, "")
    show(citation)
    assert "no longer in the library" in viewer.note.text()
    assert viewer.text.toPlainText() == RENT


def test_ctrl_f_in_the_viewer_finds_in_the_document(qtbot, window, space, pdf):
    list(space.library.add([pdf]))
    workspace = window.workspace
    workspace.go_to("library")
    viewer = workspace.viewer
    with qtbot.waitSignal(viewer.shown):
        workspace.desk.links.citation.emit(Citation(str(pdf), None, ""))
    with qtbot.waitActive(window):
        window.activateWindow()
    viewer.page.setFocus()
    qtbot.keyClick(viewer.page, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    assert not workspace.library.search.hasFocus() and viewer.sought.hasFocus()
    qtbot.keyClicks(viewer.sought, "THE ")
    for page in 1, 2, 1:
        with qtbot.waitSignal(viewer.shown):
            qtbot.keyClick(viewer.sought, Qt.Key.Key_Return)
        assert (viewer.number.value(), viewer.hits.text()) == (page, f"{page} / 2") and viewer.page.paper.marks
    qtbot.keyClicks(viewer.sought, "zebra")
    qtbot.keyClick(viewer.sought, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: viewer.hits.text() == "Not found")
