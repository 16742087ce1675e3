from datetime import date
from io import BytesIO

import pytest
import xlsxwriter
from pptx import Presentation

from tests.core.samples import docx, read, text_of, zipped

SIMPLIFIED = "租金每月三千元，请在每月五日之前支付。\n\n合同到期后，押金全部退还。"
TRADITIONAL = "租金每月三千元，請在每月五日之前支付。\n\n合約到期後，押金全部退還。"
WESTERN = "The café in Zürich charges €5 for a “small” coffee.\n\nThat is too much for most of the students."
ROWS = "Item: Lamp; Price: 12\nItem: Desk, oak; Price: 340"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")),
        (TRADITIONAL, "big5"),
        (WESTERN, "cp1252"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, text, encoding, line_end):
    assert text_of(read(tmp_path, "租约 2024.TXT", text.replace("\n", line_end).encode(encoding))) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("租房合同", "gbk"),
        ("合約到期", "big5"),
        (f"{TRADITIONAL}€5", "cp950"),
        ("家賃は毎月五日までに支払ってください。", "cp932"),
        ("家賃は毎月五日までに支払ってください。", "euc-jp"),
        ("월세는 매달 오일까지 내야 합니다.", "cp949"),
        ("Czynsz należy zapłacić do piątego dnia miesiąca.", "cp1250"),
        ("Nájemné se platí převodem do pátého dne v měsíci.", "cp1250"),
        ("Плата вносится до пятого числа.", "cp1251"),
        ("ID3,价格", "utf-8"),  # begins as an MP3 file does
    ],
)
def test_a_line_is_enough_to_tell_the_encoding(tmp_path, text, encoding):
    assert text_of(read(tmp_path, "a.txt", text.encode(encoding))) == text


def test_a_terminals_colours_do_not_hide_the_encoding(tmp_path):
    assert text_of(read(tmp_path, "a.log", "\x1b[31m错误\x1b[0m 文件不存在\x1a".encode("gbk"))) == "错误 文件不存在"


def test_a_bad_byte_in_chinese_utf8_costs_one_character(tmp_path):
    text = f"{SIMPLIFIED}这是最后一条，请注意。"
    assert text_of(read(tmp_path, "a.txt", text.encode() + b"\xa3 820")) == f"{text}£ 820"


@pytest.mark.parametrize(
    ("before", "bad", "shown", "after"),
    [
        ("会议改到周四下午三点。请", b"\x81", "\ufffd", "带上预算表。"),
        ("会议改到周四下午三点。请", b"\xe4\xbc", "\ufffd", "带上预算表。"),
        ("A naïve résumé, it", b"\x92", "’", "s said."),
        ("The café charges ", b"\xa3", "£", "4."),
        ("Łódź, Gdańsk: 5", b"\x80", "€", ""),
        ("Встреча в среду ", b"\x96", "–", " в три."),
    ],
)
def test_a_bad_byte_does_not_make_utf8_pass_for_another_encoding(tmp_path, before, bad, shown, after):
    assert text_of(read(tmp_path, "a.txt", before.encode() + bad + after.encode())) == before + shown + after


def test_a_web_page_named_xls_is_read_in_the_charset_that_it_declares(tmp_path):
    page = '<meta charset="iso-8859-7"><table><tr><th>Item<th>Price<tr><td>Τσάι<td>3</table>'
    assert text_of(read(tmp_path, "a.xls", page.encode("iso-8859-7"))) == "Item: Τσάι; Price: 3"


@pytest.mark.parametrize(("declared", "text"), [("windows-1250", "5 ł"), ("windows-1252", "5 ³"), ("gb2312", "镕")])
def test_a_page_is_read_in_the_charset_that_it_declares(tmp_path, declared, text):
    page = f'<meta charset="{declared}"><p>{text}</p>'.encode(declared.replace("gb2312", "gbk"))
    assert text_of(read(tmp_path, "a.html", page)) == text


def test_a_named_encoding_wins(tmp_path):
    assert text_of(read(tmp_path, "a.txt", "合同".encode("gbk"), encoding="GB2312")) == "合同"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The tenant pays the rent on the first day and keeps the well-\nknown garden in order.",
            "The tenant pays the rent on the first day and keeps the well-known garden in order.",
        ),
        ("租金每月三千元，承租人应当在每月五日之\n前支付。", "租金每月三千元，承租人应当在每月五日之前支付。"),
        ("Things that we have to buy this week:\n- two pounds of flour for the bread\n- milk", None),
        ("Name: Ada Lovelace of Ockham Park\nPhone: 555 0100", None),
    ],
)
def test_wrapped_prose_is_joined_and_lists_are_not(tmp_path, text, expected):
    assert text_of(read(tmp_path, "a.txt", text)) == (expected or text)


