"""How the user wants to be answered, and the assistants."""

from functools import partial
from typing import TYPE_CHECKING

from deskmate_desktop.settings.assistant_editor import AssistantEditor, Options, read_options
from deskmate_desktop.settings.groups import Entries, Group, Item, action, heading
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import while_alive
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.widgets.basics import label
from deskmate_desktop.widgets.dialogs import confirm
from deskmate_desktop.widgets.wishes import Wishes

if TYPE_CHECKING:
    from deskmate.services import Listing


class AssistantsSection(Section):
    def build(self) -> None:
        name, example = (
            self.tr("How I want to be answered"),
            self.tr("Be brief. Use British spelling and metric units."),
        )
        self.answer_style = Wishes(name, example, self.desk.runner, "settings")
        self.list = Group()
        self.add = action(self.tr("New assistant"), partial(self._edit, "", ""), "primary", "plus")
        self.lay_out(
            self.tr("Assistants"),
            self.tr("An assistant is a saved choice of instructions, examples, memory, documents, tools and model."),
            heading(name, self.tr("It goes with every reply, to remote models too.")),
            self.answer_style,
            heading(self.tr("Assistants"), "", self.add),
            self.list,
        )

    def refresh(self) -> None:
        self.load(lambda: self.app.assistants.listing(), self._show, lane="settings")
        self.load(lambda: self.app.settings.read().answer_style, self._show_style, lane="settings")

    def _show_style(self, text: str) -> None:
        self.answer_style.show_text(text, lambda typed: self.app.settings.change(answer_style=typed))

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
