"""What led to a reply: reasoning and tool steps, folded away, and the question whether a tool may run."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QFrame

from deskmate.records import Step
from deskmate_desktop.chat.exchange import Approval
from deskmate_desktop.markdown.view import MarkdownView
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.basics import STRETCH, button, column, frame, label, row


class Fold(QFrame):
    """Its text is laid out only once it is opened."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.body: MarkdownView | None = None
        self.toggle = button("", "quiet", "chevron-right")
        self.toggle.setCheckable(True)
        self.toggle.toggled.connect(self._toggled)
        self._inside = column(margins=(12, 2, 0, 2))
        self._box = frame(self._inside, "aside")
        self._box.hide()
        self.setLayout(column(row(self.toggle, STRETCH), self._box, spacing=4))
        self.hide()

    def show_text(self, title: str, text: str) -> None:
        self.toggle.setText(f" {title}")
        self.toggle.setAccessibleName(title)
        if text != self.text:
            self.text = text
            self._fill()
        if text:
            self.show()

    def show_reasoning(self, text: str) -> None:
        self.show_text(self.tr("Reasoning"), text.strip())

    def show_steps(self, steps: Sequence[Step]) -> None:
        title = self.tr("Tool steps: {count}").format(count=len(steps))
        self.show_text(title, "\n\n".join(self._step(number, step) for number, step in enumerate(steps, 1)))

    def _step(self, number: int, step: Step) -> str:
        head = {
            "done": self.tr("{number}. Used {tool}"),
            "failed": self.tr("{number}. {tool} failed"),
            "refused": self.tr("{number}. {tool} was not allowed"),
        }[step.outcome].format(number=number, tool=translated_title(step.tool))
        return "\n".join(
            filter(None, [head, step.task, spell(step.arguments), step.observation and f"→ {result_of(step)}"])
        )

    def _toggled(self, opened: bool) -> None:
        self.toggle.setIcon(icon("chevron-down" if opened else "chevron-right"))
        self._fill()
        self._box.setVisible(opened)

    def _fill(self) -> None:
        if self.toggle.isChecked():
            if self.body is None:
                self.body = MarkdownView()
                self.body.setAccessibleName(self.toggle.accessibleName())
                self._inside.addWidget(self.body)
            self.body.show_plain(self.text)


class ApprovalCard(QFrame):
    def __init__(self, approval: Approval) -> None:
        super().__init__()
        self.setProperty("kind", "approval")
        self.approval = approval
        tool = _visible(translated_title(approval.call.name))
        question = self.tr("Allow Deskmate to use “{tool}”?").format(tool=tool)
        self.setAccessibleName(question)
        self.arguments = MarkdownView()
        self.arguments.setAccessibleName(self.tr("What the tool would be given"))
        self.arguments.show_plain(spell(approval.call.arguments) or self.tr("It would be given nothing."))
        self.refuse = button(self.tr("Refuse"))
        self.allow = button(self.tr("Allow once"), "primary")
        self.refuse.clicked.connect(lambda: self._decide(False))
        self.allow.clicked.connect(lambda: self._decide(True))
        given = frame(column(self.arguments, margins=(12, 8, 12, 8)), "panel")
        parts = label(question, "question", wrap=True), given, row(STRETCH, self.refuse, self.allow)
        self.setLayout(column(*parts, spacing=10, margins=(16, 14, 16, 14)))

    def _decide(self, allowed: bool) -> None:
        self.approval.decide(allowed)
        self.hide()


def result_of(step: Step) -> str:
    """What a tool found is shown as the model read it."""
    return step.observation if step.outcome == "done" else translated(step.observation)


def spell(arguments: Mapping[str, Any]) -> str:
    """In full, one to a line, so that no value can pass for another argument."""
    return "\n".join(_visible(f"{name}: {json.dumps(value, ensure_ascii=False)}") for name, value in arguments.items())


def _visible(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