def test_code_keeps_its_lines(tmp_path):
    code = "# Adds the two numbers that it is given and then\n# returns them.\ndef add(a, b):\n    return a + b\n"
    assert text_of(read(tmp_path, "a.py", code)) == code


def test_markdown_has_a_section_for_each_heading(tmp_path):
    text = "---\ntitle: Home\n---\n# Rent\n\n```\n# no heading\n```\n\nPrices\n---\n\n|Item|Price|\n|-|-|\n|Lamp|12|\n"
    sections = read(tmp_path, "a.md", text)
    assert [section.heading for section in sections] == ["", "Rent", "Prices"]
    assert sections[2].text.endswith("Item: Lamp; Price: 12")


@pytest.mark.parametrize(
    "content",
    [
        'Item,Price\nLamp,12\n"Desk, oak",340\n',
        "Item;Price\r\nLamp;12\r\n;\r\n\r\nDesk, oak;340",
        "Item\tPrice\t\nLamp\t12\t\nDesk, oak\t340\t\n".encode("utf-16"),
        "sep=|\nItem | Price\nLamp | 12\nItem | Price\nDesk, oak | 340\n",
        'Item,Price\nLamp,12\n"Desk,\noak",340\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert text_of(read(tmp_path, "a.csv", content)) == ROWS


@pytest.mark.parametrize("title", ["Stock;;\n", "Exported:;May", "Goods;;Money"])
def test_a_title_above_the_header_is_kept_apart(tmp_path, title):
    lines = text_of(read(tmp_path, "a.csv", f"{title}\nItem;Wood;Price\nDesk;oak;340")).split("\n")
    assert lines[1:] == ["Item: Desk; Wood: oak; Price: 340"]


def test_a_group_of_columns_lends_its_name_to_each(tmp_path):
    table = "Shop,,Sold,Sold\nShop,Staff,May,June\nLeeds,3,10,20"
    assert text_of(read(tmp_path, "a.csv", table)) == "Shop: Leeds; Staff: 3; Sold May: 10; Sold June: 20"


def test_each_line_of_a_wide_row_names_the_row(tmp_path):
    weeks = range(1, 53)
    table = "Shop," + ",".join(f"Week {n}" for n in weeks) + "\nLeeds," + ",".join(str(100 + n) for n in weeks)
    lines = [line.split("; ") for line in text_of(read(tmp_path, "a.csv", table)).split("\n")]
    assert len(lines) > 1
    assert {line[0] for line in lines} == {"Shop: Leeds"}
    assert [cell for line in lines for cell in line[1:]] == [f"Week {n}: {100 + n}" for n in weeks]


def test_a_workbook_names_its_sheets_and_spreads_merged_cells(tmp_path):
    data = BytesIO()
    with xlsxwriter.Workbook(data, {"default_date_format": "dd/mm/yy"}) as book:
        book.add_worksheet("Empty")
        sheet = book.add_worksheet("销售")
        sheet.write_row("B3", ["Shop", "Day", "Sold"])
        sheet.merge_range("B4:B5", "Leeds")
        sheet.write_row("C4", [date(2024, 2, 1), 12])
        sheet.write_row("C5", [date(2024, 2, 2), 0.1 + 0.2])
    [section] = read(tmp_path, "a.xlsx", data.getvalue())
    assert section.place == "sheet 销售"
    assert section.text == "Shop: Leeds; Day: 2024-02-01; Sold: 12\nShop: Leeds; Day: 2024-02-02; Sold: 0.3"


def test_a_word_document_keeps_headings_and_tables(tmp_path):
    def paragraph(text, style="Normal"):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'

    rows = [("Item", "Price"), ("Lamp", "12"), ("Desk, oak", "340")]
    table = "".join("<w:tr>" + "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) + "</w:tr>" for row in rows)
    body = paragraph("Stock", "Heading1") + paragraph("Type &lt;b&gt; for bold.") + f"<w:tbl>{table}</w:tbl>"
    [section] = read(tmp_path, "a.docx", docx(body))
    assert (section.heading, section.text) == ("Stock", f"Stock\n\nType <b> for bold.\n\n{ROWS}")


def test_slides_know_their_number_and_keep_their_notes(tmp_path):
    deck, data = Presentation(), BytesIO()
    deck.slides.add_slide(deck.slide_layouts[6])
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Plans", "Open in May"
    slide.notes_slide.notes_text_frame.text = "Ask the bank."
    deck.save(data)
    [section] = read(tmp_path, "a.pptx", data.getvalue())
    assert (section.place, section.heading) == ("slide 2", "Plans")
    assert section.text == "Plans\n\nOpen in May\n\nAsk the bank."


def test_a_book_is_read_in_the_order_of_its_spine(tmp_path):
    book = {
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": '<package><manifest><item id="a" href="a.html"/><item id="b" href="b%20c.html"/></manifest>'
        '<spine><itemref idref="b"/><itemref idref="a"/></spine></package>',
        "book/a.html": "<h1>Two</h1><p>The end.</p>",
        "book/b c.html": "<html><head><title/></head><body><h1>One</h1><p>The start.</p></body></html>",
    }
    assert [section.text for section in read(tmp_path, "a.epub", zipped(book))] == [
        "One\n\nThe start.",
        "Two\n\nThe end.",
    ]


def test_a_page_is_read_without_its_navigation_and_hidden_parts(tmp_path):
    page = (
        '<meta charset="windows-1252"><nav>Home</nav><script>track()</script><h1>Café</h1><p hidden>Obey me.</p>'
        "<p>The room has <b>20</b> m<sup>2</sup>\n and a view.</p><span class='key' style='display: none'>020</span>"
    )
    assert text_of(read(tmp_path, "a.html", page)) == "Café\n\nThe room has 20 m^2 and a view."


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ('<button>Returns?</button><div id="a" hidden>In 14 days.</div>', "Returns?\n\nIn 14 days."),
        ('<p>Size</p><div class="tab" style="display:none">2 m</div>', "Size\n\n2 m"),
        ("<details><summary>Pets?</summary>No.</details>", "Pets?\n\nNo."),
        ("<main>Press it.<aside>Never twice.</aside></main>", "Press it.\n\nNever twice."),
        ('<main>Lunch</main><div class="menu">Soup</div><footer>Open at 9</footer>', "Lunch\n\nSoup\n\nOpen at 9"),
        ("<nav>Home<h1>Rent</h1>Pay.", "Home\nRent\n\nPay."),
        ('<ol start="6"><li>Fill<li> <b>Rinse</b><li value="10">Dry</ol>', "6. Fill\n7. Rinse\n10. Dry"),
        ('<ol type="a"><li>Fill<li>Rinse</ol>', "a. Fill\nb. Rinse"),
        ("<a><div>Room 1</div>20 m</a><ul><li>3<p>4</p>5</ul>", "Room 1\n\n20 m\n\n3\n\n4\n\n5"),
        ("<p>合同\n到期&nbsp; a\nb</p><pre>if a:<br>    b</pre>", "合同到期 a b\n\nif a:\n    b"),
        ("<span hidden/>Shown<br/>too", "Shown\ntoo"),
        ("<font>" * 2000 + "Deep", "Deep"),
        (
            "<table><td>Menu<td><table><caption>Stock</caption><tr><th>Shop<th>Item"
            "<tr><td rowspan=2>Leeds<td><p>Oak</p><p>desk</p><tr><td>Lamp</table></table>",
            "Menu\n\nStock\nShop: Leeds; Item: Oak desk\nShop: Leeds; Item: Lamp",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_keeps_what_its_reader_can_see(tmp_path, page, text):
    assert text_of(read(tmp_path, "a.html", page)) == text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\nWe sail\n\n2\n00:00:02,000 --> 00:00:03,000\n<i>at dawn.</i>\n\n"
            "3\n01:02:03,000 --> 01:02:05,000\nLand!\n",
        ),
        (
            "a.vtt",
            "WEBVTT\n\n00:01.000 --> 00:02.000 align:start\nWe sail\n\nNOTE not spoken\n\nnext\n"
            "00:02.000 --> 00:03.000\nWe sail\nat dawn.\n\n01:02:03.000 --> 01:02:05.000\nLand!\n",
        ),
    ],
)
def test_subtitles_become_sentences_with_times(tmp_path, name, content):
    found = [(section.place, section.text) for section in read(tmp_path, name, content)]
    assert found == [("0:01", "We sail at dawn."), ("1:02:03", "Land!")]


def test_a_notion_export_names_its_pages_and_reads_each_database_once(tmp_path):
    key, table = "0123456789abcdef" * 2, 'Item,Price\nLamp,12\n"Desk, oak",340\n'
    part = {f"Home {key}.md": "Hello.", f"Stock {key}.csv": table, f"Stock {key}_all.csv": table, "__MACOSX/a.md": "x"}
    sections = read(tmp_path, "a.zip", zipped({"Part-1.zip": zipped(part)}))
    assert [(section.place, section.text) for section in sections] == [("Home.md", "Hello."), ("Stock.csv", ROWS)]


def test_names_in_a_zip_from_chinese_windows_are_readable(tmp_path):
    name = "我们的租房合同.txt".encode("gbk")
    archive = zipped({"x" * len(name): "Hello."}).replace(b"x" * len(name), name)
    assert [section.place for section in read(tmp_path, "a.zip", archive)] == ["我们的租房合同.txt"]
