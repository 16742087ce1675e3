"""What was learned and what ended, the latest first."""

from PySide6.QtCore import QModelIndex, Signal

from deskmate.memory.facts import Facts
from deskmate.memory.facts.facts import Change
from deskmate_desktop.memory.knowledge import Knowledge
from deskmate_desktop.memory.words import day, quoted, wording
from deskmate_desktop.runner import Runner
from deskmate_desktop.widgets.rows import Row, RowList


class Timeline(RowList):
    opened = Signal(int)  # a fact

    def __init__(self, facts: Facts, runner: Runner) -> None:
        super().__init__("", lines=2)
        self._facts = facts
        self._runner = runner
        self.setAccessibleName(self.tr("Timeline"))
        self.clicked.connect(self._open)
        self.activated.connect(self._open)

    def show_knowledge(self, known: Knowledge) -> None:
        def rows() -> list[Row]:
            return [self._row(change) for change in self._facts.timeline()[::-1] if change.fact.id in known.matching]

        self._runner.run(rows, self.show_rows)

    def _row(self, change: Change) -> Row:
        fact = change.fact
        if change.ended:
            detail = self.tr("No longer true. It held since {since}.").format(since=day(fact.since))
        else:
            detail = quoted(fact.quote) if fact.quote else self.tr("Added by you")
        title = self.tr("Ended: {fact}").format(fact=wording(fact)) if change.ended else wording(fact)
        return Row((fact.id, change.ended), title, detail, day(change.time))

    def _open(self, index: QModelIndex) -> None:
        match self.rows[index.row()].key:
            case int(fact_id), _:
                self.opened.emit(fact_id)
