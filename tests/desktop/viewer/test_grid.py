import json

import pytest
import xlsxwriter
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStyleOptionViewItem

from deskmate.library.grid import Grid, count_rows, pack_rows, unpack_rows
from deskmate.records import Citation
from deskmate_desktop.viewer import DocumentViewer
from deskmate_desktop.viewer.grid import BLOCK, GridSheet
from tests.desktop.driving import click, named


def row_of(grid, number):
    return [grid.cells.index(number, column).data() for column in range(grid.cells.columnCount())]


def test_a_query_marks_all_its_rows_and_a_citation_its_own(qtbot, qapp, window, space, models, send, tmp_path):
    rows = "".join(f"Day {n},{'Rent' if n % 30 == 29 else 'Food'},{n}.50\n" for n in range(300))
    (ledger := tmp_path / "ledger.csv").write_text(f"Date,Category,Amount\n{rows}")
    list(space.library.add([ledger]))
    models.talker.lanes["sheet"] = json.dumps({"sql": "SELECT sum(Amount) FROM ledger WHERE Category = 'Rent'"})
    models.talker.reply = "You paid 1645."
    workspace = window.workspace
    workspace.chat.ask_about([str(ledger)])
    send(window, "What amount did I pay for rent in total?")
    reply = workspace.chat.transcript.views[workspace.chat.session.tail.entries[-1]]
    with qtbot.waitSignal(workspace.viewer.shown):
        click(named(reply, "Show the query's rows: 10"))
    grid = workspace.viewer.grid
    assert grid.isVisible() and grid.cells.grid.header == ("Date", "Category", "Amount")
    assert sorted(grid.cells.marked) == list(range(29, 300, 30)) and row_of(grid, 29) == ["Day 29", "Rent", "29.50"]
    assert grid.lead.isHidden()
    click(grid.previous)
    assert grid.table.currentIndex().row() == 299
    assert grid.table.viewport().rect().intersects(grid.table.visualRect(grid.table.currentIndex()))
    grid.table.selectAll()
    qtbot.keyClick(grid.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: qapp.clipboard().text() == rows.strip().replace(",", "\t"))

    with qtbot.waitSignal(workspace.viewer.shown):
        reply.body.cited.emit(1)
    (marked,) = grid.cells.marked
    assert f"Day {marked};" in reply.citations[1].citation.quote
    with qtbot.waitSignal(workspace.viewer.shown):
        click(workspace.viewer.as_text)
    assert "Category: Rent" in workspace.viewer.text.toPlainText() and not grid.isVisible()


def test_a_number_is_not_cut_off_by_the_edge(qtbot, on_show, space, desk, tmp_path):
    (path := tmp_path / "costs.csv").write_text(f"Payee,Amount,Note\nCorn Hall,58.48,{'long ' * 20}\nQuarry,1.00,\n")
    list(space.library.add([path]))
    grid = on_show(GridSheet(space.pages.grids, desk.runner), 400)
    with qtbot.waitSignal(grid.shown):
        grid.show_grids(space.pages.grids.of(str(path), None))
    table, amount, option = grid.table, grid.cells.index(0, 1), QStyleOptionViewItem()
    table.setColumnWidth(0, table.viewport().width() - table.columnWidth(1) // 2)
    option.rect = table.visualRect(amount)
    assert not table.viewport().rect().contains(option.rect)
    table.itemDelegate().initStyleOption(option, amount)
    assert option.text == "58.48" and table.viewport().rect().contains(option.rect)  # where Qt shortens it with "…"


def test_what_stands_above_the_header_is_shown(qtbot, on_show, space, desk, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "invoice.xlsx") as book:
        sheet = book.add_worksheet()
        items = ["Item", "Qty", "Price", "VAT", "Total"], ["Flour", 4, 18, 0, 72], ["Yeast", 10, 2, 0, 20]
        for number, cells in enumerate([["Invoice"], ["Customer", "Harbour Bakery"], [], *items]):
            sheet.write_row(number, 0, cells)
    list(space.library.add([path]))
    viewer = on_show(DocumentViewer(space, desk), 440)
    with qtbot.waitSignal(viewer.shown):
        viewer.show_citation(Citation(str(path), None, ""))
    lead = viewer.grid.lead
    assert lead.isVisible() and "Harbour Bakery" in lead.text() and "Flour" not in lead.text()


def test_a_workbook_opens_sheet_by_sheet_as_it_is_displayed(qtbot, qtmodeltester, on_show, space, desk, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "book.xlsx") as book:
        for name, code, value in ("Costs", "$#,##0.00", 1234.5), ("Rates", "0.0%", 0.075):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["Item", "Value"])
            for number, item in enumerate(["Rent; cold", "Water"], 1):
                sheet.write(number, 0, item)
                sheet.write(number, 1, value * number, book.add_format({"num_format": code}))
    list(space.library.add([path]))
    viewer = on_show(DocumentViewer(space, desk), 440)
    with qtbot.waitSignal(viewer.shown):
        viewer.show_citation(Citation(str(path), None, ""))
    assert row_of(viewer.grid, 0) == ["Rent; cold", "$1,234.50"] and not viewer.grid.cells.marked
    viewer.grid.sheets.activated.emit(1)
    qtbot.waitUntil(lambda: row_of(viewer.grid, 1) == ["Water", "15.0%"])
    qtmodeltester.check(viewer.grid.cells)


def test_of_100000_rows_only_those_in_sight_are_read(qtbot, on_show, desk):
    class Counting:
        read = 0

        def rows(self, grid, first, count):
            self.read += count
            return [(f"Row {number}",) for number in grid.ids[first : first + count]]

    grid = on_show(GridSheet(source := Counting(), desk.runner), 440)
    with qtbot.waitSignal(grid.shown):
        grid.show_grids([Grid(1, "", ("Name",), range(100_000), tuple(range(70_050, 100_000)))])
    grid.grab()
    assert row_of(grid, grid.table.rowAt(grid.table.viewport().height() // 2))[0][:7] == "Row 700"
    assert source.read <= 3 * BLOCK


@pytest.mark.parametrize("ids", [[], [51, 52, 10**9], list(range(7, 100_007, 2))], ids=len)
def test_the_rows_of_a_query_are_kept_small(ids):
    packed = pack_rows(ids)
    assert unpack_rows(packed) == ids and count_rows(packed) == len(ids) and len(json.dumps(packed)) < 50_000
