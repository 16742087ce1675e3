from datetime import date
from io import BytesIO

import pytest
from lxml import etree
from pptx import Presentation
from pptx.chart.data import CategoryChartData, XyChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.util import Cm

from deskmate.errors import DeskmateError
from deskmate.library.readers import limits
from tests.core.library.office_samples import NAMES, ODP, saved_for_office_97
from tests.core.samples import read, text_of

SPACES = NAMES.replace('"a"', '"http://schemas.openxmlformats.org/drawingml/2006/main"')


class Slide:
    def __init__(self, folder):
        self.folder, self.deck = folder, Presentation()
        self.own = self.deck.slides.add_slide(self.deck.slide_layouts[6])

    def box(self, text, left=0, top=0, width=8, height=2):
        shape = self.own.shapes.add_textbox(Cm(left), Cm(top), Cm(width), Cm(height))
        shape.text = text
        return shape

    def chart(self, data, kind=XL_CHART_TYPE.LINE):
        self.own.shapes.add_chart(kind, 0, 0, Cm(9), Cm(9), data)

    def lines(self):
        self.deck.save(data := BytesIO())
        return [line for line in text_of(read(self.folder, "a.pptx", data.getvalue())).splitlines() if line]


@pytest.fixture
def slide(tmp_path):
    return Slide(tmp_path)


@pytest.mark.parametrize(
    "boxes",
    [
        [("Top", 0, 0, 20), ("A", 0, 3), ("a", 0, 5), ("B", 7.8, 2.9), ("b", 7.8, 5), ("End", 0, 9, 20)],
        [("A", 0, 0), ("a", 0, 3), ("aa", 0, 6), ("B", 9, 0), ("b", 9, 3), ("C", 18, 0), ("c", 18, 3)],
        [("Tall", 0, 0, 8, 9), ("B", 9, 0), ("b", 9, 3)],
        [("1", 0, 0, 2), ("Ask", 3, 0), ("2", 0, 3, 2), ("Pay", 3, 3)],
        [("Venue:", 0, 0), ("Hall", 9, 0), ("Host:", 0, 3), ("Ann", 9, 3)],
        [("Rent", 0, 0), ("£450", 9, 0), ("Food", 0, 3), ("£90", 9, 3)],
    ],
)
def test_columns_are_read_down_and_labels_across(slide, boxes):
    for box in reversed(boxes):
        slide.box(*box)
    assert slide.lines() == [box[0] for box in boxes]


def test_smartart_is_read_in_the_order_of_its_outline(slide):
    texts = {"3": "Refund", "2": "Photograph", "1": "Inspect"}
    points = "".join(f'<pt modelId="{n}"><a:p><a:r><a:t>{text}</a:t></a:r></a:p></pt>' for n, text in texts.items())
    links = '<cxn srcId="0" destId="3" srcOrd="1"/><cxn srcId="0" destId="1" srcOrd="0"/><cxn srcId="1" destId="2"/>'
    data = f'<dataModel {SPACES}>{points}<pt modelId="0" type="doc"/>{links}</dataModel>'.encode()
    link = slide.own.part.relate_to(Part(PackURI("/ppt/d.xml"), "text/xml", slide.own.part.package, data), "diagram")
    frame = slide.own.shapes.add_table(1, 1, 0, 0, 9, 9).element.find(".//{*}graphicData")
    frame.clear()
    frame.set("uri", "http://schemas.openxmlformats.org/drawingml/2006/diagram")
    frame.append(etree.fromstring(f'<relIds {SPACES} r:dm="{link}"/>'))
    assert slide.lines() == ["Inspect", "Photograph", "Refund"]


def test_numbers_strokes_and_equations_in_a_shape(slide):
    shape = slide.box("")
    counted = '<a:pPr><a:buAutoNum type="alphaLcParenR" startAt="2"/></a:pPr>'
    for content in (
        '<a:r><a:rPr strike="sngStrike"/><a:t>35</a:t></a:r><a:r><a:t>48</a:t></a:r>',
        "<a:m><m:oMath><m:r><m:t>y=2x</m:t></m:r></m:oMath></a:m>",
    ):
        shape.element.txBody.append(etree.fromstring(f"<a:p {SPACES}>{counted}{content}</a:p>"))
    forms = etree.fromstring(f"<mc:AlternateContent {SPACES}><mc:Choice/><mc:Fallback/></mc:AlternateContent>")
    shape.element.addnext(forms)
    forms[0].append(shape.element)
    assert slide.lines() == ["b) [struck out: 35] 48", "c) y=2x"]


def test_a_chart_shows_dates_and_shares(slide):
    data = CategoryChartData(number_format="0%")
    data.categories = [date(2025, 1, 1), date(2025, 2, 1)]
    data.add_series("Share", [0.25, 0.4])
    slide.chart(data)
    assert slide.lines() == ["Category: 2025-01-01; Share: 25%", "Category: 2025-02-01; Share: 40%"]


def test_a_chart_keeps_the_groups_of_its_categories_and_its_gaps(slide):
    data = CategoryChartData()
    year = data.add_category("Last year")
    for quarter in ("Q1", "Q2", "Q3"):
        year.add_sub_category(quarter)
    data.add_series("Sold", [3, None, 5])
    slide.chart(data)
    assert slide.lines() == ["Category: Last year Q1; Sold: 3", "Category: Last year Q3; Sold: 5"]


def test_a_scatter_chart_keeps_both_values(slide):
    data = XyChartData()
    data.add_series("Load").add_data_point(1.5, 20)
    slide.chart(data, XL_CHART_TYPE.XY_SCATTER)
    assert slide.lines() == ["Category: 1.5; Load: 20"]


@pytest.mark.parametrize("ending", ["odp", "ppt"])
def test_the_other_formats_keep_their_slide_numbers_and_their_limit(tmp_path, monkeypatch, ending):
    content = ODP if ending == "odp" else saved_for_office_97("plans.ppt")
    first, last = read(tmp_path, f"a.{ending}", content)
    assert (first.place, last.place, last.text) == ("slide 1", "slide 3", "Close in June")
    assert (first.heading, first.text) == ("Plans 计划", "Plans 计划\n\nOpen in May\n\nAsk the bank.")
    monkeypatch.setattr(limits, "PAGES", 2)
    with pytest.raises(DeskmateError, match="2 slides"):
        read(tmp_path, f"a.{ending}", content)
