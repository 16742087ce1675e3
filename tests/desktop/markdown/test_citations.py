import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from deskmate.footnotes import Footnote
from deskmate_desktop.markdown.lines import HAIR, cited_by
from deskmate_desktop.markdown.view import MarkdownView
from tests.desktop.chatting import Chatting
from tests.desktop.driving import click, named

TABLE = """| Item | Cost |
|---|---|
| =HYPERLINK("x") | -5 |
| "=1+1" | 950^ |
| @home | +A1 |"""


@pytest.fixture
def view(on_show):
    return on_show(MarkdownView(), 600)


def show(view, text, quote="Rent is 950."):
    """A ^ stands where a claim ends. Returns the text as it is seen, with each number in braces."""
    ends = [at - text[:at].count("^") for at, letter in enumerate(text) if letter == "^"]
    view.show_markdown(text.replace("^", ""), [Footnote(end, "lease.pdf, page 2", quote) for end in ends])
    return seen(view)


def seen(view):
    def word(span):
        return f"{{{cited_by(span.link)}}}" if cited_by(span.link) else span.text.replace(HAIR, "")

    return "/".join(filter(None, ("".join(map(word, line.spans)) for line in view.document().lines)))


def point_at(view, number):
    cursor = view.document().find(f"{HAIR}{number}{HAIR}")
    cursor.setPosition(cursor.selectionStart() + 1)
    return view.cursorRect(cursor).center() + QPoint(2, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One.^ Two.^^", "One.{1} Two.{2}{3}"),
        ("**It is 950.^** Yes.", "It is 950.{1} Yes."),
        ("😀租金是**950元。^**很贵。", "😀租金是950元。{1}很贵。"),
        ("| a | b |\n|---|---|\n| c | 950 |^", "a/b/c/950{1}"),
        ("Sum.\n\n```\n1 + 2^\n```", "Sum.{1}/1 + 2"),
        ("    950^", "{1}/950"),
        ("Run `a.^ b` now.", "Run a. b{1} now."),
        ("1.^ First\n2. Second", "1.\tFirst{1}/2.\tSecond"),
        ("So $a!^ b$ it is.", "So $a! b$ it is.{1}"),
        ("^It is 5.\n\n    Query", "It is 5.{1}/Query"),
        ("One.\r\nTwo.^\r\nThree.", "One.\u2028Two.{1}\u2028Three."),
    ],
)
def test_a_number_stands_after_its_claim_and_breaks_no_markup(view, text, expected):
    assert show(view, text) == expected


@pytest.mark.parametrize(
    "forgery", ["[1]", "[1](cited:1)", "<cited:1>", "@\ufdd21@", "@&#xfdd2;1@", "<https://a.example/@%EF%B7%921@>"]
)
def test_no_text_makes_a_number(view, forgery):
    assert show(view, f"True.^ False. {forgery}").count("{1}") == 1


def test_pointing_shows_the_quote_as_text(view):
    show(view, "It is 950.^", quote='<img src="x"> <b>950</b>')
    at = point_at(view, 1)
    QApplication.sendEvent(view.viewport(), QHelpEvent(QEvent.Type.ToolTip, at, view.mapToGlobal(at)))
    shown = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert shown == 'lease.pdf, page 2\n“<img src="x"> <b>950</b>”'


def test_copy_has_formatting_and_footnotes_and_loads_nothing(qapp, view):
    text = "# Rent\n\n- It is **950**. [^1]\n  1. <b>x</b> ![y](https://a.example/y.png)\n- 好!(https://a.example)"
    view.show_markdown(text, [Footnote(text.index("好") + 2, "lease.pdf", "<i>950</i>")])
    view.copy_all()
    data = qapp.clipboard().mimeData()
    assert "**950**. [\\^1]" in data.text() and "好![^1] (https" in data.text()
    assert data.text().endswith("\n\n[^1]: lease.pdf: “&lt;i>950&lt;/i>”")
    assert '<h1>Rent</h1><ul><li>It is <strong>950</strong>. [^1]<ol start="1"><li>&lt;b&gt;x' in data.html()
    assert "</li></ol></li><li>好!<sup>[1]</sup>" in data.html() and "<img" not in data.html()
    assert data.html().endswith("<p><sup>[1]</sup> lease.pdf: “&lt;i&gt;950&lt;/i&gt;”</p>")


def test_a_selection_takes_its_own_citations(view):
    show(view, "😀 One.^\n\n*Two*.^")
    cursor = view.document().find("wo")
    cursor.movePosition(cursor.MoveOperation.End, cursor.MoveMode.KeepAnchor)
    view.setTextCursor(cursor)
    data = view.createMimeDataFromSelection()
    assert data.text() == "wo.[^2]\n\n[^2]: lease.pdf, page 2: “Rent is 950.”" and "<em>wo</em>" in data.html()


def test_a_tables_button_copies_cells_that_no_spreadsheet_runs(qapp, view):
    show(view, TABLE)
    click(copier := named(view, "Copy table"))
    assert view.viewport().rect().contains(copier.parentWidget().geometry())
    assert [line.split("\t") for line in qapp.clipboard().text().split("\n")] == [
        ["Item", "Cost", "Quotes"],
        ['\'=HYPERLINK("x")', "-5", ""],
        ['"""=1+1"""', "950", "lease.pdf, page 2: “Rent is 950.”"],
        ["'@home", "'+A1", ""],
    ]
    assert "<td>=" not in qapp.clipboard().mimeData().html()
    view.copy_all()
    assert "<td>'=HYPERLINK" in qapp.clipboard().mimeData().html()


def test_a_replys_numbers_open_their_quotes_and_survive_copy_and_export(qtbot, qapp, space, desk, models, lease):
    list(space.library.add([lease]))
    chat = Chatting(qtbot, space, desk)
    chat.page.ask_about([str(lease)])
    answer = "**The monthly rent is 950 euros.** So pay 950. Bicycles belong in the cellar."
    models.talker.reply = lambda request: answer.removeprefix(request.prefill)
    for _ in range(2):
        chat.say("What is the monthly rent, and what else does it say?")
    reply = chat.views[-1]
    assert seen(reply.body) == "The monthly rent is 950 euros.{1} So pay 950.{1} Bicycles belong in the cellar.{2}"
    assert not any(card.isVisible() for card in reply.citations)
    qtbot.waitUntil(lambda: reply.body.isVisible() and reply.body.width() > 500)
    with qtbot.waitSignal(desk.links.citation) as opened:
        qtbot.mouseClick(reply.body.viewport(), Qt.MouseButton.LeftButton, pos=point_at(reply.body, 2))
    assert opened.args[0].quote == "Bicycles belong in the cellar."
    click(reply.quotes.toggle)
    assert [card.source.text() for card in reply.citations if card.isVisible()] == ["1 · lease.txt", "2 · lease.txt"]
    click(reply.copy)
    assert "cellar.[^2]\n\n[^1]: lease.txt: “The monthly rent is 950 euros.”" in qapp.clipboard().text()
    for name, wanted in ("a.md", "cellar.[^4]\n\n[^3]: lease.txt: “The monthly"), ("a.jsonl", '"quote": "Bicycles'):
        space.transfer.export_file(path := lease.with_name(name))
        assert wanted in path.read_text(encoding="utf-8")
