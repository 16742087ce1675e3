"""The list of spaces: create, rename and delete."""

from functools import partial

from deskmate_desktop.settings.backups import gone_from_backups
from deskmate_desktop.settings.groups import Entries, Group, Item, action
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import while_alive
from deskmate_desktop.widgets.basics import label
from deskmate_desktop.widgets.dialogs import ask_text, confirm


class SpaceList(Group):
    def __init__(self, section: Section) -> None:
        super().__init__()
        self._section = section
        self._desk = section.desk
        self._spaces = section.app.spaces
        self._names: list[str] = []
        self._open = ""
        self.new = action(self.tr("New space"), self._ask_new, "quiet", "plus")

    def refresh(self) -> None:
        self._section.load(self._read, self._show)

    def _read(self) -> tuple[list[str], str]:
        return self._spaces.names(), self._spaces.by_id().get(self._section.space.id, "")

    def _show(self, found: tuple[list[str], str]) -> None:
        self._names, self._open = found
        self.fill([self._item(name) for name in self._names])

    def _item(self, name: str) -> Item:
        go = partial(self._desk.links.space.emit, name)
        state = label(self.tr("In use"), "state") if name == self._open else action(self.tr("Switch to it"), go)
        return Item(name, "", state, self._section.more(partial(self._entries, name)))

    def _entries(self, name: str) -> Entries:
        rename = (self.tr("Rename…"), "pencil", partial(self._ask_name, name))
        delete = (self.tr("Delete…"), "trash-2", partial(self._count, name))
        return [rename, delete] if len(self._names) > 1 else [rename]

    def _ask_new(self) -> None:
        def create(name: str) -> None:
            self._section.change(partial(self._spaces.create, name))

        ask_text(self, self.tr("Name the new space"), "", create)

    def _ask_name(self, name: str) -> None:
        def rename(new_name: str) -> None:
            self._section.change(partial(self._spaces.rename, name, new_name))

        ask_text(self, self.tr("Rename this space"), name, rename)

    def _count(self, name: str) -> None:
        def count() -> dict[str, int]:
            space = self._desk.app.space(name)
            return {
                "conversations": len(space.conversations.all()),
                "facts": len(space.facts.all()),
                "documents": len(space.library.all()),
            }

        def ask(counts: dict[str, int]) -> None:
            text = self.tr(
                "All that it holds is deleted. Your own files stay where they are.\n\n"
                "Conversations: {conversations}\nFacts: {facts}\nDocuments: {documents}"
            )
            title = self.tr("Delete “{name}”?").format(name=name)
            confirm(
                self,
                title,
                f"{text.format(**counts)}\n\n{gone_from_backups()}",
                self.tr("Delete"),
                partial(self._delete, name),
            )

        self._desk.runner.run(count, while_alive(self, ask))

    def _delete(self, name: str) -> None:
        def leave() -> None:
            if was_open:
                self._desk.links.space.emit(other)

        was_open, other = name == self._open, next(other for other in self._names if other != name)
        self._section.change(partial(self._spaces.delete, name), leave)
