"""Run a workflow on a selection."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QStackedWidget

from deskmate.errors import DeskmateError
from deskmate.records import Citation
from deskmate.services import Result, Resumed, Run, RunEvent, Trouble, Workflow, Working, save
from deskmate.space import Space
from deskmate_desktop.library.results import Findings, ResultTable
from deskmate_desktop.library.task import Task, Work
from deskmate_desktop.shell.desk import Desk
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.viewer.places import name_of
from deskmate_desktop.widgets.basics import STRETCH, Item, button, label, row
from deskmate_desktop.widgets.files import ask_file
from deskmate_models import Progress

SHOWN_PARTS, SHOWN_CHARACTERS = 20, 20_000  # of a text; saving gives all of it


class WorkflowTask(Task):
    def __init__(self, space: Space, desk: Desk) -> None:
        super().__init__(space, desk)
        self._known: dict[str, Workflow | DeskmateError] = {}
        self._resuming: Run | None = None
        self.result: Result | None = None
        self.variables: dict[str, QLineEdit] = {}
        self.choice = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.choice.setAccessibleName(self.tr("Workflow"))
        self.choice.currentIndexChanged.connect(self._describe)
        other = button(self.tr("Use a workflow file…"), "quiet")
        other.clicked.connect(self._choose_file)
        self.description = label(kind="muted", wrap=True)
        self._fields = QFormLayout()
        self.table, self.findings = ResultTable(space, desk), Findings(desk.links)
        self._results = QStackedWidget()
        self._results.addWidget(self.findings)
        self._results.addWidget(self.table)
        form: list[Item] = [row(self.choice, other, STRETCH), self.description, self._fields]
        self.lay_out(self.tr("Workflow"), self.tr("Run"), form, self._results)
        self.ended.connect(self._offer_resume)

    def begin(self, sources: list[str]) -> None:
        super().begin(sources)
        self._resuming = None
        self.start_button.setEnabled(False)
        self.offer_models()
        self.desk.runner.run(self.space.workflows.all, self._offer, lane="library-edit", failed=self.error.say)

    def resume(self, run: Run) -> None:
        """Follows `begin`. It stays on this computer, since a run does not record which model worked on it."""
        self._resuming = run
        self.use_file(run.workflow)

    def use_file(self, name: str) -> None:
        def found(workflow: Workflow) -> None:
            self._offer(self._known | {name: workflow})
            self.choice.setCurrentIndex(self.choice.findData(name))
            if run := self._resuming:
                self._resuming = None
                for variable in run.variables.keys() & self.variables.keys():
                    self.variables[variable].setText(run.variables[variable])
                self.start()

        self.desk.runner.run(partial(self.space.workflows.get, name), found, lane="library-edit", failed=self.error.say)

    def work(self) -> Work:
        name, workflow = self.choice.currentData(), self._known[self.choice.currentData()]
        files = self.files() if isinstance(workflow, Workflow) and workflow.takes_files else []
        values = {variable: field.text() for variable, field in self.variables.items()}
        remote = self.model_choice.currentData() or False
        return lambda stop: self.space.workflows.run(name, files, values, remote=remote, stop=stop)

    def take(self, item: RunEvent) -> None:
        match item:
            case Resumed():
                self.notice.say(
                    self.tr("Resumed. Outputs that were already made: {count:,}.").format(count=item.outputs)
                )
            case Working():
                words = self.tr("Step {number} of {steps}: {step}")
                step = words.format(number=item.number, steps=item.steps, step=translated_title(item.step))
                self.progress.report(Progress(step if item.number else self.tr("Reading files"), item.done, item.total))
            case Trouble():
                self.error.say(
                    ": ".join(filter(None, [item.source and name_of(item.source), translated(item.message)]))
                )
            case Result():
                self._show(item)

    def clear(self) -> None:
        self.result = None
        self.findings.show_items()
        self.table.show_rows([])
        self._results.setCurrentWidget(self.findings)
        self.start_button.setText(self.tr("Run"))

    def saving(self) -> tuple[str, Callable[[Path], None]]:
        assert self.result
        return "csv" if self.result.text is None else "md", partial(save, self.result)

    def _offer(self, known: Mapping[str, Workflow | DeskmateError]) -> None:
        chosen, self._known = self.choice.currentData(), dict(known)
        self.choice.clear()
        for name in known:
            self.choice.addItem(translated_title(Path(name).stem.replace("-", " ").capitalize()), name)
        self.choice.setCurrentIndex(max(0, self.choice.findData(chosen)))

    def _describe(self) -> None:
        workflow = self._known.get(self.choice.currentData())
        while self._fields.rowCount():
            self._fields.removeRow(0)
        self.variables = {}
        self.start_button.setText(self.tr("Run"))
        self.start_button.setEnabled(isinstance(workflow, Workflow))
        if isinstance(workflow, Workflow):
            self.description.setText(translated_title(workflow.description))
        else:
            self.description.setText(translated(str(workflow or "")))
        for name, value in workflow.variables.items() if isinstance(workflow, Workflow) else ():
            self.variables[name] = field = QLineEdit(value)
            field.setAccessibleName(name)
            self._fields.addRow(label(translated_title(name.replace("_", " ").capitalize())), field)

    def _show(self, result: Result) -> None:
        self.result = result
        self.save_button.setVisible(bool(result.rows))
        if not result.rows:
            self.notice.say(self.tr("The workflow found nothing."))
        elif result.text is None:
            self.table.show_rows(result.rows)
            self._results.setCurrentWidget(self.table)
        else:
            parts = result.rows[:SHOWN_PARTS]
            share = SHOWN_CHARACTERS // len(parts)
            if len(parts) < len(result.rows) or any(len(part.data) > share for part in parts):
                self.notice.say(self.tr("This is the start of the result. Save it to have all of it."))
            cited = ([Citation(part.source, None, "")] * bool(part.source) for part in parts)
            self.findings.show_items(*map(self.findings.card, (part.data[:share] for part in parts), cited))

    def _offer_resume(self) -> None:
        if self.was_stopped and not self.result:
            self.start_button.setText(self.tr("Resume"))

    def _choose_file(self) -> None:
        ask_file(self, self.tr("Choose a workflow"), lambda path: self.use_file(str(path)))
