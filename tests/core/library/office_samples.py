"""Small files of word processors and slides. Those in office.zip say the same as ODT and ODP, saved by LibreOffice."""

from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from tests.core.samples import zipped

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
NAMES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="{OFFICE}/math" '
    f'xmlns:r="{OFFICE}/relationships" xmlns:w14="http://schemas.microsoft.com/office/word/2010/wordml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:a="a"'
)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def word(body, **parts):
    """Each other part is given by its kind, which is also the id of its link."""
    links = [f'<Relationship Id="{kind}" Type="{OFFICE}/relationships/{kind}" Target="{kind}1"/>' for kind in parts]
    files = {
        f"word/{kind}1": part if isinstance(part, bytes) else f"<w:{kind} {NAMES}>{part}</w:{kind}>"
        for kind, part in parts.items()
    }
    files["word/_rels/document.xml.rels"] = f"<Relationships>{''.join(links)}</Relationships>"
    return zipped(files | {"word/document.xml": f"<w:document {NAMES}><w:body>{body}</w:body></w:document>"})


def opendocument(kind, body, styles="", master=""):
    spaces = {name: name for name in ("office", "text", "style", "table", "presentation")}
    spaces |= {"draw": "drawing", "svg": "svg-compatible", "fo": "xsl-fo-compatible"}
    names = " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{own}:1.0"' for key, own in spaces.items())
    names += ' xmlns:dc="http://purl.org/dc/elements/1.1/"'
    media = f"application/vnd.oasis.opendocument.{kind}"
    listed = {"/": media, "content.xml": "text/xml", "styles.xml": "text/xml"}
    entries = "".join(f'<m:file-entry m:full-path="{path}" m:media-type="{own}"/>' for path, own in listed.items())
    return zipped(
        {
            "mimetype": media,
            "META-INF/manifest.xml": '<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">'
            f"{entries}</m:manifest>",
            "content.xml": f"<office:document-content {names}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}></office:body>"
            "</office:document-content>",
            "styles.xml": f"<office:document-styles {names}><office:automatic-styles>"
            '<style:page-layout style:name="A"/></office:automatic-styles><office:master-styles>'
            f'<style:master-page style:name="Standard" style:page-layout-name="A">{master}</style:master-page>'
            "</office:master-styles></office:document-styles>",
        }
    )


def _frame(text, kind="outline"):
    box = f"<draw:text-box><text:p>{text}</text:p></draw:text-box>"
    return f'<draw:frame presentation:class="{kind}" svg:width="9cm" svg:height="2cm">{box}</draw:frame>'


def _row(*cells):
    inner = "".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in cells)
    return f"<table:table-row>{inner}</table:table-row>"


def saved_for_office_97(name):
    with ZipFile(BytesIO(Path(__file__).with_name("office.zip").read_bytes())) as archive:
        return archive.read(name)


