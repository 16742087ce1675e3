"""Assistants, and the editor for their files."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit

from deskmate_desktop.settings.editor import Editor
from deskmate_desktop.settings.groups import Entries, Group, Item, action, form, source_field
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import while_alive
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.widgets.basics import STRETCH, label, row
from deskmate_desktop.widgets.dialogs import confirm

if TYPE_CHECKING:
    from deskmate.services import Listing


class AssistantsSection(Section):
    def build(self) -> None:
        self.list = Group()
        self.add = action(self.tr("New assistant"), partial(self._edit, "", ""), "primary", "plus")
        self.lay_out(
            self.tr("Assistants"),
            self.tr("An assistant is a saved choice of instructions, examples, memory, documents, tools and model."),
            self.list,
            row(self.add, STRETCH),
        )

    def refresh(self) -> None:
        self.load(lambda: self.app.assistants.listing(), self._show, lane="settings")

    def _show(self, listing: "list[Listing]") -> None:
        self.list.fill([self._item(one) for one in listing])

    def _item(self, one: "Listing") -> Item:
        state = [] if one.shipped else [label(self.tr("Yours"), "state")]
        edit = action(self.tr("Edit"), partial(self._edit, one.name, one.name))
        more = self.more(partial(self._entries, one))
        item = Item(translated_title(one.title), translated_title(one.description), *state, edit, more)
        if one.problem:
            item.words.addWidget(label(translated(one.problem), "warning", wrap=True))
        return item

    def _entries(self, one: "Listing") -> Entries:
        copy = (self.tr("Make a copy…"), "plus", partial(self._edit, "", one.name))
        return [copy] if one.shipped else [copy, (self.tr("Remove…"), "trash-2", partial(self._remove, one))]

    def _edit(self, name: str, like: str) -> None:
        def read() -> str:
            return self.app.assistants.read_text(like) if like else self.app.assistants.starter()

        def show(text: str) -> None:
            title = self.tr("Edit {name}").format(name=name) if name else self.tr("New assistant")
            AssistantEditor(self, title, name, text).open()

        self.desk.runner.run(read, while_alive(self, show), lane="settings", failed=while_alive(self, self.error.say))

    def _remove(self, one: "Listing") -> None:
        text = self.tr("Its file is deleted. If it replaced a built-in assistant, that one comes back.")
        remove = partial(self.change, partial(self.app.assistants.remove, one.name))
        confirm(self, self.tr("Remove {name}?").format(name=one.title), text, self.tr("Remove"), remove)


class AssistantEditor(Editor):
    def __init__(self, section: Section, title: str, name: str, text: str) -> None:
        super().__init__(section, title)
        self._new = not name
        self.name = QLineEdit(name)
        self.text = source_field(self.tr("The assistant's file"), text)
        self.text.setMinimumHeight(160)
        naming = [form((self.tr("Name"), self.name))] if self._new else []
        self.lay_out(*naming, self.text, self.task, action=self.tr("Save"))
        self.resize(760, 600)

    def saving(self) -> Callable[[], object]:
        name, text = self.name.text(), self.text.toPlainText()

        def save() -> None:
            assistants = self.app.assistants
            if self._new:
                assistants.create(name, text=text)
            else:
                assistants.save(name, text)

        return save
