import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QDesktopServices, QFont, QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QScrollArea

from deskmate_desktop.markdown import code, formulas
from deskmate_desktop.markdown.lines import Reader
from deskmate_desktop.markdown.view import MarkdownView
from deskmate_desktop.theme import theme
from deskmate_desktop.widgets.basics import STRETCH, column, frame
from tests.desktop.driving import named

PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
REPLY = r"""# Rent
It is **950** euros, or $12 \times 950$ a year.

1. Pay
   - on time

| Month | Paid |
|---|--:|
| May | 950 |
| June | 950 |

> Keep this.

```python
def rent():
    return 950
```
Done."""


@pytest.fixture
def view(qtbot):
    window, widget = QScrollArea(widgetResizable=True), MarkdownView()
    window.setWidget(frame(column(widget, STRETCH)))
    window.resize(600, 700)
    qtbot.addWidget(window)
    window.show()
    yield widget


@pytest.fixture
def show(qtbot, view):
    def show(text):
        view.show_markdown(text)
        qtbot.waitUntil(lambda: view.settled)
        return view.toPlainText()

    return show


def style_of(view, words):
    return view.document().find(words).charFormat()


def blocks(view):
    document = view.document()
    every = map(document.findBlockByNumber, range(document.blockCount()))
    return [(each.text(), each.blockFormat(), bool(QTextCursor(each).currentTable())) for each in every]


def drawn(view):
    name = style_of(view, PICTURE).toImageFormat().name()
    return view.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(name))


def inks(image):
    colours = (image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height()))
    return {colour.name() for colour in colours if colour.alpha() == 255}


def test_html_stays_text(show):
    assert show("Use List<String> and <b>this</b>.") == "Use List<String> and <b>this</b>."


def test_an_image_is_named_and_never_loaded(view, show, tmp_path):
    url = QUrl.fromLocalFile(tmp_path / "cat.png")
    QImage(50, 50, QImage.Format.Format_RGB32).save(url.toLocalFile())
    assert show(f"See ![a cat]({url.toLocalFile()}).") == "See [a cat]."
    assert view.document().resource(QTextDocument.ResourceType.ImageResource, url).width() == 1


def test_only_web_and_mail_links_open(qtbot, view, show, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    show("[first](https://example.org) [second](notes.txt) [third](mailto:maya@example.org) https://example.org/a.")
    assert not opened
    assert "https://example.org" in style_of(view, "first").toolTip()
    assert not style_of(view, "second").isAnchor()
    for words in "first", "third", "org/a":
        spot = view.cursorRect(view.document().find(words)).center() - QPoint(8, 0)
        qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    view.anchorClicked.emit(QUrl("file:///notes.txt"))
    assert opened == ["https://example.org", "mailto:maya@example.org", "https://example.org/a"]


@pytest.mark.parametrize("text", ["**注意：**这里", "请**“注意”**这里", "**注意**：这里**另外。**好"])
def test_chinese_punctuation_ends_bold(view, show, text):
    assert "*" not in show(text)
    assert style_of(view, "注意").fontWeight() == QFont.Weight.Bold
    assert style_of(view, "这里").fontWeight() == QFont.Weight.Normal


@pytest.mark.parametrize(
    "formula",
    [
        "$x^2$",
        "$ x^2 $",
        "$$x^2$$",
        r"\(x^2\)",
        r"\[x^2\]",
        "$$\na\n=\nb\n- c\n$$",
        r"$\text{速度}$",
        r"$\color{red}x^2$",
    ],
)
def test_a_formula_is_drawn_and_copied_as_its_source(view, show, formula):
    assert show(f"So\n{formula}") == f"So\n{PICTURE}"
    assert inks(drawn(view)) == {theme.current().text}
    view.selectAll()
    assert view.createMimeDataFromSelection().text() == f"So\n{formula}"


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $10",
        "$5-$10, or US$7",
        "5$ or 10$",
        "价格是$5，折后$3。",
        "$HOME/$USER",
        "[1]: lease.pdf",
        r"$\frac{1}{$",
        r"$\nosuch x$",
        r"$\hspace{9999em}x$",
        "$" + r"\sqrt{" * 25 + "x" + "}" * 25 + "$",
    ],
)
def test_prices_and_formulas_that_cannot_be_set_stay_text(show, text, monkeypatch):
    monkeypatch.setattr(formulas, "SECONDS", 0.2)
    assert show(text) == text


