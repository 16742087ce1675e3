"""The report on this computer, and on how the models really run on it."""

from PySide6.QtCore import QLocale

from deskmate.services import Checkup, ModelManager, Trial
from deskmate_desktop.settings.groups import Item, action, form
from deskmate_desktop.settings.model_words import role_title, standing_in
from deskmate_desktop.settings.task import Task
from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.basics import frame, label


class Doctor(Item):
    def __init__(self, manager: ModelManager, runner: Runner) -> None:
        start = action("", lambda: self.task.start(self.tr("Trying the models…"), manager.doctor, self._show))
        super().__init__("", "", start)
        self.start = start
        self.title.setText(self.tr("Test this computer"))
        self.describe(self.tr("Shows where each model runs, and how fast. Nothing is downloaded."))
        start.setText(self.tr("Run the test"))
        self.task = Task(runner, "doctor")
        self.task.busy.connect(start.setDisabled)
        self.body.addWidget(self.task)
        self.report = frame(form())
        self.body.addWidget(self.report)
        self.report.hide()

    def _show(self, checkup: Checkup) -> None:
        card = self.tr("{name} ({backend}), {free} of {total} free")
        cards = [
            card.format(name=gpu.name, backend=gpu.backend, free=_memory(gpu.free), total=_memory(gpu.total))
            for gpu in checkup.gpus
        ]
        no_card = translated(checkup.gpu_error) or self.tr("None that Deskmate can use")
        lines = [
            (self.tr("System"), checkup.system),
            (self.tr("Processor"), self.tr("Threads for models: {count}").format(count=checkup.threads)),
            (self.tr("Memory (RAM)"), _memory(checkup.memory)),
            (self.tr("Graphics card"), "\n".join(cards) or no_card),
            (self.tr("Models folder"), checkup.folder),
            *((role_title(trial.role), self._about(trial)) for trial in checkup.models),
        ]
        self.report.hide()
        self.report.deleteLater()
        self.report = frame(form(*((name, label(text, wrap=True)) for name, text in lines), beside=0), "card")
        self.report.setContentsMargins(14, 12, 14, 12)
        self.body.addWidget(self.report)

    def _about(self, trial: Trial) -> str:
        return "\n".join(filter(None, [trial.name, standing_in(trial.stands_in_for), self._outcome(trial)]))

    def _outcome(self, trial: Trial) -> str:
        if not (place := trial.placement):
            return translated(trial.error) or self.tr("Not downloaded.")
        device = f"{place.backend} ({place.device})" if place.device else place.backend
        words = self.tr("Runs {layers} of {all} layers on {device}.") if place.layers else self.tr("Runs on {device}.")
        text = words.format(device=device, layers=place.layers, all=place.all_layers)
        if speed := trial.speed:
            words = self.tr("Reads {reading} and writes {writing} tokens a second.")
            text += " " + words.format(reading=f"{speed.reading:,.0f}", writing=f"{speed.writing:,.1f}")
        return text


def _memory(count: int) -> str:
    return QLocale().formattedDataSize(count, 1, QLocale.DataSizeFormat.DataSizeTraditionalFormat)
