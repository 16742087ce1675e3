"""Bring the translation files in line with the code, and compile the window's. Run it with .venv's Python.

`deskmate_*.ts` hold the window's own texts, and `core_*.ts` the core's, a sentence at a time. To fill in the latter:

- `{0}` stays as it is. Where it holds words of the core's, write `{0:message}` or `{0:place}` to have them translated.
  A single word is translated only if it is in UNSEEN. `{0:number}` fits nothing but a number.
- A sentence that names a command is in `core_en.ts` too. In all three files, say what to do in the window instead.
- Every string that reads as English is gathered. For one that the window never shows, such as a prompt, write `-`.
"""

import ast
import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import project
import shell

WINDOW = shell.ROOT / "desktop" / "deskmate_desktop"
CORE, MODELS = shell.ROOT / "core" / "deskmate", shell.ROOT / "models" / "deskmate_models"
FOLDERS = CORE, MODELS
LANGUAGES = ("zh_CN", "zh_TW")
COMMAND = re.compile(r"\bdeskmate [a-z]|(?<![\w-])--[a-z]")

# A placeholder is \0 here, or \1 if it holds another message.
HOLDS_MESSAGE = re.compile(r"(\b(error|cause|fault)|strerror)(\)|\]|$)")
SPEAKS = re.compile(r"Error\b|\berror\b|\bfaults\b|[Nn]otice|Progress|Problem|Section\(")  # else a module is mute
QUIET_CALL = re.compile(r"(re|log)\.|(Thread|AttributeError|TypeError)$|.*\.(execute|split|startswith)$")
ENGLISH = re.compile(r"([a-zA-Z]{2}|^[aA])[,:]? ['\x00\x01a-zA-Z]|\0'? [a-z]{2}|^[A-Z][a-z]+ing$")
SQL = "SELECT|UPDATE|INSERT|DELETE|CREATE|DROP|PRAGMA|WHERE|WHEN|THEN|AND|OR|IN|BY|USING|COLLATE"
CODE = re.compile(rf"\b({SQL})\b|= \?|\\[bdsw]|[|<]|\w\(")
# Words that the core puts a subject or a count in front of.
PREDICATE = re.compile(r"([a-z]+(?<!thi)s )?(,|is|are|was|has|have|does|must|cannot|could|needs|ran|ended|failed)[ :]")
KINDS = {
    "label": r"[A-Z][a-z]+ing\b[^.]*",
    "place": r"[\0', ]*(page|slide|sheet|lines?|item|column|server) '?\0( to \0|')?|quoted text",
    "message": ".*",
}
# What no string of the core's shows as a text: single words, the system's errors, and texts that it joins.
UNSEEN = (
    *("chat", "embedding", "reranker", "message", "passage", "characters", "pages", "pixels", "slides"),
    *("speech", "text", "start", "answer", "name", "value", "relation", "fact", "field", "branch", "size", "checksum"),
    *("Permission denied", "No such file or directory", "Is a directory", "Not a directory", "Read-only file system"),
    *("The workflow \0", "\0 messages", "\0 passages", "Known: none.", "\0: \1"),
)


def strings(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert() | ast.Compare() | ast.Assign([ast.Name("__all__")]):
            return
        case ast.Call(called) if QUIET_CALL.match(ast.unparse(called)):
            return
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(map(_spelt, parts))
            yield from (text for part in parts if isinstance(part, ast.FormattedValue) for text in strings(part.value))
        case _:
            yield from (text for child in ast.iter_child_nodes(node) for text in strings(child))


def _spelt(part: Any) -> str:
    if isinstance(part, ast.Constant):
        return str(part.value)
    return "\1" if HOLDS_MESSAGE.search(ast.unparse(part.value)) else "\0"


def messages() -> Iterator[str]:
    """Each of the core's texts, whole."""
    for file in (file for folder in FOLDERS for ending in ("*.py", "*.toml") for file in folder.rglob(ending)):
        source = file.read_text(encoding="utf-8")
        if file.suffix == ".toml":  # prompts, but for a remote model's failures and some progress labels
            for key, text in re.findall(r'(?m)^(\w+) = "(.*)"$', source):
                if (file.name, key) == ("failures.toml", "message") or re.fullmatch(KINDS["label"], text):
                    yield re.sub(r"\{.*?\}", "\0", text)
        elif SPEAKS.search(source) and CORE / "cli" not in file.parents:
            for text in strings(ast.parse(source)):
                if ENGLISH.search(text) and (text.endswith(".") or not CODE.search(text)):
                    yield (f"\0 {text}".replace("\0 ,", "\1,", 1) if PREDICATE.match(text) else text).strip()


def titles() -> Iterator[str]:
    """Spelt as the window shows them."""
    yield from _toml(CORE / "tools" / "builtin.toml")
    for file in CORE.glob("*/shipped/*.toml"):
        shipped = _toml(file)
        yield from (shipped.get("title", file.stem.replace("-", " ").capitalize()), shipped["description"])
        yield from shipped.get("steps", ())
        yield from (name.replace("_", " ").capitalize() for name in shipped.get("variables", ()))


def entries() -> set[tuple[str, str]]:
    """The kind and the source of each entry of `core_*.ts`."""
    cuts = "(?<=[.]) +|\n|(?<=[\1'][.])(?=[\0\1]$)"
    sentences = [one for text in messages() for one in re.split(cuts, text) if re.search("[a-zA-Z]{2}", one)]
    found = {("title", title) for title in titles()} | {("place", "{0}, {1:place}")}
    for sentence in (*sentences, *UNSEEN):
        kind = next(kind for kind, form in KINDS.items() if re.fullmatch(form, sentence))
        found.add((kind, _numbered(sentence)))
    return found


def _numbered(sentence: str) -> str:
    """Placeholders that touch become one, since nothing tells where the second starts."""
    numbers, braced = count(), sentence.replace("{", "{{").replace("}", "}}")
    return re.sub("[\0\1]+", lambda held: f"{{{next(numbers)}{':message' if held[0] == chr(1) else ''}}}", braced)


def _toml(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _merge(sources: list[Path], file: Path, language: str) -> None:
    options = ["-silent", "-no-obsolete", "-locations", "none", "-target-language", language]
    subprocess.run([project.program("pyside6-lupdate", Path(sys.prefix)), *options, *sources, "-ts", file], check=True)


def update(folder: Path) -> None:
    for language in LANGUAGES:
        _merge(sorted(WINDOW.rglob("*.py")), file := folder / f"deskmate_{language}.ts", language)
        subprocess.run([project.program("pyside6-lrelease", Path(sys.prefix)), "-silent", file], check=True)
    found = sorted(entries())
    with tempfile.TemporaryDirectory() as scratch:
        for language in (*LANGUAGES, "en"):
            wanted = (entry for entry in found if language != "en" or COMMAND.search(entry[1]))
            calls = (f"QT_TRANSLATE_NOOP({json.dumps(entry, ensure_ascii=False)[1:-1]})\n" for entry in wanted)
            (source := Path(scratch, "core.py")).write_text("".join(calls), encoding="utf-8")
            _merge([source], folder / f"core_{language}.ts", language)


if __name__ == "__main__":
    update(WINDOW / "translations")