def test_code_is_coloured_named_and_copied(qtbot, qapp, view, show):
    assert "python" in show(REPLY)
    assert style_of(view, "def").foreground().color() == QColor(code.COLOURS["Keyword"][0])
    qtbot.mouseClick(named(view, "Copy code"), Qt.MouseButton.LeftButton)
    assert qapp.clipboard().text() == "def rent():\n    return 950"


def test_a_string_keeps_its_colour_across_windows():
    rows = code.colour(
        "x = 1\n" * 15 + 's = """\n' + "if a\n" * 30 + '"""\n' + "x = 1\n" * 50, code.find_lexer("python")
    )
    assert len(rows) == 98
    assert {row[0].marks for row in rows[16:46]} == {("Literal.String",)}


def test_a_long_line_of_code_wraps(view, show):
    show("```nosuchlanguage\n" + "x" * 1000)
    assert view.document().size().width() <= view.width()


def test_a_table_is_copied_with_tabs(view, show):
    show("| Month | Paid |\n|---|---|\n| May | 950 |")
    view.selectAll()
    assert view.createMimeDataFromSelection().text() == "Month\tPaid\nMay\t950"


@pytest.mark.parametrize("words", ["euros", "May", "def"])
def test_streaming_keeps_the_selection_and_ends_like_the_whole(view, show, words):
    show(REPLY)
    whole = blocks(view)
    start = REPLY.index(words) + len(words)
    show(REPLY[:start])
    view.setTextCursor(view.document().find(words, 0, QTextDocument.FindFlag.FindCaseSensitively))
    for end in range(start, len(REPLY) + 1):
        show(REPLY[:end])
        assert view.textCursor().selectedText() == words
    assert blocks(view) == whole


def test_an_update_touches_only_what_changed(view, show):
    before = len(show(REPLY))
    changes = []
    view.document().contentsChange.connect(lambda position, *_: changes.append(position))
    show(REPLY + " Bye.")
    assert min(changes) >= before - len("\nDone.")


def test_it_follows_the_theme_and_the_text_size(qapp, view, show):
    show(REPLY)
    size, width = style_of(view, "euros").fontPointSize(), drawn(view).width()
    try:
        theme.wear(qapp, "dark", 150)
        qapp.processEvents()
        assert style_of(view, "euros").fontPointSize() == pytest.approx(size * 1.5, rel=0.02)
        assert style_of(view, "def").foreground().color() == QColor(code.COLOURS["Keyword"][1])
        assert drawn(view).width() > width * 1.4
        assert inks(drawn(view)) == {theme.DARK.text}
    finally:
        theme.follow_system(qapp)


PIECES = [
    *[
        "\n",
        "\n\n",
        "\r",
        "\t",
        "    ",
        "# ",
        "- ",
        "1. ",
        "> ",
        "- [x] ",
        "---",
        "**",
        "_",
        "~~",
        "`",
        "```\n",
        "```c\n",
    ],
    *[
        "|a|b|\n|-|-|\n",
        "|a|\n|-|\n",
        "|c|d|\n",
        "|",
        "$",
        "$$",
        r"\(",
        r"\)",
        r"\[",
        r"\]",
        r"\frac",
        "{",
        "}",
        "$x^2$",
    ],
    *[
        "[a](https://example.org)",
        "![",
        "](",
        ")",
        "<b>",
        "&#10;",
        "&#xfdd0;",
        "注意：",
        "😀",
        "\u2029",
        "\ufffc",
        "\ud800",
    ],
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(st.characters(max_codepoint=0x2FF), max_size=3), max_size=30).map(
    "".join
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(TEXTS, TEXTS, TEXTS)
def test_no_text_raises_or_warns_or_depends_on_what_came_before(view, show, start, one, another):
    show(start + one)
    show(start + another)
    updated = blocks(view)
    view.grab()
    view.selectAll()
    view.createMimeDataFromSelection()
    view.show_plain("")
    show(start + another)
    assert blocks(view) == updated


@given(st.lists(TEXTS, max_size=6).map("\n\n".join))
def test_a_text_read_as_it_grows_is_the_text_read_at_once(text):
    reader = Reader()
    for end in range(0, len(text), 3):
        reader.read(text[:end])
    assert reader.read(text) == Reader().read(text)


def test_the_time_limit_of_a_formula_outlasts_a_finalizer_that_runs_meanwhile(monkeypatch):
    from ziamath import tex

    class Garbage:
        def __del__(self):
            pass

    def convert(*args, real=tex.tex2mml, **options):
        monkeypatch.setattr(formulas.time, "thread_time", lambda: float("inf"))
        Garbage()
        return real(*args, **options)

    monkeypatch.setattr(tex, "tex2mml", convert)
    assert formulas.typeset("$x^2$") is None
