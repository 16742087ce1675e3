"""Summarise a selection, or compare two documents."""

from collections.abc import Callable, Generator
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QComboBox, QLineEdit

from deskmate.services import Comparison, DocumentSummary, Point, Result, Scope, Side, citation_of, save
from deskmate.space import Space
from deskmate_desktop.chat.citations import footnotes
from deskmate_desktop.library.results import Findings
from deskmate_desktop.library.task import Task, Work
from deskmate_desktop.markdown.view import MarkdownView
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.viewer.places import place_of
from deskmate_desktop.widgets.basics import STRETCH, Item, button, column, frame, label, row


class ReadingTask(Task):
    """Work that reads either a part of a long text or all of it."""

    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self.findings = Findings(desk.links)
        self.reading = QComboBox()
        self.reading.setAccessibleName(self.tr("How much to read"))
        self.reading.addItem(self.tr("Quick: read part of a long text"), userData=False)
        self.reading.addItem(self.tr("Thorough: read more, and wait longer"), userData=True)

    def begin(self, sources: list[str]) -> None:
        super().begin(sources)
        self.reading.setCurrentIndex(0)

    def clear(self) -> None:
        self.findings.show_items()

    def left_out(self, item: DocumentSummary | Comparison) -> list[str]:
        unread = self.tr("Documents left out because they have not been read: {count:,}.")
        skipped = self.tr("This quick reading skipped {what}. Choose Thorough to read it all.")
        notes = [unread.format(count=len(item.unread))] if item.unread else []
        return [*notes, skipped.format(what=item.skipped)] if item.skipped else notes


class SummaryTask(ReadingTask):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self._summary: DocumentSummary | None = None
        self._again = False
        self.body = MarkdownView()
        self.body.setAccessibleName(self.tr("Summary"))
        self.body.cited.connect(self._open)
        self.copy = button(self.tr("Copy"), "quiet", "copy", then=self.body.copy_all)
        self.ask = button(self.tr("Ask about it"), "quiet", "message-square", then=self._ask)
        self.origin = label(kind="caption", wrap=True)
        tools = row(self.copy, self.ask, self.origin, spacing=4)
        tools.setStretchFactor(self.origin, 1)
        self._result = frame(column(self.body, tools, spacing=10))
        self.findings.show_items(self._result)
        self.lay_out(self.tr("Summary"), self.tr("Summarise again"), [row(self.reading, STRETCH)], self.findings)
        desk.bridge.watch(self, self._check_kept, "documents", "summaries")

    def begin(self, sources: list[str]) -> None:
        super().begin(sources)
        self._again = False
        self.start()
        self._again = True

    def clear(self) -> None:
        self._summary = None
        self.body.show_markdown("")
        self._result.hide()

    def work(self) -> Work:
        scope, thorough, again = Scope(tuple(self.sources)), self.reading.currentData(), self._again
        report = self.reporter(self.tr("Summarising"))

        def summarise(stop: Event) -> Generator[DocumentSummary, None, None]:
            yield self.space.summaries.summarise(scope, report, stop, thorough=thorough, again=again)

        return summarise

    def take(self, item: DocumentSummary) -> None:
        self._summary = item
        for note in self.left_out(item):
            self.notice.say(note)
        text, citations = item.written()
        self.body.show_markdown(text, footnotes(citations))
        self.reading.setCurrentIndex(int(item.thorough))
        self.origin.setText(self.tr("Kept from earlier. The text has not changed since.") if item.kept else "")
        self._result.show()
        self.save_button.show()

    def saving(self) -> tuple[str, Callable[[Path], None]]:
        assert self._summary
        paragraphs = []
        for title, points in (
            (self.tr("Overview"), self._summary.overview),
            (self.tr("Main points"), self._summary.points),
        ):
            paragraphs += [f"## {title}", "\n".join(map(_line, points))] if points else []
        result = Result((), "\n\n".join([*paragraphs, *self.left_out(self._summary)]), ())
        return "md", lambda path: save(result, path if path.suffix in (".md", ".txt") else Path(f"{path}.md"))

    def _open(self, number: int) -> None:
        if self._summary:
            self.desk.links.citation.emit(self._summary.written()[1][number])

    def _ask(self) -> None:
        work = partial(
            self.space.summaries.discuss, self.sources, self.tr("Summarise {files}").format(files=self.about.text())
        )
        self.desk.runner.run(work, self.desk.links.conversation.emit, lane="library-edit", failed=self.error.say)

    def _check_kept(self) -> None:
        """Words that were removed or forgotten must not stay in view."""

        def checked(summary: DocumentSummary, kept: object) -> None:
            if summary is self._summary and not isinstance(kept, DocumentSummary):
                self.clear()
                self.save_button.hide()
                self.notice.clear()
                self.notice.say(self.tr("The summary is gone: its text was changed, moved, removed or forgotten."))

        if self._summary:
            done = partial(checked, self._summary)
            self.desk.runner.run(partial(self.space.summaries.kept, Scope(tuple(self.sources))), done, failed=done)


class ComparisonTask(ReadingTask):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self.question = QLineEdit(placeholderText=self.tr("Ask both a question, or leave this empty to compare all"))
        self.question.setAccessibleName(self.tr("The question to compare them on"))
        self.question.returnPressed.connect(self.start)
        self.lay_out(
            self.tr("Comparison"), self.tr("Compare"), [self.question, row(self.reading, STRETCH)], self.findings
        )

    def begin(self, sources: list[str]) -> None:
        super().begin(sources)
        self.question.setFocus()

    def work(self) -> Work:
        (first, second), question, thorough = self.sources, self.question.text(), self.reading.currentData()
        report = self.reporter(self.tr("Comparing"))

        def compare(stop: Event) -> Generator[Comparison, None, None]:
            yield self.space.summaries.compare(first, second, question, report, stop, thorough=thorough)

        return compare

    def take(self, item: Comparison) -> None:
        for note in self.left_out(item):
            self.notice.say(note)
        items: list[Item] = [self.findings.card(point.text, point.citations) for point in item.points]
        if item.verdict:
            items.insert(0, frame(row(label(item.verdict, wrap=True), margins=(14, 10, 14, 10)), "notice"))
        if item.question:
            sides = row(self._side(item.first), self._side(item.second), spacing=12)
            sides.setStretch(0, 1)
            sides.setStretch(1, 1)
            items.append(sides)
        self.findings.show_items(*items)

    def _side(self, side: Side) -> Item:
        if side.answer:
            card = self.findings.card(side.answer.text, side.answer.citations, quoting=True)
        elif side.nearest:
            nearest = citation_of(side.nearest)
            card = self.findings.card(self.tr("No answer was found. This comes nearest:"), [nearest], quoting=True)
        else:
            card = self.findings.card(self.tr("No answer was found."), [])
        return column(label(side.name, "heading", wrap=True), card, STRETCH, margins=(0, 8, 0, 0))


def _line(point: Point) -> str:
    places = "; ".join(dict.fromkeys(map(place_of, point.citations)))
    return f"- {point.text} ({places})" if places else f"- {point.text}"
