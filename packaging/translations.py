"""Bring the window's translation files in line with its code, and compile them. Run it with .venv's Python."""

import subprocess
from pathlib import Path

import project
import shell

WINDOW = shell.ROOT / "desktop" / "deskmate_desktop"
LANGUAGES = ("zh_CN", "zh_TW")


def update(folder: Path) -> None:
    sources = sorted(WINDOW.rglob("*.py"))
    for language in LANGUAGES:
        file = folder / f"deskmate_{language}.ts"
        options = ["-silent", "-no-obsolete", "-locations", "none", "-target-language", language]
        subprocess.run([project.program("pyside6-lupdate"), *options, *sources, "-ts", file], check=True)
        subprocess.run([project.program("pyside6-lrelease"), "-silent", file], check=True)


if __name__ == "__main__":
    update(WINDOW / "translations")