_LISTED = '<w:pStyle w:val="A"/><w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>'
_LEVEL = '<w:start w:val="2"/><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="%1.%2"/><w:lvlRestart w:val="1"/>'
_CELL = f'<w:tc><w:tcPr><w:gridSpan w:val="2"/><w:vMerge w:val="continue"/></w:tcPr>{paragraph("Lamp")}</w:tc>'
_POINTS = '<a:formatCode>d mmm</a:formatCode><a:pt idx="0" formatCode="yy"><a:v>45658</a:v></a:pt>'
DOCX = word(
    paragraph("Rent", _LISTED) * 2
    + paragraph(
        '<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:footnoteReference w:id="1"/><a:chart r:id="chart"/></w:r>'
        "<m:oMath><m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f></m:oMath>"
    )
    + "<w:tbl>"
    + f'<w:tr><w:trPr><w:gridBefore w:val="1"/><w:tblHeader w:val="1"/></w:trPr>{_CELL * 2}</w:tr>' * 2
    + "</w:tbl>",
    styles='<w:style w:styleId="A"><w:basedOn w:val="A"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>',
    numbering=f'<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0">{_LEVEL}</w:lvl><w:lvl w:ilvl="1">{_LEVEL}</w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>',
    footnotes='<w:footnote w:id="1"><w:p><w:r><w:footnoteReference w:id="1"/></w:r></w:p></w:footnote>',
    chart=f"<a:ser><a:cat>{_POINTS}</a:cat><a:val>{_POINTS}</a:val></a:ser>",
)
ODT = opendocument(
    "text",
    '<text:tracked-changes><text:changed-region text:id="c"><text:deletion><office:change-info><dc:creator>Ann'
    "</dc:creator><dc:date>2025-03-01T09:00:00</dc:date></office:change-info><text:p>90</text:p></text:deletion>"
    '</text:changed-region></text:tracked-changes><text:h text:outline-level="1">Lease 租约</text:h>'
    '<text:list text:style-name="L"><text:list-item><text:p>Rent is <text:span text:style-name="S">35</text:span>48.'
    '</text:p></text:list-item><text:list-item><text:p>Notice is <text:change text:change-id="c"/>60 days.</text:p>'
    '</text:list-item></text:list><text:p>The yard has 10<text:span text:style-name="R">2</text:span> stones.'
    "<office:annotation><dc:creator>Ann</dc:creator><text:p>Count them.</text:p></office:annotation>"
    '<text:note text:id="n" text:note-class="footnote"><text:note-citation>1</text:note-citation><text:note-body>'
    "<text:p>Or so.</text:p></text:note-body></text:note></text:p>"
    f"<text:p>Left {_frame('Keys at the desk')}and right.</text:p>".replace(' presentation:class="outline"', "")
    + '<table:table><table:table-column table:number-columns-repeated="2"/>'
    f"{_row('Item', 'Price')}{_row('Lamp', 12)}{_row('Desk', 340)}</table:table>",
    '<style:style style:name="S" style:family="text"><style:text-properties style:text-line-through-style="solid"/>'
    '</style:style><style:style style:name="R" style:family="text">'
    '<style:text-properties style:text-position="super 58%"/></style:style><text:list-style style:name="L">'
    '<text:list-level-style-number text:level="1" style:num-format="a" style:num-prefix="(" style:num-suffix=")" '
    'text:start-value="3"/></text:list-style>',
    "<style:header><text:p>Ref 77</text:p></style:header>",
)
ODP = opendocument(
    "presentation",
    f"<draw:page>{_frame('Plans 计划', 'title')}{_frame('Open in May')}"
    f"<presentation:notes>{_frame('Ask the bank.', 'notes')}</presentation:notes></draw:page>"
    f"<draw:page/><draw:page>{_frame('Close in June')}</draw:page>",
)
RTF = (
    r"{\rtf1\ansi\ansicpg936{\fonttbl{\f0\fcharset134 SimSun;}}{\header\pard Ref 77\par}"
    r"\pard\outlinelevel0 Lease \'d7\'e2\'d4\'bc\par\pard{\listtext\pard\plain (c)\tab}\ls1 Rent is {\strike 35}48.\par"
    r"{\listtext\pard\plain (d)\tab}Notice is {\deleted 90}60 days.\par\pard The yard has 10{\super\f0 2} stones."
    r"{\*\annotation\pard Count them.}{\super\chftn}{\footnote\pard Or so.}\par "
    r"Left {\shp{\*\shpinst{\shptxt\pard Keys at the desk\par}}}and right.\par "
    r"{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres1\ffdefres0}}}{\fldrslt}}Yes \{a\}\par"
    r"\trowd\cellx900\cellx1800\intbl Item\cell Price\cell\row\trowd\cellx900\cellx1800\intbl Lamp\cell 12\cell\row"
    r"\trowd\cellx900\cellx1800\intbl Desk\cell 340\cell\row\pard}"
)
