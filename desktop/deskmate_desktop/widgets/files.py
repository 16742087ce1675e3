"""Asks for files and folders without blocking. `kinds` are name filters, such as "Backups (*.zip)"."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

Then = Callable[[Path], object]

NAME_LENGTH = 60
LAST_FOLDER = "last_folder"  # a property of the window


def file_name(title: str, ending: str) -> str:
    """Without what some system forbids in a name. Empty if that leaves nothing."""
    stem = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", title).split())[:NAME_LENGTH].strip(". ")
    return stem and f"{stem}.{ending}"


def ask_file(parent: QWidget, title: str, then: Then, kinds: Sequence[str] = ()) -> None:
    _ask_one(_dialog(parent, title, QFileDialog.FileMode.ExistingFile, kinds), then)


def ask_folder(parent: QWidget, title: str, then: Then) -> None:
    _ask_one(_dialog(parent, title, QFileDialog.FileMode.Directory), then)


def ask_files(parent: QWidget, title: str, then: Callable[[list[str]], object]) -> None:
    dialog = _dialog(parent, title, QFileDialog.FileMode.ExistingFiles)
    dialog.filesSelected.connect(then)
    dialog.open()


def ask_target(parent: QWidget, title: str, then: Then, suggested: str, kinds: Sequence[str] = ()) -> None:
    """Where to save. A name that is typed without an ending gets that of the chosen kind, or of `suggested`."""
    dialog = _dialog(parent, title, QFileDialog.FileMode.AnyFile, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggested).suffix)
    dialog.selectFile(suggested)
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(re.findall(r"\*\.(\w+)", kind)[0]))
    _ask_one(dialog, then)


def _dialog(parent: QWidget, title: str, mode: QFileDialog.FileMode, kinds: Sequence[str] = ()) -> QFileDialog:
    window = parent.window()
    dialog = QFileDialog(parent, title, window.property(LAST_FOLDER) or str(Path.home()), ";;".join(kinds))
    dialog.filesSelected.connect(lambda names: window.setProperty(LAST_FOLDER, str(Path(names[0]).parent)))
    dialog.setFileMode(mode)
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def _ask_one(dialog: QFileDialog, then: Then) -> None:
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()
