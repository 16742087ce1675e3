"""Says why Deskmate cannot start, without Qt. From a menu, nobody reads its output."""

import ctypes
import shutil
import subprocess
import sys

TITLE = "Deskmate"
DIALOGS = (
    ("zenity", "--error", "--no-markup", "--title", TITLE, "--text"),
    ("kdialog", "--title", TITLE, "--error"),
    ("notify-send", "--urgency=critical", TITLE),
    ("xmessage", "-center", "-title", TITLE),
)
DISMISSED = {"zenity": 1, "kdialog": 2}  # their status after Esc


def tell(message: str, *, in_dialog: bool = True) -> None:
    print(f"Error: {message}", file=sys.stderr, flush=True)
    if in_dialog and sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, TITLE, 0x10)
    elif in_dialog and not sys.stderr.isatty():
        for program, *options in DIALOGS:  # one may lack the same library, or its screen
            if shutil.which(program):
                status = subprocess.call([program, *options, message], stderr=subprocess.DEVNULL)
                if status in (0, DISMISSED.get(program)):
                    return
