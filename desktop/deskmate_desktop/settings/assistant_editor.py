"""The form of an assistant, with its file behind it for what the form does not show."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLayout, QLineEdit, QStackedWidget, QWidget

from deskmate.app import App
from deskmate.errors import DeskmateError
from deskmate.services import AssistantForm, plug_in_names
from deskmate.space import Space
from deskmate_desktop.chat.choices import Presets
from deskmate_desktop.settings.editor import Editor
from deskmate_desktop.settings.groups import Choice, action, form, scrolled, source_field, text_field
from deskmate_desktop.settings.section import Section
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.widgets.basics import STRETCH, button, column, discard, frame, label, literal, row

TOOLS_IN_A_ROW = 3


@dataclass(frozen=True)
class Options:
    presets: list[str]
    tools: list[str]
    profiles: list[str]


def read_options(app: App, space: Space) -> Options:
    tools = [*space.tools(), *(server.name for server in app.mcp_servers.all())]
    return Options([*space.presets(), *plug_in_names()], tools, [profile.name for profile in app.profiles.all()])


class AssistantEditor(Editor):
    """Without a `name` it makes a new assistant, from a copy if `text` is another's file."""

    def __init__(self, section: Section, title: str, name: str, text: str, options: Options) -> None:
        super().__init__(section, title)
        self._name = name
        self._file = text  # which the form was filled from
        self.form = FormFields(options)
        self.text = source_field(self.tr("The assistant's file"), text)
        self.as_file = action(self.tr("Edit as a file"), self._switch, "chip")
        self.as_file.setCheckable(True)
        self._views = QStackedWidget()
        self._views.addWidget(scrolled(column(self.form, STRETCH, margins=(0, 0, 6, 0))))
        self._views.addWidget(self.text)
        self.lay_out(self._views, row(self.as_file, STRETCH), self.task, action=self.tr("Save"))
        self.resize(680, 640)
        self._show_form()
        if text and not name:
            self.form.title.clear()
        self.form.title.setFocus()

    def saving(self) -> Callable[[], object]:
        filled, file, typed = self.form.filled(), self._file, self.text.toPlainText()
        as_file, name, unnamed = self.as_file.isChecked(), self._name, self.tr("Give the assistant a name.")

        def save() -> None:
            text = typed if as_file else filled.write(file)
            if name:
                self.app.assistants.save(name, text)
            elif new_name := (AssistantForm.read(text) if as_file else filled).name:
                self.app.assistants.create(new_name, text=text)
            else:
                raise DeskmateError(unnamed)

        return save

    def content(self) -> str:
        """The same in both views, so that a look at the file is no change."""
        return self.text.toPlainText() if self.as_file.isChecked() else self.form.filled().write(self._file)

    def _switch(self) -> None:
        if self.as_file.isChecked():
            self.text.setPlainText(self.form.filled().write(self._file))
            self._views.setCurrentIndex(1)
        else:
            self._show_form()

    def _show_form(self) -> None:
        """A faulty file stays in view until it is mended."""
        text = self.text.toPlainText()
        try:
            self.form.fill(AssistantForm.read(text), self._name)
        except DeskmateError as error:
            self.task.warn(translated(str(error)))
            self.as_file.setChecked(True)
        else:
            self._file = text
        self._views.setCurrentIndex(self.as_file.isChecked())


