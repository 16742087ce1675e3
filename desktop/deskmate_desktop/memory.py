"""The Memory page."""

from PySide6.QtCore import QDate

from deskmate.memory.facts import Facts
from deskmate.records import USER, Fact
from deskmate_desktop.runner import Runner
from deskmate_desktop.widgets.basics import empty_view
from deskmate_desktop.widgets.list_page import ListPage
from deskmate_desktop.widgets.rows import Row


class MemoryPage(ListPage):
    def __init__(self, facts: Facts, runner: Runner) -> None:
        super().__init__()
        self._facts = facts
        self._runner = runner
        advice = self.tr("Tell Deskmate about yourself in a chat, and what it learns will appear here.")
        self.lay_out(
            self.tr("Memory"),
            self.tr("What Deskmate has learned, and the words it learned it from."),
            empty_view("brain", self.tr("Nothing remembered yet"), advice),
        )

    def refresh(self) -> None:
        self._runner.run(self._facts.all, self._show)

    def _show(self, facts: list[Fact]) -> None:
        self.show_rows([self._row(fact) for fact in sorted(facts, key=lambda fact: fact.since, reverse=True)])

    def _row(self, fact: Fact) -> Row:
        subject = self.tr("You") if fact.subject == USER else fact.subject
        day = QDate(fact.since.year, fact.since.month, fact.since.day)
        return Row(
            fact.id,
            " · ".join([subject, fact.relation, fact.value]),
            self.tr("“{quote}”").format(quote=fact.quote) if fact.quote else self.tr("Added by you"),
            self.locale().toString(day, self.tr("d MMM yyyy")),
        )
