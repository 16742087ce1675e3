import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextDocument

from deskmate_desktop.widgets.prose import Prose


@pytest.fixture
def prose(qtbot):
    widget = Prose()
    qtbot.addWidget(widget)
    return widget


def test_html_stays_text(prose):
    prose.show_markdown("Use List<String> and <b>this</b>.")
    assert prose.toPlainText() == "Use List<String> and <b>this</b>."


def test_an_image_is_named_and_never_loaded(prose, tmp_path):
    url = QUrl.fromLocalFile(tmp_path / "cat.png")
    QImage(50, 50, QImage.Format.Format_RGB32).save(url.toLocalFile())
    prose.show_markdown(f"See ![a cat]({url.toString()}).")
    assert prose.toPlainText() == "See [a cat]."
    assert prose.document().resource(QTextDocument.ResourceType.ImageResource, url).width() == 1


def test_only_web_and_mail_links_open(prose, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    for link in "https://example.org", "file:///notes.txt", "notes.txt", "mailto:maya@example.org":
        prose.anchorClicked.emit(QUrl(link))
    assert opened == ["https://example.org", "mailto:maya@example.org"]
