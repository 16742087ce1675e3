"""The user's documents."""

from __future__ import annotations

from pathlib import Path

import pptx
from PIL import Image, ImageDraw, ImageFont
from PySide6.QtGui import QFont, QGuiApplication, QPainter, QPdfWriter


def write(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    _lease(folder / "lease.pdf")

    paper = Image.new("L", (1240, 1754), "white")
    for row, line in enumerate(["Service report", "The boiler was repaired on 14 March.", "The fee was 185 euros."]):
        ImageDraw.Draw(paper).text((120, 160 + 70 * row), line, "black", ImageFont.load_default(34))
    paper.rotate(0.6, Image.Resampling.BICUBIC, fillcolor="white").save(folder / "scan.pdf", resolution=150)

    slides = pptx.Presentation()
    slides.slides.add_slide(slides.slide_layouts[0]).shapes.title.text = "The garden gets six apple trees"
    slides.save(str(folder / "garden.pptx"))
    (folder / "合同.txt").write_text("这份合同的有效期是三年，到期以后双方可以商量续签。", encoding="gbk")


def _lease(path: Path) -> None:
    _qt = QGuiApplication.instance() or QGuiApplication(["samples", "-platform", "offscreen"])
    writer = QPdfWriter(str(path))
    with QPainter(writer) as painter:
        painter.setFont(QFont("DejaVu Sans", 12))
        painter.drawText(900, 1500, "Pets are not allowed.")
        writer.newPage()
        painter.drawText(900, 1500, "The monthly rent is 950 euros.")
