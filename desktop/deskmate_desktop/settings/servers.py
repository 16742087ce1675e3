"""MCP servers, whose tools assistants can use."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar

from deskmate.errors import DeskmateError
from deskmate.services import Tool
from deskmate_desktop.settings.editor import Editor
from deskmate_desktop.settings.groups import Entries, Group, Item, action, form, source_field
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.basics import STRETCH, frame, label, row
from deskmate_desktop.widgets.dialogs import confirm

if TYPE_CHECKING:
    from deskmate.services import McpServer


class ServersSection(Section):
    def build(self) -> None:
        self.list = Group()
        self.add = action(self.tr("Add a server"), partial(self._edit, None), "primary", "plus")
        self.lay_out(
            self.tr("Tool servers"),
            self.tr("MCP servers give assistants more tools. To use one, add its name to an assistant's tools."),
            self.list,
            row(self.add, STRETCH),
        )

    def refresh(self) -> None:
        self.load(self._read, self._show, lane="settings")

    def _read(self) -> "tuple[list[McpServer], list[tuple[str, str]]]":
        servers = self.app.mcp_servers
        sound = servers.all()
        faulty = [name for name in servers.names() if name not in {server.name for server in sound}]
        return sound, list(zip(faulty, servers.problems(), strict=False))

    def _show(self, found: "tuple[list[McpServer], list[tuple[str, str]]]") -> None:
        items = [self._item(server) for server in found[0]]
        for name, problem in found[1]:
            items.append(item := Item(name, "", action(self.tr("Remove…"), partial(self._remove, name))))
            item.words.addWidget(label(translated(problem), "warning", wrap=True))
        advice = self.tr("Add a program that Deskmate starts when it is needed, or a server's address.")
        self.list.fill(items or [Item(self.tr("None yet"), advice, symbol="plug")])

    def _item(self, server: "McpServer") -> Item:
        task = Task(self.desk.runner, f"server {server.name}")
        test = action(self.tr("Test"), partial(self._test, server.name, task))
        task.busy.connect(test.setDisabled)
        state = [label(self.tr("Turned off"), "caption")] if server.disabled else []
        item = Item(server.name, server.target, *state, test, self.more(partial(self._entries, server)))
        item.body.addWidget(task)
        return item

    def _entries(self, server: "McpServer") -> Entries:
        fields = server.model_dump(exclude={"name"}) | {"disabled": not server.disabled}
        turn = partial(self.change, partial(self.app.mcp_servers.put, server.name, **fields))
        return [
            (self.tr("Edit…"), "pencil", partial(self._edit, server)),
            (self.tr("Turn on") if server.disabled else self.tr("Turn off"), "plug", turn),
            (self.tr("Remove…"), "trash-2", partial(self._remove, server.name)),
        ]

    def _edit(self, server: "McpServer | None") -> None:
        ServerEditor(self, server.name if server else self.tr("Add a server"), server).open()

    def _test(self, name: str, task: Task) -> None:
        def show(tools: list[Tool]) -> None:
            names = ", ".join(tool.name.removeprefix(f"{name}.") for tool in tools)
            words = (
                self.tr("It answers, with these tools: {names}") if tools else self.tr("It answers, but has no tools.")
            )
            task.tell(words.format(names=names))

        task.start(self.tr("Starting the server…"), lambda _, stop: self.app.mcp_servers.test(name, stop), show)

    def _remove(self, name: str) -> None:
        text = self.tr("Assistants that name it will lose its tools. The program itself is not touched.")
        remove = partial(self.change, partial(self.app.mcp_servers.remove, name))
        confirm(self, self.tr("Remove {name}?").format(name=name), text, self.tr("Remove"), remove)


class ServerEditor(Editor):
    def __init__(self, section: Section, title: str, old: "McpServer | None") -> None:
        super().__init__(section, title)
        self._old = old
        self.name, self.command, self.url = QLineEdit(readOnly=bool(old)), QLineEdit(), QLineEdit()
        self.command.setPlaceholderText(self.tr("The program alone, such as npx"))
        self.url.setPlaceholderText("https://")
        self.args, self.env, self.headers = (source_field("") for _ in range(3))
        self.args.setPlaceholderText(self.tr("One on each line"))
        for pairs in (self.env, self.headers):
            pairs.setPlaceholderText(self.tr("NAME=value, one on each line"))
        for field in (self.args, self.env, self.headers):
            field.setFixedHeight(field.fontMetrics().lineSpacing() * 3 + 24)
        self.kind, pages = QTabBar(expanding=False), QStackedWidget()
        program = (
            (self.tr("Command"), self.command),
            (self.tr("Arguments"), self.args),
            (self.tr("Variables"), self.env),
        )
        address = (self.tr("Address"), self.url), (self.tr("Headers"), self.headers)
        for kind, fields in ((self.tr("A program on this computer"), program), (self.tr("A web address"), address)):
            self.kind.addTab(kind)
            pages.addWidget(frame(form(*fields)))
        self.kind.currentChanged.connect(pages.setCurrentIndex)
        note = self.tr("These values are saved in a file. For a secret, write ${NAME} to take it from the environment.")
        naming = form((self.tr("Name"), self.name))
        self.lay_out(naming, self.kind, pages, label(note, "caption", wrap=True), self.task, action=self.tr("Save"))
        if old:
            self._fill(old)

    def saving(self) -> Callable[[], object]:
        name, servers = self.name.text().strip(), self.app.mcp_servers
        fields: dict[str, Any] = self._old.model_dump(include={"cwd", "timeout", "disabled"}) if self._old else {}
        if self.kind.currentIndex():
            fields["url"], table, pairs = self.url.text().strip(), "headers", self.headers.toPlainText()
        else:
            fields["command"], table, pairs = self.command.text().strip(), "env", self.env.toPlainText()
            fields["args"] = _lines(self.args.toPlainText())
        unpaired = self.tr("Write each variable or header as NAME=value.")
        taken = self.tr("There is already a server called {name}. Choose another name.").format(name=name)

        def save() -> None:
            split = [line.partition("=") for line in _lines(pairs)]
            if not all(key and sign for key, sign, _ in split):
                raise DeskmateError(unpaired)
            if not self._old and name.casefold() in map(str.casefold, servers.names()):
                raise DeskmateError(taken)
            servers.put(name, **fields, **{table: {key.strip(): value.strip() for key, _, value in split}})

        return save

    def _fill(self, server: "McpServer") -> None:
        self.name.setText(server.name)
        self.command.setText(server.command)
        self.url.setText(server.url)
        self.args.setPlainText("\n".join(server.args))
        for field, pairs in ((self.env, server.env), (self.headers, server.headers)):
            field.setPlainText("\n".join(f"{name}={value}" for name, value in pairs.items()))
        self.kind.setCurrentIndex(bool(server.url))


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]
