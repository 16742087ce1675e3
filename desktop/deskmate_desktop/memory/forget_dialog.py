"""Shows what forgetting will remove, and asks."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QWidget
from shiboken6 import isValid

from deskmate.records import Fact
from deskmate.services import Forgetting, Loss, spoken
from deskmate.space import Space
from deskmate_desktop.memory.forms import LANE, Form
from deskmate_desktop.memory.words import day, name_of, speaker_of
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.basics import label
from deskmate_desktop.widgets.rows import Row, RowList

ROWS_IN_SIGHT = 5
SHOWN_LENGTH = 1000


class Rejection(NamedTuple):
    """The milder way with a fact, which leaves its messages."""

    fact: Fact
    about: str
    work: Callable[[], object]


def confirm_forgetting(
    parent: QWidget, space: Space, runner: Runner, make_loss: Callable[[], Loss], rejection: Rejection | None = None
) -> None:
    """`make_loss` is called off the window's thread. Nothing goes until the user agrees."""

    def ask(loss: Loss) -> None:
        if isValid(parent):
            ForgetForm(parent, runner, space.forgetting, loss, rejection)

    runner.run(make_loss, ask, lane=LANE)


class ForgetForm(Form):
    def __init__(
        self, parent: QWidget, runner: Runner, forgetting: Forgetting, loss: Loss, rejection: Rejection | None = None
    ) -> None:
        super().__init__(parent, runner)
        self._erase = forgetting.erase
        self._rejection = rejection
        self._loss = loss
        self.setMinimumWidth(560)
        self.going = RowList(self.tr("What will go"), lines=2)
        self.staying = RowList(self.tr("What will still hold it"), lines=2)
        self.about = label(wrap=True)
        self.keep = QCheckBox(self.tr("Keep the facts that were learned from it"))
        self.only_fact = QCheckBox(self.tr("Remove only the fact, and keep the messages"))
        for choice in self.keep, self.only_fact:
            choice.toggled.connect(self._show_going)
        self._show_going()
        self.staying.show_rows(list(self._staying(loss)))
        if loss.empty and not loss.runs:
            parts: list[QWidget] = [label(self.tr("Nothing in memory holds this."), wrap=True)]
        else:
            parts = [self.about, self.going]
        if self.staying.rows:
            outside = self.tr("These will still hold it.")
            parts += [label(outside, wrap=True), self.staying]
        for rows, most in (self.going, ROWS_IN_SIGHT - bool(self.staying.rows)), (self.staying, 2):
            shown = len(rows.rows) if len(rows.rows) <= most else most - 0.5
            rows.setFixedHeight(round(shown * rows.sizeHintForRow(0)) + 4)
        if loss.conversations and loss.facts:
            parts.append(self.keep)
        if rejection and loss.messages:
            parts.append(self.only_fact)
        # Even an empty loss is erased: the database's log may hold what was deleted earlier.
        if loss.conversations:
            self.present(self.tr("Delete this chat?"), *parts, action=self.tr("Delete"), kind="danger")
        else:
            self.present(self.tr("Forget this?"), *parts, action=self.tr("Forget"), kind="danger")
        self.cancel.setFocus()

    def change(self) -> Callable[[], object]:
        if self._rejection and self.only_fact.isChecked():
            return self._rejection.work
        return partial(self._erase, replace(self._loss, keep_facts=self.keep.isChecked()))

    def _show_going(self) -> None:
        if (rejection := self._rejection) and self.only_fact.isChecked():
            self.about.setText(rejection.about)
            self.going.show_rows([Row(rejection.fact, spoken(rejection.fact), self.tr("Fact"))])
            return
        loss, keep = self._loss, self.keep.isChecked()
        about = self.tr("All of this will be erased for good. Messages: {messages:,}. Facts: {facts:,}.")
        if keep:
            about = self.tr("The facts stay as they read here. All else is erased for good. Messages: {messages:,}.")
        self.about.setText(about.format(messages=len(loss.messages), facts=len(loss.facts)))
        self.going.show_rows(list(self._going(loss, self.tr("This fact stays") if keep else self.tr("Fact"))))

    def _going(self, loss: Loss, fate: str) -> Iterator[Row]:
        for conversation in loss.conversations:
            yield Row(conversation, conversation.title or conversation.name, self.tr("Conversation"))
        yield from (Row(entity, name_of(entity), self.tr("Card")) for entity in loss.entities)
        yield from (
            Row(fact, spoken(fact), fate, day(fact.sources[0].time if fact.sources else fact.since))
            for fact in loss.facts
        )
        for message in loss.messages:
            yield Row(message.ref, message.content[:SHOWN_LENGTH], speaker_of(message), day(message.time))
        again = self.tr("Written again from what remains")
        for kind, title, how in (
            ("summary", self.tr("Summaries: {count:,}"), again),
            ("document summary", self.tr("Summaries of documents: {count:,}"), self.tr("No longer kept")),
            ("title", self.tr("Titles: {count:,}"), again),
            ("project", self.tr("Projects: {count:,}"), self.tr("Cleared of it")),
            ("receipt", self.tr("Records of what a reply was given: {count:,}"), self.tr("Cleared of it")),
        ):
            if count := len(loss.ids(kind)):
                yield Row(kind, title.format(count=count), how)
        if loss.runs:
            title = self.tr("Unfinished workflow runs: {count:,}").format(count=loss.runs)
            yield Row("runs", title, self.tr("They must start again"))

    def _staying(self, loss: Loss) -> Iterator[Row]:
        for copy in loss.copies:
            where = self.tr("An export in {folder}").format(folder=copy.path.parent)
            yield Row(copy, copy.path.name, where, day(copy.time))
        for backup in loss.backups:
            yield Row(backup, backup.path.name, self.tr("A backup. Delete it under Settings, Data."), day(backup.time))
        for message in loss.spared:
            why = self.tr("The word is no name here. To erase this too, forget the word.")
            yield Row(message.ref, message.content[:SHOWN_LENGTH], why, day(message.time))
        for source in loss.documents:
            yield Row(source, PurePath(source).name, self.tr("A document in the library: {path}").format(path=source))
