"""Summarise a selection, or compare two documents."""

from collections.abc import Callable, Generator
from pathlib import Path
from threading import Event

from PySide6.QtWidgets import QLineEdit

from deskmate.services import Comparison, Digest, Point, Result, Scope, Side, citation_of, save
from deskmate.space import Space
from deskmate_desktop.library.results import Findings
from deskmate_desktop.library.task import Task, Work
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.viewer.places import place_of
from deskmate_desktop.widgets.basics import STRETCH, Item, column, frame, label, row


class SummaryTask(Task):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self._text = ""
        self.findings = Findings(desk.links)
        self.lay_out(self.tr("Summary"), self.tr("Summarise again"), [], self.findings)

    def begin(self, sources: list[str]) -> None:
        super().begin(sources)
        self.start()

    def work(self) -> Work:
        scope, report = Scope(tuple(self.sources)), self.reporter(self.tr("Summarising"))

        def summarise(stop: Event) -> Generator[Digest, None, None]:
            yield self.space.digests.summarise(scope, report, stop)

        return summarise

    def take(self, item: Digest) -> None:
        if item.unread:
            notice = self.tr("Documents left out because they have not been read: {count:,}.")
            self.notice.say(notice.format(count=len(item.unread)))
        items: list[Item] = []
        paragraphs = []
        for title, points in ((self.tr("Overview"), item.overview), (self.tr("Main points"), item.points)):
            if points:
                items += [label(title, "heading"), *(self.findings.card(one.text, one.citations) for one in points)]
                paragraphs += [f"## {title}", "\n".join(map(_line, points))]
        self.findings.show_items(*items or [label(self.tr("There was no text to summarise."), "muted")])
        self._text = "\n\n".join(paragraphs)
        self.save_button.setVisible(bool(items))

    def clear(self) -> None:
        self.findings.show_items()

    def saving(self) -> tuple[str, Callable[[Path], None]]:
        result = Result((), self._text, ())
        return "md", lambda path: save(result, path if path.suffix in (".md", ".txt") else Path(f"{path}.md"))


class ComparisonTask(Task):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self.question = QLineEdit(placeholderText=self.tr("Ask both, for example: How long is the notice period?"))
        self.question.setAccessibleName(self.tr("The question to compare them on"))
        self.question.returnPressed.connect(self.start)
        self.findings = Findings(desk.links)
        self.lay_out(self.tr("Comparison"), self.tr("Compare"), [self.question], self.findings)

    def begin(self, sources: list[str]) -> None:
        super().begin(sources)
        self.question.setFocus()

    def work(self) -> Work:
        (first, second), question = self.sources, self.question.text()

        def compare(stop: Event) -> Generator[Comparison, None, None]:
            yield self.space.digests.compare(first, second, question, stop)

        return compare

    def take(self, item: Comparison) -> None:
        sides = row(self._side(item.first), self._side(item.second), spacing=12)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        self.findings.show_items(frame(row(label(item.verdict, wrap=True), margins=(14, 10, 14, 10)), "notice"), sides)

    def clear(self) -> None:
        self.findings.show_items()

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
    return f"- {point.text} ({'; '.join(dict.fromkeys(map(place_of, point.citations)))})"
