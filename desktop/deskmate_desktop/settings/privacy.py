"""The offline switch, local-only marks and the log of what was sent."""

from functools import partial

from PySide6.QtCore import QDateTime, QLocale, QModelIndex

from deskmate.records import Sent
from deskmate.services import Mark
from deskmate_desktop.settings.groups import Group, Item, action, heading, switch
from deskmate_desktop.settings.request import RequestDialog
from deskmate_desktop.settings.section import Section
from deskmate_desktop.widgets.dialogs import confirm
from deskmate_desktop.widgets.rows import Row, RowList

LOG_LENGTH = 200
ROWS_IN_SIGHT = 6


class PrivacySection(Section):
    topics = ("marks", "requests")

    def build(self) -> None:
        self._marks: list[Mark] = []
        self._sent: list[Sent] = []
        self.offline = switch(lambda on: self.set(offline=on))
        self.whole_space = switch(self._mark_space)
        self.marks = RowList(self.tr("Local-only marks"), lines=2)
        self.marks.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self.unmark = action(self.tr("Remove the mark…"), self._ask_unmark)
        self.marks.selectionModel().selectionChanged.connect(self._follow_selection)
        self.log = RowList(self.tr("What was sent"), lines=2)
        self.log.clicked.connect(self._open)
        self.log.activated.connect(self._open)
        advice = self.tr("Mark a conversation, document, folder or fact from its menu.")
        self._no_marks = Group(Item(self.tr("Nothing is marked"), advice))
        self._no_log = Group(Item(self.tr("Nothing has been sent"), self.tr("Each request will be listed here.")))
        for widget in (self.marks, self.unmark, self.log, self._no_marks, self._no_log):
            widget.hide()
        no_network = self.tr("No downloads, remote models, web pages or tool servers.")
        no_remote = self.tr("Nothing in it goes to a remote model.")
        self.lay_out(
            self.tr("Privacy"),
            self.tr("Nothing leaves this computer unseen."),
            Group(
                Item(self.tr("Stay offline"), no_network, self.offline),
                Item(self.tr("Keep this whole space local-only"), no_remote, self.whole_space),
            ),
            heading(
                self.tr("Local-only"), self.tr("These are never sent, nor is anything made from them."), self.unmark
            ),
            self.marks,
            self._no_marks,
            heading(self.tr("What was sent"), self.tr("The latest requests to remote models. Open one to read it.")),
            self.log,
            self._no_log,
        )

    def refresh(self) -> None:
        self.load(lambda: self.app.settings.read().offline, self._show_offline)
        self.load(self.space.privacy.marks, self._show_marks)
        self.load(partial(self.space.privacy.sent, LOG_LENGTH), self._show_log)

    def _show_offline(self, on: bool) -> None:
        self.offline.setChecked(on)

    def _show_marks(self, marks: list[Mark]) -> None:
        self._marks = [mark for mark in marks if mark.ref.kind != "space"]
        self.whole_space.setChecked(len(self._marks) < len(marks))
        kinds = {"conversation": self.tr("Conversation"), "fact": self.tr("Fact"), "place": self.tr("File or folder")}
        kinds["project"] = self.tr("Project")
        kinds["messages"] = self.tr("Some imported messages")
        rows = [Row(mark.ref, self._label(mark), kinds.get(mark.ref.kind, "")) for mark in self._marks]
        _show_rows(self.marks, rows, self._no_marks)
        self.unmark.setVisible(bool(rows))
        self._follow_selection()

    def _show_log(self, sent: list[Sent]) -> None:
        self._sent = sent
        purposes = {
            "reply": self.tr("To {name}, for a reply"),
            "upkeep": self.tr("To {name}, for memory upkeep"),
            "test": self.tr("To {name}, as a test"),
        }
        other, rows = self.tr("To {name}"), []
        for one in sent:
            time = QDateTime.fromSecsSinceEpoch(int(one.time.timestamp()))
            when = self.locale().toString(time, QLocale.FormatType.ShortFormat)
            rows.append(Row(one.id, purposes.get(one.purpose, other).format(name=one.profile), one.url, when))
        _show_rows(self.log, rows, self._no_log)

    def _label(self, mark: Mark) -> str:
        return mark.label or self.tr("Deleted. What was made from it stays local-only.")

    def _follow_selection(self) -> None:
        self.unmark.setEnabled(bool(self.marks.selected()))

    def _mark_space(self, on: bool) -> None:
        self.change(partial(self.space.privacy.mark if on else self.space.privacy.unmark, None))

    def _ask_unmark(self) -> None:
        chosen = [mark for mark in self._marks if mark.ref in self.marks.selected()]

        def unmark() -> None:
            for mark in chosen:
                self.space.privacy.unmark(mark)

        names = [self._label(mark) for mark in chosen]
        text = "\n".join([*names[:ROWS_IN_SIGHT], *(["…"] if len(names) > ROWS_IN_SIGHT else [])])
        title = self.tr("Allow this to go to remote models?")
        confirm(self, title, text, self.tr("Remove the mark"), partial(self.change, unmark))

    def _open(self, index: QModelIndex) -> None:
        if not self.findChild(RequestDialog):  # some systems report one click as an activation too
            RequestDialog(self, self.log.rows[index.row()].title, self._sent[index.row()]).open()


def _show_rows(view: RowList, rows: list[Row], empty: Group) -> None:
    view.show_rows(rows)
    view.setFixedHeight(max(0, view.sizeHintForRow(0)) * min(len(rows), ROWS_IN_SIGHT))
    view.setVisible(bool(rows))
    empty.setVisible(not rows)
