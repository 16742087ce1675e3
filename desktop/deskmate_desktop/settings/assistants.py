"""How the user wants to be answered, and the assistants."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker

from deskmate.settings import MAX_WISHES
from deskmate_desktop.settings.assistant_editor import AssistantEditor, Options, read_options
from deskmate_desktop.settings.groups import Entries, Group, Item, action, heading, text_field
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import while_alive
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.widgets.basics import label
from deskmate_desktop.widgets.dialogs import confirm

if TYPE_CHECKING:
    from deskmate.services import Listing


class AssistantsSection(Section):
    def build(self) -> None:
        self._unsaved = False
        self.answer_style = text_field(self.tr("How I want to be answered"), lines=5)
        self.answer_style.setPlaceholderText(self.tr("Be brief. Use British spelling and metric units."))
        self.answer_style.setEnabled(False)
        self.answer_style.textChanged.connect(self._save_style)
        self.style_note = label(kind="caption", wrap=True)
        self.list = Group()
        self.add = action(self.tr("New assistant"), partial(self._edit, "", ""), "primary", "plus")
        self.lay_out(
            self.tr("Assistants"),
            self.tr("An assistant is a saved choice of instructions, examples, memory, documents, tools and model."),
            heading(self.answer_style.accessibleName(), self.tr("It goes with every reply, to remote models too.")),
            self.answer_style,
            self.style_note,
            heading(self.tr("Assistants"), "", self.add),
            self.list,
        )

    def refresh(self) -> None:
        self.load(lambda: self.app.assistants.listing(), self._show, lane="settings")
        self.load(lambda: self.app.settings.read().answer_style, self._show_style, lane="settings")

    def _show_style(self, text: str) -> None:
        if not (self._unsaved or self.answer_style.hasFocus()) and text != self.answer_style.toPlainText():
            with QSignalBlocker(self.answer_style):
                self.answer_style.setPlainText(text)
        self.answer_style.setEnabled(True)

    def _save_style(self) -> None:
        """At each key, so that no way of leaving the page loses it."""
        text, self._unsaved = self.answer_style.toPlainText(), True

        def saved(_: object) -> None:
            if text == self.answer_style.toPlainText():
                self._unsaved = False
                self.style_note.setText(self.tr("Saved."))

        if len(text) > MAX_WISHES:
            note = self.tr("Not saved: it has {count:,} characters, and may have {most:,}.")
            self.style_note.setText(note.format(count=len(text), most=MAX_WISHES))
        else:
            save, failed = partial(self.app.settings.change, answer_style=text), while_alive(self, self.error.say)
            self.desk.runner.run(save, while_alive(self, saved), lane="settings", failed=failed)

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
        def read() -> tuple[str, Options]:
            return self.app.assistants.read_text(like) if like else "", read_options(self.app, self.space)

        def show(found: tuple[str, Options]) -> None:
            title = self.tr("Edit {name}").format(name=name) if name else self.tr("New assistant")
            AssistantEditor(self, title, name, *found).open()

        self.desk.runner.run(read, while_alive(self, show), lane="settings", failed=while_alive(self, self.error.say))

    def _remove(self, one: "Listing") -> None:
        text = self.tr("Its file is deleted. If it replaced a built-in assistant, that one comes back.")
        remove = partial(self.change, partial(self.app.assistants.remove, one.name))
        confirm(self, self.tr("Remove {name}?").format(name=one.title), text, self.tr("Remove"), remove)
