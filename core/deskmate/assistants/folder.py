"""The shipped assistants and the user's own."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from deskmate.assistants import routing
from deskmate.assistants.assistant import Assistant, parse
from deskmate.assistants.routing import Vectors
from deskmate.definitions import MAX_BYTES, definitions_in, name_key, read_text
from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.files import packaged, replacing
from deskmate.models import Models
from deskmate.text import storable

DEFAULT = "general"
AUTO = "auto"  # front ends use this name for the router
SHIPPED = Path(__file__).with_name("shipped")
_NAME = re.compile(r"\w[\w -]{0,59}")


@dataclass(frozen=True)
class Listing:
    """One assistant's file, sound or not."""

    name: str
    title: str
    shipped: bool
    description: str = ""
    problem: str = ""


class Assistants:
    """Reads the files each time, so an edit holds from the next message. A user's file replaces a shipped namesake.

    `check` refuses an assistant that names what the data folder lacks, such as a tool. Only `problems`, `listing` and
    `save` ask it, since a program may register tools of its own.
    """

    def __init__(self, home: Path, models: Models, check: Callable[[Assistant], None] = lambda assistant: None) -> None:
        self.folder = home / "assistants"
        self._vectors = Vectors(models)
        self._check = check

    def all(self) -> list[Assistant]:
        """Those whose files can be read, the default one first."""
        return self._read_all()[0]

    def problems(self) -> list[str]:
        readable, problems = self._read_all()
        for assistant in readable:
            try:
                self._check(assistant)
            except EXPECTED as error:
                problems.append(explain(error))
        return problems

    def listing(self) -> list[Listing]:
        listed = []
        for name, path in self._files().items():
            entry = Listing(name, name, path.parent == SHIPPED)
            try:
                assistant = self.get(name)
                entry = replace(entry, title=assistant.title, description=assistant.description)
                self._check(assistant)
            except EXPECTED as error:
                entry = replace(entry, problem=explain(error))
            listed.append(entry)
        return listed

    def get(self, name: str = "") -> Assistant:
        path = self.path(name)
        return self._parse(_key(path.stem), read_text(path), path)

    def path(self, name: str) -> Path:
        files = self._files()
        if path := files.get(_key(name) or DEFAULT):
            return path
        raise DeskmateError(f"There is no assistant called '{name}'. Known: {', '.join(files)}.")

    def read_text(self, name: str) -> str:
        """The file as it stands, sound or not."""
        return read_text(self.path(name))

    def starter(self) -> str:
        """The text that a new assistant begins with."""
        return read_text(SHIPPED.with_name("new.toml"))

    def create(self, name: str, like: str | None = None, *, text: str | None = None) -> Assistant:
        if path := definitions_in(self.folder).get(_key(name)):
            raise DeskmateError(f"There is already an assistant called '{name}': {path}")
        if text is not None:
            return self.save(name, text)
        like = like or (name if _key(name) in self._files() else None)
        return self.save(name, self.read_text(like) if like else self.starter())

    def save(self, name: str, text: str) -> Assistant:
        """Faulty text is refused, and the file stays as it was."""
        key, data = _key(name), storable(text).encode()
        path = definitions_in(self.folder).get(key)
        if path is None and not _NAME.fullmatch(key):
            raise DeskmateError("An assistant's name is up to 60 letters, digits, spaces and hyphens.")
        path = path or self.folder / f"{key}.toml"
        if len(data) > MAX_BYTES:
            raise DeskmateError(f"{path} would be larger than {MAX_BYTES // 2**20} MB, the limit for a definition.")
        assistant = self._parse(key, data.decode(), path)
        self._check(assistant)
        self.folder.mkdir(exist_ok=True)
        with replacing(path) as file:
            file.write(data)
        return assistant

    def remove(self, name: str) -> None:
        """Delete the user's file. If it replaced a shipped assistant, that one is back."""
        path = self.path(name)
        if path.parent == SHIPPED:
            raise DeskmateError(f"'{path.stem}' comes with Deskmate and cannot be removed.")
        path.unlink()

    def instructions(self, assistant: Assistant, language_of: str) -> str:
        """Empty if Deskmate's own are meant."""
        return assistant.instruct(language_of, date.today())

    def examples(self, assistant: Assistant, message: str) -> tuple[tuple[str, str], ...]:
        """Pairs of a message and its reply, best first."""
        return tuple((one.user, one.assistant) for one in routing.examples_for(assistant, message, self._vectors))

    def route(self, message: str) -> routing.Choice:
        others = [one for one in self.all() if one.routed and one.name != DEFAULT]
        default = self.get()
        shipped = packaged(f"assistants/shipped/{DEFAULT}.toml")["requests"]
        everyday = dict.fromkeys([*shipped, *default.requests])
        return routing.route(storable(message), default, others, list(everyday), self._vectors)

    def _files(self) -> dict[str, Path]:
        files = definitions_in(SHIPPED) | definitions_in(self.folder)
        return dict(sorted(files.items(), key=lambda item: (item[0] != DEFAULT, item[0])))

    def _read_all(self) -> tuple[list[Assistant], list[str]]:
        sound, problems = [], []
        for name, path in self._files().items():
            try:
                sound.append(self._parse(name, read_text(path), path))
            except EXPECTED as error:
                problems.append(explain(error))
        problems += [f"{path} is not read: its name must end in .toml." for path in self.folder.glob("*.toml.txt")]
        return sound, problems

    def _parse(self, name: str, text: str, path: Path) -> Assistant:
        if name == AUTO:
            raise DeskmateError(f"{path}: the name '{AUTO}' stands for the router. Choose another.")
        return parse(name, text, str(path), shipped=path.parent == SHIPPED)


def _key(name: str) -> str:
    return name_key(name).removesuffix(".toml")
