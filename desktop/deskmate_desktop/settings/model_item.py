"""One model in the list, with all that can be done to it."""

from functools import partial
from pathlib import Path

from deskmate.services import FIRST_ROLES, Model, Verdict
from deskmate_desktop.settings import model_words
from deskmate_desktop.settings.groups import Entries, Item, action
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.basics import label
from deskmate_desktop.widgets.dialogs import confirm


class ModelItem(Item):
    def __init__(self, section: Section, model: Model) -> None:
        state, main, more = label(kind="state"), action("", lambda: self._act()), section.more(lambda: self._entries())
        super().__init__(Path(model.name).name if model.source == "own" else model.name, "", state, main, more)
        self.state, self.main, self.more = state, main, more
        self._section = section
        self._manager = section.app.models
        self.warning = label(kind="warning", wrap=True)
        self.words.addWidget(self.warning)
        self.task = Task(section.desk.runner, f"model {model.name}")
        self.task.busy.connect(self._on_busy)
        self.body.addWidget(self.task)
        policy = more.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that the buttons stay in one column
        more.setSizePolicy(policy)
        self.show_model(model)

    def show_model(self, model: Model) -> None:
        self.model = model
        own, busy = model.source == "own", self.task.running
        recommended = self.tr("Recommended for this computer") if model.recommended else ""
        self.describe(" · ".join(filter(None, [model_words.particulars(model), model.path if own else recommended])))
        if own and not model.installed:
            self.warning.setText(self.tr("The file is no longer there."))
        elif model.stands_in_for:
            self.warning.setText(model_words.standing_in(model.stands_in_for))
        else:
            self.warning.setText("" if model.fits else self.tr("Too large for this computer's memory."))
        self.warning.setVisible(bool(self.warning.text()))
        self.state.setText(self.tr("In use"))
        self.state.setVisible(model.in_use and model.installed)
        if model.downloading:
            words = self.tr("Cancel download")
        elif model.installed:
            words = self.tr("Keep") if model.stands_in_for else "" if model.in_use else self.tr("Use")
        else:
            words = "" if own else self.tr("Resume") if model.arrived else self.tr("Download")
        self.main.setText(words)
        self.main.setAccessibleName(words)
        self.main.setVisible(bool(words) and not busy)
        self.more.setVisible(bool(self._entries()) and not busy and not model.downloading)

    def _entries(self) -> Entries:
        model, entries = self.model, []
        if model.installed and model.source != "own":
            entries.append((self.tr("Check the files"), "check", self._verify))
        if model.installed and model.source not in ("own", "pack"):
            entries.append((self.tr("Download again"), "download", self._download))
        held = model.installed or model.arrived or model.source == "own"
        if held and not (model.installed and model.in_use and model.role in FIRST_ROLES):
            entries.append((self.tr("Remove…"), "trash-2", self._remove))
        return entries

    def _on_busy(self, busy: bool) -> None:
        self.show_model(self.model)
        if not busy:
            self._section.refresh()

    def _act(self) -> None:
        model = self.model
        if model.downloading:
            self._section.change(partial(self._manager.cancel, model.role, model.name))
        elif not model.installed:
            self._download()
        elif model.role == "embedding" and not model.in_use:
            text = self.tr("All messages and documents will be indexed again, in the background.")
            confirm(self, self.tr("Change the search model?"), text, self.tr("Change"), self._use)
        else:
            self._use()

    def _use(self) -> None:
        self._section.change(partial(self._manager.switch, self.model.role, self.model.name))

    def _download(self) -> None:
        work = partial(self._manager.download, self.model.role, self.model.name, again=self.model.installed)
        self.task.start(self.tr("Downloading…"), work, self.show_model, finishing=self.tr("Getting it ready…"))

    def _verify(self) -> None:
        work = partial(self._manager.verify, self.model.role, self.model.name)
        self.task.start(self.tr("Checking the files…"), work, self._show_verdict)

    def _show_verdict(self, verdict: Verdict) -> None:
        if verdict.faults:
            words = self.tr("This copy is damaged: {faults}. Choose “Download again” in its menu, or install its pack.")
            self.task.warn(words.format(faults=", ".join(map(translated, verdict.faults))))
        elif verdict.checked:
            self.task.tell(self.tr("The files are sound."))
        else:
            self.task.tell(self.tr("This model has no checksums to compare its files with."))

    def _remove(self) -> None:
        model = self.model
        if model.source == "own":
            text = self.tr("It leaves this list. Your file is not touched.")
        else:
            freed = model_words.size(model.size if model.installed else model.arrived)
            text = self.tr("This frees {size}. You can install it again later.").format(size=freed)
        remove = partial(self._section.change, partial(self._manager.remove, model.role, model.name))
        confirm(self, self.tr("Remove {name}?").format(name=self.title.text()), text, self.tr("Remove"), remove)
