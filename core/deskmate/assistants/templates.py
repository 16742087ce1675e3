"""Text with `{name}` and `{name.field}` placeholders. Nothing else has a meaning, so a template cannot run code."""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from deskmate.errors import DeskmateError

_PATH = r"[^\W\d][\w-]*(?:\.[\w-]+)*"
_PLACEHOLDER = re.compile(rf"\{{(?P<literal>\{{{_PATH}\}})\}}|\{{ *(?P<path>{_PATH}) *\}}")


@dataclass(frozen=True)
class Template:
    """`{{name}}` writes `{name}`. Other braces, such as those of a JSON sample, are plain text.

    `where` names the file and the field, for errors.
    """

    text: str
    where: str

    @property
    def paths(self) -> tuple[tuple[str, ...], ...]:
        """Each placeholder as its name and its fields, in the order of first use."""
        found = (match["path"] for match in _PLACEHOLDER.finditer(self.text))
        return tuple(dict.fromkeys(tuple(path.split(".")) for path in found if path))

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(path[0] for path in self.paths))

    def check(self, known: Collection[str]) -> None:
        for name in self.variables:
            if name not in known:
                raise DeskmateError(
                    f"{self.where}: there is no variable '{name}'. Known: {', '.join(known) or 'none'}. "
                    f"To write the braces themselves, double them: {{{{{name}}}}}."
                )

    def fill(self, values: Mapping[str, object]) -> str:
        """One pass, so that a placeholder inside a value stays text."""
        self.check(values)
        return _PLACEHOLDER.sub(lambda match: match["literal"] or as_text(self.value(match["path"], values)), self.text)

    def value(self, path: str, values: Mapping[str, object]) -> object:
        """What `name.field` stands for. A field is a key of a table, never an attribute."""
        value: object = values
        for field in path.split("."):
            if value is None:  # what a text did not state has no fields either
                break
            if not isinstance(value, Mapping) or field not in value:
                known = f" Known: {', '.join(map(str, value))}." if isinstance(value, Mapping) else ""
                raise DeskmateError(f"{self.where}: in {{{path}}} there is no field '{field}'.{known}")
            value = value[field]
        return value


def escaped(text: str, known: Collection[str]) -> str:
    """A template in which only the known names are filled in. Any other, as in "Dear {name}", stays text."""

    def written(match: re.Match[str]) -> str:
        path = match["path"]
        return f"{{{{{path}}}}}" if path and path.partition(".")[0] not in known else match[0]

    return _PLACEHOLDER.sub(written, text)


def unescaped(template: str, known: Collection[str]) -> str:
    def written(match: re.Match[str]) -> str:
        literal = match["literal"]
        return literal if literal and literal[1:-1].partition(".")[0] not in known else match[0]

    return _PLACEHOLDER.sub(written, template)


def as_text(value: object) -> str:
    """Nothing for null, a line for each item of a list, and JSON for a table."""
    match value:
        case None:
            return ""
        case list() | tuple():
            return "\n".join(map(as_text, value))
        case dict() | bool():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
