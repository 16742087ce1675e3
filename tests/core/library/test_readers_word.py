from io import BytesIO

import pytest
from PIL import Image

from deskmate.errors import DeskmateError
from deskmate.library.readers.numerals import numeral
from tests.core.library.office_samples import ODP, ODT, RTF, paragraph, run, saved_for_office_97, word
from tests.core.samples import read, text_of, zipped


@pytest.fixture
def lines(tmp_path):
    def lines(body, **parts):
        return [line for line in text_of(read(tmp_path, "a.docx", word(body, **parts))).splitlines() if line]

    return lines


def level(depth, style, pattern, more="", start=1):
    settings = f'<w:start w:val="{start}"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/>{more}'
    return f'<w:lvl w:ilvl="{depth}">{settings}</w:lvl>'


def scheme(*levels, key=1):
    return f'<w:abstractNum w:abstractNumId="{key}">{"".join(levels)}</w:abstractNum>{listed(key, of=key)}'


def listed(key, more="", of=1):
    return f'<w:num w:numId="{key}"><w:abstractNumId w:val="{of}"/>{more}</w:num>'


def item(text, depth=0, key=1, more=""):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{key}"/></w:numPr>{more}')


def cell(content, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{content if content.startswith('<w:tbl') else paragraph(content)}</w:tc>"


def table(*rows, top=""):
    inner = ["".join(own if own.startswith("<w:tc") else cell(own) for own in row) for row in rows]
    return f"<w:tbl><w:tr><w:trPr>{top}</w:trPr>{'</w:tr><w:tr>'.join(inner)}</w:tr></w:tbl>"


def test_levels_count_on_past_other_text_and_start_anew_under_a_higher_one(lines):
    levels = level(0, "upperRoman", "Part %1", start=4), level(1, "decimal", "%1.%2", "<w:isLgl/>")
    numbering = scheme(*levels, level(2, "lowerLetter", "(%3)", '<w:lvlRestart w:val="0"/>'))
    body = item("a") + item("b", 1) + item("c", 2) + paragraph("d") + item("e", 1) + item("f") + item("g", 1)
    wanted = ["Part IV a", "4.1 b", "(a) c", "d", "4.2 e", "Part V f", "5.1 g", "(b) h"]
    assert lines(body + item("h", 2), numbering=numbering) == wanted


def test_a_list_restarts_only_where_it_says_so_and_a_deleted_item_does_not_count(lines):
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = scheme(level(0, "chineseCounting", "第%1条")) + listed(2) + listed(3, restart)
    deleted = item(f"<w:del>{run('x')}</w:del>", key=3, more="<w:rPr><w:del/></w:rPr>")
    body = item("甲") + item("乙", key=2) + item("丙", key=3) + deleted + item("丁", key=3) + item("戊", key=0)
    assert lines(body, numbering=numbering) == ["第一条 甲", "第二条 乙", "第一条 丙", "第二条 丁", "戊"]


def test_styles_give_numbers_and_headings(tmp_path):
    numbered = '<w:numPr><w:numId w:val="2"/></w:numPr>'
    styles = (
        f'<w:style w:styleId="1"><w:name w:val="heading 1"/><w:pPr>{numbered}</w:pPr></w:style>'
        f'<w:style w:styleId="Clause"><w:pPr>{numbered}</w:pPr></w:style>'
        '<w:style w:styleId="Mine"><w:basedOn w:val="Clause"/></w:style>'
        '<w:style w:styleId="List"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    )
    numbering = scheme(level(0, "decimal", "%1."), level(1, "decimal", "%1.%2", '<w:pStyle w:val="Clause"/>'))
    numbering += scheme('<w:numStyleLink w:val="List"/>', key=2)
    body = paragraph("Term", '<w:pStyle w:val="1"/>') + paragraph("A year.", '<w:pStyle w:val="Mine"/>')
    [section] = read(tmp_path, "a.docx", word(body, styles=styles, numbering=numbering))
    assert (section.heading, section.text) == ("1. Term", "1. Term\n\n1.1 A year.")


@pytest.mark.parametrize(
    ("style", "written"),
    [
        (
            "chineseCountingThousand",
            {10: "十", 12: "十二", 20: "二十", 105: "一百零五", 110: "一百一十", 1001: "一千零一"},
        ),
        ("chineseLegalSimplified", {12: "壹拾贰"}),
        ("upperLetter", {26: "Z", 28: "BB", 0: "0"}),
        ("lowerRoman", {49: "xlix"}),
        ("ordinal", {2: "2nd", 12: "12th", 21: "21st"}),
        ("decimalEnclosedCircle", {3: "③", 21: "21"}),
    ],
)
def test_ways_of_counting(style, written):
    assert {number: numeral(number, style) for number in written} == written


def field(data):
    return f"<w:r><w:fldChar><w:ffData>{data}</w:ffData></w:fldChar></w:r><w:r><w:instrText>FORM</w:instrText></w:r>"


def control(settings, content):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(content)}</w:sdtContent></w:sdt>"


def math(**parts):
    return "".join(
        f"<m:{tag}>{own if '<' in own else f'<m:r><m:t>{own}</m:t></m:r>'}</m:{tag}>" for tag, own in parts.items()
    )


RUNS = {
    "☒ x": control('<w14:checkbox><w14:checked w14:val="1"/></w14:checkbox>', "☐"),
    "☐ x": control('<w14:checkbox><w14:checked w14:val="0"/></w14:checkbox>', "☐"),
    "☒ ☐ x": field('<w:checkBox><w:default w:val="1"/></w:checkBox>')
    + field('<w:checkBox><w:default w:val="1"/><w:checked w:val="0"/></w:checkBox>'),
    "☐ ☒ x": '<w:r><w:sym w:font="Wingdings" w:char="F0A8"/><w:sym w:font="Wingdings 2" w:char="0052"/></w:r>',
    "☒ 5 μx": run("þ", '<w:rFonts w:ascii="Wingdings"/>') + run("5 m", '<w:rFonts w:ascii="Symbol"/>'),
    "Bluex": field('<w:ddList><w:result w:val="1"/><w:listEntry w:val="Red"/><w:listEntry w:val="Blue"/></w:ddList>'),
    "x": control("<w:showingPlcHdr/>", "Click here") + run("unseen", "<w:vanish/>"),
    "[struck out: 35] 48x": run("3", "<w:strike/>") + run("5", "<w:dstrike/>") + run("48", '<w:strike w:val="0"/>'),
    "[struck out: 9] x": run("9", '<w:rStyle w:val="Old"/>'),
    "48 tox": f"<w:del>{run('35')}</w:del><w:ins>{run('48')}</w:ins><w:moveFrom>{run(' from')}</w:moveFrom>"
    f"<w:moveTo>{run(' to')}</w:moveTo>",
    "10^-3-x": run("10") + run("-3", '<w:vertAlign w:val="superscript"/>') + "<w:r><w:noBreakHyphen/></w:r>",
    "(a+1)/2x": math(oMath=math(f=math(num="a+1", den="2"))),
    "3(1/2)x": math(oMath=math(e="3", f=math(num="1", den="2"))),
    "r^2 h√(y)x": math(oMath=math(sSup=math(e="r", sup="2"), e="h", rad=math(e="y"))),
    "∫_0^(n+1) (t)x": math(oMath=math(nary=math(sub="0", sup="n+1", e=math(d=math(e="t"))))),
}


@pytest.mark.parametrize("shown", RUNS)
def test_a_line_reads_as_it_is_shown(lines, shown):
    styles = '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
    assert lines(paragraph(RUNS[shown] + run("x")), styles=styles) == [shown]


def test_notes_boxes_and_pictures_follow_their_paragraph_and_margins_come_last(lines, monkeypatch):
    picture = BytesIO()
    Image.new("1", (9, 9)).save(picture, "png")
    monkeypatch.setattr("deskmate.library.readers.pictures.text", lambda _, data: {picture.getvalue(): "Seen"}[data])
    box = f"<w:txbxContent>{paragraph('Boxed')}</w:txbxContent>"
    anchored = (
        '<w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="2"/><a:blip r:embed="image"/>'
        f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    margins = '<w:sectPr><w:headerReference r:id="header"/><w:footerReference r:id="footer"/></w:sectPr>'
    assert lines(
        paragraph(run("Fee 250") + anchored + run(" a year.")) + paragraph("Next") + margins,
        footnotes=f'<w:footnote w:id="2">{paragraph("Or half.")}</w:footnote>',
        comments=f'<w:comment w:id="2" w:author="Ann">{paragraph("Sure?")}</w:comment>',
        header=paragraph("Ref 77"),
        footer=paragraph("Ref 77") + paragraph("3"),
        image=picture.getvalue(),
    ) == ["Fee 250[1] a year.", "[1] Or half.", "[Comment by Ann: Sure?]", "Seen", "Boxed", "Next", "Ref 77"]


def test_a_table_within_a_table_leaves_it_its_header(lines):
    inner = table(("Item", "Count"), ("Rope", "14"), ("Chain", "9"))
    merged = [cell("North", '<w:vMerge w:val="restart"/>'), cell("", "<w:vMerge/>")]
    assert lines(table(("Depot", "Team", "Stock"), (merged[0], "A", inner), (merged[1], "B", "none"))) == [
        "Depot: North; Team: A; Stock: (Item: Rope; Count: 14) (Item: Chain; Count: 9)",
        "Depot: North; Team: B; Stock: none",
    ]


@pytest.mark.parametrize(
    ("top", "head"),
    [
        ("<w:tblHeader/>", cell),
        ("", lambda text: cell(run(text, "<w:b/>"))),
        ("", lambda text: cell(text, '<w:shd w:fill="D9D9D9"/>')),
    ],
)
def test_a_row_of_numbers_that_stands_out_is_a_header(lines, top, head):
    rows = [head("7"), head("5")], ("3", "9"), ("4", "2")
    assert lines(table(*rows, top=top)) == ["7: 3; 5: 9", "7: 4; 5: 2"]


def test_bold_labels_at_the_left_are_no_header(lines):
    rows = [(run(label, "<w:b/>"), text) for label, text in (("Item", "Name"), ("Lamp", "12"), ("Desk", "9"))]
    assert "Item" not in lines(table(*rows))[-1]


def test_a_table_that_lays_out_the_page_keeps_its_headings(tmp_path):
    side = f"""<w:tc>{paragraph("Skills", '<w:pStyle w:val="Heading1"/>')}{paragraph("Welding")}</w:tc>"""
    sections = read(tmp_path, "a.docx", word(table(("Ann", side), ("Leeds", "2020"))))
    assert sections[1].heading == "Skills"


@pytest.mark.parametrize("ending", ["doc", "odt", "rtf"])
def test_the_other_formats_of_word_processors(tmp_path, ending):
    content = {"doc": saved_for_office_97("lease.doc"), "odt": ODT, "rtf": RTF}[ending]
    sections = read(tmp_path, f"a.{ending}", content)
    text = text_of(sections)
    assert sections[0].heading == "Lease 租约"
    assert "(c) Rent is [struck out: 35] 48.\n(d) Notice is " in text
    assert "Notice is 60 days." in text.replace("[struck out: 90] ", "")
    for words in ("10^2 stones.", "Or so.", "Count them.]", "Left and right.", "Item: Desk; Price: 340"):
        assert words in text
    assert text.count("Ref 77") == text.count("Keys at the desk") == 1


def test_a_check_box_in_rtf(tmp_path):
    assert "☒ Yes {a}" in text_of(read(tmp_path, "a.rtf", RTF))
    assert "☐ Yes {a}" in text_of(read(tmp_path, "a.rtf", RTF.replace("ffres1", "ffres25")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.doc", r"{\rtf1 Open in May\par}"),
        ("a.doc", "<html><body><p>Open <b>in</b> May"),
        ("a.doc", "<html><body><p>Open <b>in</b> May".encode("utf-16")),
        ("a.doc", "MIME-Version: 1.0\nContent-Type: text/html\n\n<p>Open <b>in</b> May"),
        ("a.doc", "Open in May"),
        ("a.docx", r"{\rtf1 Open in May\par}"),
        ("a.doc", word(paragraph("Open in May"))),
        ("a.docx", saved_for_office_97("plans.ppt")),
        ("a.ppt", ODP),
    ],
    ids=range(9),
)
def test_a_file_is_read_as_what_it_is(tmp_path, name, content):
    assert "Open in May" in text_of(read(tmp_path, name, content)).splitlines()


def test_a_locked_opendocument_file_says_what_to_do(tmp_path):
    locked = {"mimetype": "application/vnd.oasis.opendocument.text", "META-INF/manifest.xml": "<encryption-data/>"}
    with pytest.raises(DeskmateError, match="without the password"):
        read(tmp_path, "a.odt", zipped(locked))
