import csv
import json
from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton

from deskmate.records import Stamp
from deskmate_desktop.library import LibraryPage
from deskmate_desktop.viewer.places import name_of
from tests.core.library.test_library_gaps import locked_deck
from tests.desktop.driving import answer, dialog
from tests.helpers import write_pdf


@pytest.fixture
def page(on_show, space, desk):
    return on_show(LibraryPage(space, desk), 1032)


@pytest.fixture
def add(qtbot, page):
    def add(*paths, select=False):
        with qtbot.waitSignal(page.finished):
            page.add(paths)
        qtbot.waitUntil(lambda: bool(page.list.entries) and "Waiting" not in states(page).values())
        if select:
            page.list.selectAll()

    return add


@pytest.fixture
def flat(lease):
    return write_pdf(lease.with_name("flat.pdf"), ["A flat in Lyon.", "The monthly rent is 1,200 euros."])


def states(page):
    return {name_of(entry.source): page.list.model().state(entry) for entry in page.list.entries}


def choose(page, text):
    menu = page.bar.show_menu(QPoint(100, 100))
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()
    menu.close()


def click_row(qtbot, view, row, column=0):
    place = view.visualRect(view.model().index(row, column)).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)


def run(qtbot, task):
    with qtbot.waitSignal(task.ended):
        task.start_button.click()


def test_a_folder_shows_each_file_and_a_failed_one_is_tried_again(qtbot, page, space, add, lease):
    (broken := lease.with_name("broken.pdf")).write_text("not a PDF")
    lease.with_name("song.mid").write_text("la")
    add(lease.parent)
    assert states(page) == {"broken.pdf": "Could not be read", "lease.txt": "Ready"}
    assert "Files skipped: 1. song.mid" in page.intake.notice.messages[0]
    page.tabs.setCurrentIndex(2)
    qtbot.waitUntil(lambda: list(states(page)) == ["broken.pdf"])
    click_row(qtbot, page.list, 0)
    assert "damaged" in page.bar.error.text()
    write_pdf(broken, ["Mended."])
    page.bar.retry.click()
    qtbot.waitUntil(lambda: [one.state for one in space.library.all()] == ["ready"] * 2)
    qtbot.waitUntil(lambda: not page.tabs.isTabVisible(2) and page.list.isVisible() and len(states(page)) == 2)


def test_chosen_files_are_added_and_removed_after_a_question(qtbot, page, space, add, lease):
    page.add_button.menu().actions()[0].trigger()
    with qtbot.waitSignal(page.finished):
        (chooser := page.findChild(QFileDialog)).filesSelected.emit([str(lease), str(lease.with_name("gone.txt"))])
        chooser.reject()
    qtbot.waitUntil(lambda: states(page) == {"gone.txt": "Could not be read", "lease.txt": "Ready"})
    page.list.selectAll()
    choose(page, "Remove")
    assert len(space.library.all()) == 1
    dialog(qtbot).action.click()
    qtbot.waitUntil(lambda: states(page) == {})
    assert space.library.all() == []
    assert lease.exists()
    assert page.intake.error.messages == []


def test_a_locked_file_asks_until_its_password_is_right(qtbot, page, add, tmp_path):
    (path := tmp_path / "secret.pptx").write_bytes(locked_deck())
    add(path)
    assert states(page) == {"secret.pptx": "Needs a password"}
    with qtbot.waitSignal(page.finished):
        answer(qtbot, "wrong")
    assert "did not open secret.pptx" in dialog(qtbot).windowTitle()
    answer(qtbot, "芝麻")
    qtbot.waitUntil(lambda: states(page) == {"secret.pptx": "Ready"})


def test_an_encoding_is_named(qtbot, page, space, add, tmp_path):
    (path := tmp_path / "old.txt").write_bytes("Привет, как дела?".encode("koi8-r"))
    add(path, select=True)
    for name in ("klingon", "koi8-r"):
        choose(page, "Fix garbled")
        with qtbot.waitSignal(page.finished):
            answer(qtbot, name)
        assert bool(page.intake.error.messages) == (name == "klingon")
    assert [section.quote for section in space.pages.sections(str(path))] == ["Привет, как дела?"]


def test_a_web_page_is_not_fetched_while_offline(qtbot, app, page):
    app.settings.change(offline=True)
    page.add_button.menu().actions()[2].trigger()
    answer(qtbot, " 127.0.0.1:9/article ")
    qtbot.waitUntil(lambda: bool(page.list.entries))
    assert page.list.entries[0].source == "https://127.0.0.1:9/article"
    assert "offline" in page.list.entries[0].error.lower()


