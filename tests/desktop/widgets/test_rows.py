from deskmate_desktop.widgets.rows import Row, RowList, RowModel


def test_the_model_keeps_qts_rules(qtmodeltester):
    model = RowModel()
    qtmodeltester.check(model)
    model.replace([Row(1, "One", "first", "new"), Row(2, "Two")])
    qtmodeltester.check(model)


def test_the_selection_survives_a_refresh(qtbot):
    rows = RowList("Things", lines=2)
    qtbot.addWidget(rows)
    rows.show_rows([Row(1, "One"), Row(2, "Two")])
    rows.select(2)
    rows.show_rows([Row(3, "Three"), Row(1, "One"), Row(2, "Two")])
    assert rows.selected() == [2]
