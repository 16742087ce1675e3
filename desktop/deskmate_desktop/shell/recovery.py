"""Restoring a backup, which happens while the data folder is closed and there is no window."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QDateTime, QEventLoop, QLocale, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QProgressDialog

from deskmate.errors import EXPECTED, explain
from deskmate.services import Backup, Backups
from deskmate_desktop.theme.core_texts import translated

POLL_MS = 50


def moment(backup: Backup) -> str:
    time = QDateTime.fromSecsSinceEpoch(int(backup.time.timestamp()))
    return QLocale().toString(time, QLocale.FormatType.ShortFormat)


def warning() -> str:
    return QCoreApplication.translate(
        "Recovery",
        "All spaces and settings go back to how they were. What you have forgotten, deleted or marked local-only "
        "since then stays so. The present data is kept as a backup.",
    )


def offer(backups: Backups, cause: str) -> bool:
    """Says that the database is damaged, and returns whether the user has restored a backup."""
    while True:
        text = QCoreApplication.translate("Recovery", "The database is damaged. A backup can take its place.")
        box = notice(QCoreApplication.translate("Launch", "Deskmate cannot start"), text)
        box.setInformativeText(warning())
        box.setDetailedText(f"{backups.home}\n{cause}")
        newest = None
        if latest := backups.latest():
            name = QCoreApplication.translate("Recovery", "Restore the backup of {time}").format(time=moment(latest))
            newest = box.addButton(name, QMessageBox.ButtonRole.AcceptRole)
        choose = QCoreApplication.translate("Recovery", "Restore from a file…")
        other = box.addButton(choose, QMessageBox.ButtonRole.ActionRole)
        box.addButton(QMessageBox.StandardButton.Close)
        box.exec()
        if latest and box.clickedButton() is newest:
            path = str(latest.path)
        elif box.clickedButton() is other:
            path, _ = QFileDialog.getOpenFileName(None, choose, str(backups.folder), "*.zip")
        else:
            return False
        if path and restore(backups, Path(path)):
            return True


def restore(backups: Backups, path: Path) -> bool:
    waiting = QProgressDialog(QCoreApplication.translate("Recovery", "Restoring…"), "", 0, 0)
    waiting.setCancelButton(None)
    waiting.show()
    loop, timer = QEventLoop(), QTimer(interval=POLL_MS)
    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(backups.restore, path)
        timer.timeout.connect(lambda: loop.quit() if work.done() else None)
        timer.start()
        loop.exec()
    timer.stop()
    waiting.hide()
    try:
        work.result()
    except EXPECTED as error:
        notice(QCoreApplication.translate("Recovery", "The backup was not restored"), translated(explain(error))).exec()
        return False
    return True


def notice(title: str, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Critical, title, text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
