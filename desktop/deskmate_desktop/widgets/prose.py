"""Shows text that came from a model or a document. It never renders HTML and never loads anything."""

import math

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

OPENED_SCHEMES = ("http", "https", "mailto")
SHADE = QColor(128, 128, 128, 30)  # translucent, to suit light and dark alike
RULE = QColor(128, 128, 128, 90)
GAP = 8


class SealedDocument(QTextDocument):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        # Given anything but an image, Qt goes on to read the file itself.
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(0)
        return blank


class Prose(QTextBrowser):
    """As tall as its text, so that the view around it does the scrolling."""

    _markdown = ""

    def __init__(self) -> None:
        super().__init__()
        self._natural_width = 0
        self.setDocument(SealedDocument(self))
        self.document().setDocumentMargin(0)
        self.document().setIndentWidth(24)
        self.document().setUndoRedoEnabled(False)
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.anchorClicked.connect(self._open)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def show_plain(self, text: str) -> None:
        self.ensurePolished()
        self._natural_width = self.fontMetrics().size(0, text[:2000]).width() + 4
        self.setPlainText(text)

    def show_markdown(self, text: str) -> None:
        self._markdown = text
        document, feature = self.document(), QTextDocument.MarkdownFeature
        cursor = QTextCursor(document)
        document.setMarkdown(text, feature.MarkdownDialectGitHub | feature.MarkdownNoHTML)
        cursor.beginEditBlock()
        _spell_out_images(document)
        for child in document.rootFrame().childFrames():
            if isinstance(child, QTextTable):
                _style_table(child)
        block = document.begin()
        while block.isValid():
            _style_block(block)
            block = block.next()
        cursor.endEditBlock()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # A link takes its colour when it is parsed.
        if event.type() == QEvent.Type.PaletteChange and self._markdown:
            self.show_markdown(self._markdown)

    def sizeHint(self) -> QSize:
        return QSize(self._natural_width, math.ceil(self.document().size().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def _open(self, url: QUrl) -> None:
        if url.scheme() in OPENED_SCHEMES:
            QDesktopServices.openUrl(url)


def _spell_out_images(document: QTextDocument) -> None:
    cursor = QTextCursor(document)
    while not (cursor := document.find("\N{OBJECT REPLACEMENT CHARACTER}", cursor)).isNull():
        if (image := cursor.charFormat()).isImageFormat():
            words = image.stringProperty(QTextFormat.Property.ImageAltText) or image.toImageFormat().name()
            cursor.insertText(f"[{words}]", QTextCharFormat())


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _style_block(block: QTextBlock) -> None:
    cursor, style = QTextCursor(block), block.blockFormat()
    if cursor.currentTable():
        return
    if _is_code(block):
        style.setBackground(SHADE)
        style.setNonBreakableLines(False)
    joined = (_is_code(block) and _is_code(block.previous())) or not block.previous().isValid()
    style.setTopMargin(0 if joined else GAP / 2 if block.textList() else GAP)
    style.setBottomMargin(0)
    cursor.setBlockFormat(style)


def _style_table(table: QTextTable) -> None:
    style = table.format()
    style.setBorder(1)
    style.setBorderBrush(RULE)
    style.setBorderCollapse(True)
    style.setCellPadding(6)
    style.setTopMargin(GAP)
    table.setFormat(style)
    # After a code block, Qt starts the first cell with an empty line.
    corner = table.cellAt(0, 0)
    if corner.firstCursorPosition().atBlockEnd() and corner.lastPosition() > corner.firstPosition():
        corner.firstCursorPosition().deleteChar()