def test_a_folder_is_marked_local_only_and_no_longer_watched(qtbot, page, space, add, lease):
    add(lease.parent)
    page.tabs.setCurrentIndex(1)
    qtbot.waitUntil(lambda: states(page) == {"papers": "Watched · Documents: 1"})
    page.list.selectAll()
    choose(page, "Mark local-only")
    choose(page, "Stop watching")
    page.tabs.setCurrentIndex(0)
    qtbot.waitUntil(lambda: states(page) == {"lease.txt": "Local only · Ready"} and not space.library.watched())
    page.list.selectAll()
    choose(page, "Allow remote")
    qtbot.waitUntil(lambda: any("stays local only" in note for note in page.intake.notice.messages))


def test_indexing_is_paused_and_resumed_and_the_selection_stays(qtbot, app, page, space):
    def queue(names):
        with app._store.write():
            for name in names:
                app._store.documents.queue(space.id, f"/papers/{name}.txt", Stamp(1, 1))

    queue(f"{number:04}" for number in range(500))
    qtbot.waitUntil(lambda: len(page.list.entries) == 500 and page.intake.pause.isVisible())
    page.list.select("/papers/0300.txt", "/papers/0301.txt", "/papers/0400.txt")
    queue(["0000a"])
    qtbot.waitUntil(lambda: len(page.list.entries) == 501)
    assert [name_of(entry.source) for entry in page.list.selected()] == ["0300.txt", "0301.txt", "0400.txt"]
    page.intake.pause.click()
    qtbot.waitUntil(page.intake.resume.isVisible)
    assert space.library.status().paused
    page.intake.resume.click()
    qtbot.waitUntil(page.intake.pause.isVisible)
    assert not space.library.status().paused


def test_names_are_filtered_and_passages_searched(qtbot, page, desk, add, lease, flat):
    add(lease, flat)
    qtbot.keyClicks(page.search, "FLA")
    qtbot.waitUntil(lambda: list(states(page)) == ["flat.pdf"])
    page.search.setText("monthly rent")
    qtbot.keyClick(page.search, Qt.Key.Key_Return)
    hits = page.passages.hits
    qtbot.waitUntil(lambda: {"lease.txt", "flat.pdf, page 2"} <= {row.title for row in hits.rows})
    page.passages.kind.setCurrentText("PDFs")
    qtbot.waitUntil(lambda: bool(hits.rows))
    assert all(row.title.startswith("flat.pdf") for row in hits.rows)
    with qtbot.waitSignal(desk.links.citation) as opened:
        click_row(qtbot, hits, 0)
    assert (opened.args[0].page, opened.args[0].quote) == (2, "The monthly rent is 1,200 euros.")
    page.passages.until.setDate(page.passages.until.date().addDays(-3))
    page.passages.age.setCurrentText("Between dates…")
    qtbot.waitUntil(lambda: "Nothing was found" in page.passages.note.text())


def test_a_selection_is_asked_about_summarised_and_compared(qtbot, page, desk, models, add, lease, flat):
    models.talker.lanes["notes"] = "Two flats.\n- The monthly rent is 1,200 euros in Lyon."
    add(lease, flat, select=True)
    with qtbot.waitSignal(desk.links.ask_about) as asked:
        page.bar.ask.click()
    assert asked.args == [[str(flat), str(lease)]]
    page.bar.summarise.click()
    qtbot.waitUntil(lambda: not page.task.is_running)
    with qtbot.waitSignal(desk.links.citation) as opened:
        page.task.body.cited.emit(0)
    assert opened.args[0].section_id
    page.task.back.click()
    page.bar.compare.click()
    run(qtbot, page.task)
    links = [link.text() for link in page.task.findings.findChildren(QPushButton)]
    assert {link.partition(",")[0] for link in links} == {"flat.pdf", lease.name}
    models.talker.reply = lambda asked: f"It is {950 if '950' in str(asked.turns) else '1,200'} euros."
    models.talker.lanes["notes"] = "The flat costs more."
    page.task.question.setText("How much is the monthly rent?")
    run(qtbot, page.task)
    words = " ".join(label.text() for label in page.task.findings.findChildren(QLabel))
    assert "950" in words
    assert "1,200" in words
    assert "The flat costs more." in words


