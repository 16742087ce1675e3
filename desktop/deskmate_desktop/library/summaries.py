"""Summarise a selection, or compare two documents."""

from collections.abc import Callable, Generator
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QComboBox, QLineEdit

from deskmate.services import Comparison, DocumentSummary, Point, Result, Scope, Side, citation_of, save
from deskmate.space import Space
from deskmate_desktop.library.results import Findings
from deskmate_desktop.library.task import Task, Work
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.viewer.places import place_of
from deskmate_desktop.widgets.basics import STRETCH, Item, column, frame, label, row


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
        self._text = ""
        self.lay_out(self.tr("Summary"), self.tr("Summarise again"), [row(self.reading, STRETCH)], self.findings)

    def begin(self, sources: list[str]) -> None:
        super().begin(sources)
        self.start()

    def work(self) -> Work:
        scope, thorough = Scope(tuple(self.sources)), self.reading.currentData()
        report = self.reporter(self.tr("Summarising"))

        def summarise(stop: Event) -> Generator[DocumentSummary, None, None]:
            yield self.space.summaries.summarise(scope, report, stop, thorough=thorough)

        return summarise

    def take(self, item: DocumentSummary) -> None:
        for note in (notes := self.left_out(item)):
            self.notice.say(note)
        items: list[Item] = []
        paragraphs = []
        for title, points in ((self.tr("Overview"), item.overview), (self.tr("Main points"), item.points)):
            if points:
                items += [label(title, "heading"), *(self.findings.card(one.text, one.citations) for one in points)]
                paragraphs += [f"## {title}", "\n".join(map(_line, points))]
        self.findings.show_items(*items)
        self._text = "\n\n".join([*paragraphs, *notes])
        self.save_button.show()

    def saving(self) -> tuple[str, Callable[[Path], None]]:
        result = Result((), self._text, ())
        return "md", lambda path: save(result, path if path.suffix in (".md", ".txt") else Path(f"{path}.md"))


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