class FormFields(QFrame):
    def __init__(self, options: Options) -> None:
        super().__init__()
        self._options = options
        self._given = self._shown = AssistantForm()
        self.title = QLineEdit(placeholderText=self.tr("Chef"))
        self.description = QLineEdit(placeholderText=self.tr("Suggests recipes and answers questions about cooking."))
        self.instructions = text_field(self.tr("Instructions"), lines=6)
        self.instructions.setPlaceholderText(self.tr("You are a cook. Every dish must be vegetarian."))
        self.chinese = text_field(self.tr("Instructions for messages in Chinese"), lines=4)
        self.answer_style = QCheckBox(self.tr("Also follow “How I want to be answered”"))
        self.routed = QCheckBox(self.tr("“Automatic” may pick it"))
        self.requests = text_field(self.tr("Typical messages, one a line, to help “Automatic”"), lines=3)
        own, named = self.tr("As the chat chooses"), Presets().named()
        self.memory = _choice({"": own} | {name: named.get(name, (name,))[0] for name in options.presets})
        self.documents = _choice(
            {"on": self.tr("Use them where they help"), "only": self.tr("Documents only"), "off": self.tr("Never")}
        )
        self.model = _choice({"": own, "local": self.tr("On this computer")} | {one: one for one in options.profiles})
        self.tools: dict[str, QCheckBox] = {}
        self.examples: list[ExampleFields] = []
        self.add_example = action(self.tr("Add an example"), lambda: self._add_example("", ""), "quiet", "plus")
        self._tools, self._examples = QGridLayout(), column()
        self._chinese = frame(_captioned(self.chinese))
        self.setLayout(
            column(
                form((self.tr("Name"), self.title), (self.tr("What it is for"), self.description)),
                _captioned(self.instructions),
                self._chinese,
                self.answer_style,
                form(
                    (self.tr("Memory"), self.memory),
                    (self.tr("Documents"), self.documents),
                    (self.tr("Model"), self.model),
                ),
                column(label(self.tr("Tools"), "muted"), self._tools, spacing=6),
                column(label(self.tr("Examples"), "muted"), self._examples, row(self.add_example, STRETCH), spacing=6),
                self.routed,
                _captioned(self.requests),
                spacing=14,
            )
        )

    def fill(self, given: AssistantForm, name: str) -> None:
        self.title.setText(given.title or name)
        self.description.setText(given.description)
        self.description.setCursorPosition(0)
        self.instructions.setPlainText(given.instructions)
        self.chinese.setPlainText(given.chinese)
        self._chinese.setVisible(bool(given.chinese))
        self.answer_style.setChecked(given.answer_style)
        self.routed.setChecked(given.routed)
        self.requests.setPlainText("\n".join(given.requests))
        self.memory.show_value(given.memory)
        self.documents.show_value(given.documents)
        self.model.show_value(given.model)
        for tool in (*self._options.tools, *given.tools):
            if tool not in self.tools:
                self.tools[tool] = QCheckBox(literal(translated_title(tool)))
                self._tools.addWidget(self.tools[tool], *divmod(len(self.tools) - 1, TOOLS_IN_A_ROW))
        for tool, box in self.tools.items():
            box.setChecked(tool in given.tools)
        for example in list(self.examples):
            self._remove_example(example)
        for pair in given.examples:
            self._add_example(*pair)
        self._given, self._shown = given, self._typed()

    def filled(self) -> AssistantForm:
        """A field that was not touched keeps the file's value, which a widget may have shown a little otherwise."""
        typed, shown = vars(self._typed()), vars(self._shown)
        return replace(self._given, **{name: value for name, value in typed.items() if value != shown[name]})

    def _typed(self) -> AssistantForm:
        return AssistantForm(
            title=self.title.text().strip(),
            description=self.description.text().strip(),
            instructions=self.instructions.toPlainText().strip(),
            chinese=self.chinese.toPlainText().strip(),
            answer_style=self.answer_style.isChecked(),
            examples=tuple(one.pair for one in self.examples if any(one.pair)),
            requests=tuple(filter(None, map(str.strip, self.requests.toPlainText().split("\n")))),
            routed=self.routed.isChecked(),
            memory=self.memory.currentData(),
            documents=self.documents.currentData(),
            tools=tuple(tool for tool, box in self.tools.items() if box.isChecked()),
            model=self.model.currentData(),
        )

    def _add_example(self, said: str, reply: str) -> None:
        example = ExampleFields(said, reply)
        example.remove.clicked.connect(partial(self._remove_example, example))
        self.examples.append(example)
        self._examples.addWidget(example)

    def _remove_example(self, example: "ExampleFields", checked: bool = False) -> None:
        self.examples.remove(example)
        discard(example)


class ExampleFields(QFrame):
    def __init__(self, said: str, reply: str) -> None:
        super().__init__()
        self.said = text_field(self.tr("A message"), said, lines=2)
        self.reply = text_field(self.tr("The reply that you would like"), reply, lines=2)
        for field in self.said, self.reply:
            field.setPlaceholderText(field.accessibleName())
        self.remove = button(self.tr("Remove this example"), "quiet", "x", icon_only=True)
        self.remove.setAutoDefault(False)
        self.setLayout(row(self.said, self.reply, self.remove, spacing=6))

    @property
    def pair(self) -> tuple[str, str]:
        return self.said.toPlainText().strip(), self.reply.toPlainText().strip()


def _choice(options: dict[str, str]) -> Choice:
    return Choice(options, lambda value: None)


def _captioned(field: QWidget) -> QLayout:
    return column(label(field.accessibleName(), "muted"), field, spacing=6)
