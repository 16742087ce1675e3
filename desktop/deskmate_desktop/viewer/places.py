"""Where a document or a quote is, in words and on the desktop."""

import os
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QUrl
from PySide6.QtGui import QDesktopServices

from deskmate.records import Citation
from deskmate.services import is_folder, is_url
from deskmate_desktop.theme.core_texts import translated


def name_of(source: str) -> str:
    return source.partition("://")[2].rstrip("/") if is_url(source) else Path(source).name or source


def place_of(citation: Citation) -> str:
    name = name_of(citation.source)
    if citation.page:
        return QCoreApplication.translate("Places", "{name}, page {page}").format(name=name, page=citation.page)
    return f"{name}, {translated(citation.place, 'place')}" if citation.place else name


def reveal(source: str) -> bool:
    """Open a web page in the browser, or a file's folder. Never the file itself, which may be a script."""
    if is_url(source):
        return QDesktopServices.openUrl(QUrl(source))
    folder = Path(source).parent
    folder = folder.parent if os.path.isfile(folder) else folder  # noqa: PTH113  (a mailbox)
    return is_folder(folder) and QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
