"""A reader of plain text that misbehaves as a file tells it to. It runs in the child process."""

import os
import time
from pathlib import Path

from deskmate.library.readers import Locked
from deskmate.records import Section


class Reader:
    def read(self, source, password=None, encoding=None, pictures=None):
        text = Path(source).read_text(encoding=encoding or "latin-1")
        if text == "hang":
            time.sleep(3600)
        if text == "crash":
            os._exit(7)
        while text == "endless":
            time.sleep(0.01)
            yield Section("More.")
        if text.startswith("locked") and password != "open-sesame":
            raise Locked("It needs a password.")
        yield from map(Section, text.split("\n"))