def test_a_quick_summary_says_what_it_skipped_and_a_thorough_one_reads_it(qtbot, app, page, models, add, tmp_path):
    app.settings.change(document_tokens=256)
    models.talker.lanes["notes"] = "- The keeper trims the lamp."
    add(write_pdf(tmp_path / "book.pdf", ["The keeper trims the lamp at dusk.\n" * 12] * 9), select=True)
    page.bar.summarise.click()
    task = page.task
    qtbot.waitUntil(lambda: not task.is_running)
    assert "skipped book.pdf, pages 2-8" in task.notice.messages[0]
    task.saving()[1](tmp_path / "summary.md")
    assert "skipped book.pdf" in (tmp_path / "summary.md").read_text(encoding="utf-8")
    task.reading.setCurrentIndex(1)
    run(qtbot, task)
    assert (task.notice.messages, task.error.messages, task.progress.what.text()) == ([], [], "Summarising")


def test_named_columns_become_a_table_whose_cells_open(
    qtbot, page, desk, models, add, lease, flat, tmp_path, qtmodeltester
):
    models.talker.lanes["extract"] = lambda asked: f'{{"Rent": {950 if "950" in asked.turns[-1].content else 1200}}}'
    add(lease, flat, select=True)
    page.bar.extract.click()
    task = page.task
    run(qtbot, task)
    assert task.error.messages == ["Name at least one column."]
    task.columns[0].name.setText("Rent")
    task.columns[0].kind.setCurrentText("Number")
    run(qtbot, task)
    qtmodeltester.check(task.table.cells)
    assert [cells[:2] for _, cells in task.table.cells.lines] == [["flat.pdf", 1200], ["lease.txt", 950]]
    with qtbot.waitSignal(desk.links.citation) as opened:
        click_row(qtbot, task.table, 0, 1)
    assert (opened.args[0].page, opened.args[0].quote) == (2, "The monthly rent is 1,200 euros.")
    task.save(out := tmp_path / "rents.csv")
    qtbot.waitUntil(lambda: bool(task.notice.messages))
    assert [line["Rent"] for line in csv.DictReader(out.read_text("utf-8-sig").splitlines())] == ["1200", "950"]

    (schema := tmp_path / "s.json").write_text(json.dumps({"type": "string", "enum": ["home", "work"]}))
    task.use_schema(str(schema))
    models.talker.lanes["extract"] = '"home"'
    run(qtbot, task)
    assert [row.data for row in task.rows] == ["home", "home"]


def test_a_result_stays_until_a_new_run_replaces_it(qtbot, page, models, add, lease, flat):
    models.talker.lanes["extract"] = '{"Rent": "950"}'
    add(lease, flat, select=True)
    page.bar.extract.click()
    table = page.task
    table.columns[0].name.setText("Rent")
    run(qtbot, table)
    table.back.click()
    page.bar.extract.click()
    assert len(table.rows) == 2 and table.save_button.isVisible() and not table.earlier.isVisible()
    table.back.click()
    page.bar.task.emit("workflow", [str(lease)])
    page.task.back.click()
    assert page.last_task.isVisible()
    page.last_task.click()
    assert table.table.isVisible()
    page.bar.task.emit("table", [str(lease)])
    assert len(table.rows) == 2 and table.earlier.isVisible() and "flat.pdf" in table.earlier.text()
    run(qtbot, table)
    assert len(table.rows) == 1 and not table.earlier.isVisible()


def test_a_workflow_is_stopped_and_resumed(qtbot, page, space, models, add, lease, flat):
    space.workflows.folder.mkdir()
    steps = '[variables]\ntone = ""\n[steps.gist]\nmap = "files"\nprompt = "Be {tone}: {item}"'
    (space.workflows.folder / "gist.toml").write_text(steps)
    asked, chat = [], models.chat()

    def write(request):
        asked.append(request.turns[-1].content)
        chat.gate = Event() if len(asked) == 2 else None
        return f"Gist {len(asked)}."

    chat.lanes["workflow"] = write
    add(lease, flat, select=True)
    page.bar.workflow.click()
    task = page.task
    qtbot.waitUntil(task.start_button.isEnabled)
    task.choice.setCurrentText("Gist")
    task.variables["tone"].setText("brief")
    task.start_button.click()
    qtbot.waitUntil(lambda: len(asked) == 2)
    with qtbot.waitSignal(task.ended):
        task.stop_button.click()
    assert task.start_button.text() == "Resume"
    task.back.click()
    qtbot.waitUntil(page.resume_run.isVisible)
    with qtbot.waitSignal(task.ended):
        page.resume_run.click()
    assert [row.data for row in task.result.rows] == ["Gist 1.", "Gist 3."]
    assert asked[2].startswith("Be brief")
    assert [link.text() for link in task.findings.findChildren(QPushButton)] == ["flat.pdf", "lease.txt"]
