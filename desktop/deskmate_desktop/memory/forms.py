"""Dialogs that change facts and entities. Each stays open, with what was typed, until its change is saved."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QWidget
from shiboken6 import isValid

from deskmate.records import Entity, Fact
from deskmate.services import Facts, spoken
from deskmate.text import fold, shorten
from deskmate_desktop.memory.knowledge import Knowledge
from deskmate_desktop.memory.words import name_of, quoted
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.basics import Item, column, label
from deskmate_desktop.widgets.dialogs import Dialog
from deskmate_desktop.widgets.rows import Row, RowList
from deskmate_desktop.widgets.status import Banner

LANE = "memory"  # a change may have to wait for another writer


class Form(Dialog):
    def __init__(self, parent: QWidget, runner: Runner) -> None:
        super().__init__(parent, "")
        self._runner = runner
        self.errors = Banner("error")

    def present(self, title: str, *items: Item, action: str, kind: str = "primary") -> None:
        self.setWindowTitle(title)
        self.heading.setText(title)
        self.lay_out(*items, self.errors, action=action, kind=kind)
        self.open()

    def change(self) -> Callable[[], object]:
        """The work that the dialog's fields now ask for."""
        raise NotImplementedError

    def accept(self) -> None:
        self.errors.clear()
        self.action.setEnabled(False)
        self._runner.run(self.change(), self._saved, lane=LANE, failed=self._failed)

    def _saved(self, _: object) -> None:
        if isValid(self):
            self.done(Dialog.DialogCode.Accepted)

    def _failed(self, message: str) -> None:
        if isValid(self):
            self.errors.say(message)
            self.action.setEnabled(True)
        else:
            self._runner.failed.emit(message)


class AddForm(Form):
    def __init__(self, parent: QWidget, runner: Runner, facts: Facts, entity: Entity | None) -> None:
        super().__init__(parent, runner)
        self._tell = partial(facts.editing.tell, about=entity)
        self.sentence = _field(self.tr("The fact, as a sentence"), "", self.tr("I live in York."))
        self.present(self.tr("Add a fact"), _captioned(self.sentence), action=self.tr("Add"))
        self.sentence.setFocus()

    def change(self) -> Callable[[], object]:
        return partial(self._tell, self.sentence.text())


class CorrectForm(Form):
    def __init__(self, parent: QWidget, runner: Runner, facts: Facts, fact: Fact) -> None:
        super().__init__(parent, runner)
        self._correct = partial(facts.editing.correct, fact)
        self.sentence = _field(self.tr("The fact, as a sentence"), spoken(fact))
        said = [label(self.tr("You said: {quote}").format(quote=quoted(shorten(fact.quote, 200))), "muted", wrap=True)]
        self.present(self.tr("Correct this fact"), *said * bool(fact.quote), self.sentence, action=self.tr("Save"))
        self.sentence.setFocus()
        # What is typed first replaces the value, which is most often what is wrong.
        before, value, _ = self.sentence.text().rpartition(fact.value)
        self.sentence.setSelection(*(len(text.encode("utf-16-le")) // 2 for text in (before, value)))

    def change(self) -> Callable[[], object]:
        return partial(self._correct, self.sentence.text())


class RenameForm(Form):
    def __init__(self, parent: QWidget, runner: Runner, facts: Facts, entity: Entity) -> None:
        super().__init__(parent, runner)
        self._rename = partial(facts.editing.rename, entity)
        self.name = _field(self.tr("Name"), entity.name if entity.names else "")
        about = label(self.tr("Its other names will still find it."), "muted", wrap=True)
        self.present(self.tr("Rename"), about, self.name, action=self.tr("Rename"))
        self.name.setFocus()
        self.name.selectAll()

    def change(self) -> Callable[[], object]:
        return partial(self._rename, self.name.text())


class MergeForm(Form):
    def __init__(self, parent: QWidget, runner: Runner, facts: Facts, entity: Entity, known: Knowledge) -> None:
        super().__init__(parent, runner)
        self._merge = partial(facts.editing.merge, entity)
        self._others = {Row(one, name, _hint(known, one)): known.entities[one] for one, name in known.names.items()}
        self._others = {row: other for row, other in self._others.items() if other.id != entity.id}
        self.search = _field(self.tr("Search"), "", self.tr("Search"))
        self.list = RowList(self.tr("People and things"), lines=2)
        about = self.tr("Choose who or what is the same as {name}. Their names and facts will be on one card.")
        about_label = label(about.format(name=name_of(entity)), "muted", wrap=True)
        self.present(self.tr("Merge"), about_label, self.search, self.list, action=self.tr("Merge"))
        self.search.textChanged.connect(self._filter)
        self.list.selectionModel().selectionChanged.connect(self._check)
        self._filter("")

    def change(self) -> Callable[[], object]:
        return partial(self._merge, next(one for one in self._others.values() if one.id in self.list.selected()))

    def content(self) -> None:
        """A filter is not worth a question."""

    def _filter(self, text: str) -> None:
        self.list.show_rows([row for row in self._others if fold(text) in fold(row.title)])
        self._check()

    def _check(self) -> None:
        self.action.setEnabled(bool(self.list.selected()))


class SplitForm(Form):
    def __init__(self, parent: QWidget, runner: Runner, facts: Facts, entity: Entity, own: Sequence[Fact]) -> None:
        super().__init__(parent, runner)
        self._split = partial(facts.editing.split, entity)
        self._own = own
        self.list = RowList(self.tr("Facts"), lines=2)
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.MultiSelection)
        self.list.show_rows([Row(fact.id, spoken(fact), fact.quote and quoted(fact.quote)) for fact in own])
        self.name = _field(self.tr("Name of the other one"), "", "" if entity.is_user else name_of(entity))
        about = label(self.tr("Choose the facts that are about someone or something else."), "muted", wrap=True)
        self.present(self.tr("Split"), about, self.list, _captioned(self.name), action=self.tr("Split"))

    def change(self) -> Callable[[], object]:
        chosen = set(self.list.selected())
        return partial(self._split, [fact for fact in self._own if fact.id in chosen], self.name.text().strip() or None)


def _hint(known: Knowledge, entity_id: int) -> str:
    """Tells namesakes apart."""
    return " ".join(spoken(fact) for fact in known.about[entity_id][:2])


def _field(name: str, text: str, example: str = "") -> QLineEdit:
    field = QLineEdit(text, placeholderText=example)
    field.setAccessibleName(name)
    return field


def _captioned(field: QLineEdit) -> Item:
    return column(label(field.accessibleName(), "caption"), field, spacing=4)
