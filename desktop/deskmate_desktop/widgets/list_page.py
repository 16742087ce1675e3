"""A page that is a title, some buttons and a list."""

from collections.abc import Sequence

from PySide6.QtWidgets import QStackedWidget, QWidget

from deskmate_desktop.widgets.basics import STRETCH, centred, column, frame, label, row
from deskmate_desktop.widgets.rows import Row, RowList


class ListPage(QWidget):
    def lay_out(
        self, title: str, about: str, empty: QWidget, buttons: Sequence[QWidget] = (), status: Sequence[QWidget] = ()
    ) -> None:
        self.list = RowList(title, lines=2)
        self._empty = empty
        self._body = QStackedWidget()
        self._body.addWidget(empty)
        self._body.addWidget(self.list)
        header = column(row(label(title, "title"), STRETCH, *buttons), label(about, "muted", wrap=True), spacing=4)
        content = column(header, *status, self._body, spacing=18)
        content.setStretchFactor(self._body, 1)
        self.setLayout(centred(frame(content), top=32, bottom=20))

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.list.show_rows(rows)
        self._body.setCurrentWidget(self.list if rows else self._empty)
