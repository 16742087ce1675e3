"""Takes the selected or the copied text, once, when it is asked to."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QClipboard, QGuiApplication

WINDOWS_FORMAT = 'application/x-qt-windows-mime;value="{}"'
# Formats that password managers put beside a secret.
SECRET_MARKS = {
    "x-kde-passwordManagerHint",
    WINDOWS_FORMAT.format("ExcludeClipboardContentFromMonitorProcessing"),
    WINDOWS_FORMAT.format("Clipboard Viewer Ignore"),
}
FOR_HISTORY = WINDOWS_FORMAT.format("CanIncludeInClipboardHistory")


class Clip(NamedTuple):
    kind: Literal["selected", "copied", "secret", "nothing"]
    text: str = ""


def take(clipboard: QClipboard) -> Clip:
    if clipboard.supportsSelection():
        clip = _clip(clipboard.mimeData(QClipboard.Mode.Selection), "selected")
        if clip.kind != "nothing":
            return clip
    return _clip(clipboard.mimeData(QClipboard.Mode.Clipboard), "copied")


def _clip(data: QMimeData | None, kind: Literal["selected", "copied"]) -> Clip:
    if data is None:
        return Clip("nothing")
    if _is_secret(data):
        return Clip("secret")
    text = data.text().replace("\0", "").strip("\r\n")
    return Clip(kind, text) if text.strip() else Clip("nothing")


def _is_secret(data: QMimeData) -> bool:
    if QGuiApplication.platformName() == "cocoa":
        from deskmate_desktop.quick.macos import is_concealed

        return is_concealed()
    formats = set(data.formats())
    return bool(formats & SECRET_MARKS) or (FOR_HISTORY in formats and not any(data.data(FOR_HISTORY).data()))
