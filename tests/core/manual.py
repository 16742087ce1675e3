"""The examples in the manual, for tests to run."""

import re
import shlex
from pathlib import Path


def blocks(page, language):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(page):
    """The arguments of each `deskmate` command."""
    return [shlex.split(line, comments=True)[1:] for block in blocks(page, "sh") for line in block.splitlines()]
