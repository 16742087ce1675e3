"""What can be done to a fact or an entity, wherever it is shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from deskmate.records import Entity, Fact
from deskmate.services import Loss, spoken
from deskmate.space import Space
from deskmate_desktop.memory.forget_dialog import Rejection, confirm_forgetting
from deskmate_desktop.memory.forms import LANE, AddForm, CorrectForm, MergeForm, RenameForm, SplitForm
from deskmate_desktop.memory.knowledge import Knowledge
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.widgets.dialogs import MenuItem, confirm
from deskmate_desktop.widgets.status import Banner


class Actions(QObject):
    """Dialogs belong to `view`, and errors go to its banner."""

    def __init__(self, view: QWidget, space: Space, runner: Runner, errors: Banner) -> None:
        super().__init__(view)
        self._view = view
        self._space = space
        self._runner = runner
        self._errors = errors
        self._form = view, runner, space.facts

    def run(self, work: Callable[[], object]) -> None:
        self._errors.clear()
        self._runner.run(work, lane=LANE, failed=self._errors.say)

    def add(self, entity: Entity | None) -> None:
        AddForm(*self._form, entity)

    def correct(self, fact: Fact) -> None:
        CorrectForm(*self._form, fact)

    def forget(self, make_loss: Callable[[], Loss], rejection: Rejection | None = None) -> None:
        confirm_forgetting(self._view, self._space, self._runner, make_loss, rejection)

    def for_fact(self, fact: Fact, marked: bool) -> list[MenuItem]:
        editing, privacy = self._space.facts.editing, self._space.privacy
        items: list[MenuItem] = [(self.tr("Correct…"), "pencil", partial(self.correct, fact))]
        if fact.pinned:
            items.append((self.tr("Unpin"), "pin-off", lambda: self.run(partial(editing.pin, fact, pinned=False))))
        elif fact.current:
            items.append((self.tr("Pin to every reply"), "pin", lambda: self.run(partial(editing.pin, fact))))
        if marked:
            items.append((self.tr("Stop keeping local"), "lock-open", lambda: self.run(partial(privacy.unmark, fact))))
        else:
            items.append((self.tr("Keep on this computer"), "lock", lambda: self.run(partial(privacy.mark, fact))))
        items.append(None)
        if fact.current:
            items.append((self.tr("No longer true"), "calendar-x", lambda: self.run(partial(editing.end, fact))))
        about = self.tr("It will be removed and never learned again. The messages that it came from will stay.")
        rejection = Rejection(fact, about, partial(editing.reject, fact))
        trace = partial(self._space.forgetting.of_fact, fact)
        return [
            *items,
            (self.tr("This is wrong…"), "circle-slash", partial(self._reject, rejection)),
            (self.tr("Forget…"), "trash-2", partial(self.forget, trace, rejection)),
        ]

    def for_entity(self, entity: Entity, known: Knowledge) -> list[MenuItem]:
        items: list[MenuItem] = [
            (self.tr("Merge with…"), "merge", lambda: MergeForm(*self._form, entity, known)),
            (self.tr("Split…"), "split", lambda: SplitForm(*self._form, entity, known.about[entity.id])),
        ]
        if entity.is_user:
            return items
        return [
            (self.tr("Rename…"), "pencil", lambda: RenameForm(*self._form, entity)),
            *items,
            None,
            (self.tr("Forget…"), "trash-2", lambda: self.forget(partial(self._space.forgetting.of_entity, entity))),
        ]

    def _reject(self, rejection: Rejection) -> None:
        text, reject = f"{spoken(rejection.fact)}\n\n{rejection.about}", partial(self.run, rejection.work)
        confirm(self._view, self.tr("Remove this fact?"), text, self.tr("Remove"), reject)
