"""A workflow's file, and all that can be checked in it before a model runs."""

import hashlib
import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from deskmate.assistants.templates import Template
from deskmate.definitions import Definition, read_definition
from deskmate.errors import DeskmateError
from deskmate.extraction import Schema, load_schema
from deskmate.extraction.schemas import CHOICE, READY_MADE
from deskmate.workflows.items import INPUTS

Kind = Literal["prompt", "extract", "search", "branch"]
ITEM, ITEMS = "item", "items"
# The fields that each kind of step may have, beside its own, `map` and `when`.
FIELDS: dict[Kind, set[str]] = {
    "prompt": {"instructions", "examples", "max_tokens", "reduce"},
    "extract": {"schema", "columns"},
    "search": {"count"},
    "branch": {"instructions", "examples", "labels"},
}
_NAME = re.compile(r"[^\W\d][\w-]*")

Names = Annotated[tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class StepTable(Definition):
    prompt: str = ""
    extract: str = ""
    search: str = ""
    branch: str = ""
    map: str = ""
    reduce: str = ""
    when: dict[str, Names] = Field(default_factory=dict)
    instructions: str = ""
    examples: tuple[tuple[str, str], ...] = ()
    max_tokens: int = Field(512, ge=1, le=32_000)
    form: Any = Field(None, alias="schema")
    columns: dict[str, str] = Field(default_factory=dict)
    count: int = Field(4, ge=1, le=100)
    labels: dict[str, str] = Field(default_factory=dict)


class WorkflowFile(Definition):
    description: str = ""
    variables: dict[str, str] = Field(default_factory=dict)
    steps: dict[str, StepTable]
    output: Names = ()


@dataclass(frozen=True)
class Step:
    name: str
    kind: Kind
    table: StepTable
    text: Template
    instructions: Template
    columns: Mapping[str, Template]
    schema: Schema

    @property
    def needs(self) -> set[str]:
        used = (name for one in (self.text, self.instructions, *self.columns.values()) for name in one.variables)
        return {*used, *self.table.when, self.table.map.partition(".")[0], self.table.reduce} - {""}


@dataclass(frozen=True)
class Workflow:
    name: str
    path: Path
    description: str
    variables: Mapping[str, str]  # with their defaults; one that is empty must be given
    steps: tuple[Step, ...]
    output: tuple[str, ...]

    @property
    def takes_files(self) -> bool:
        return any(step.needs & INPUTS.keys() for step in self.steps)

    @property
    def gives_table(self) -> bool:
        return any(step.kind == "extract" for step in self.steps if step.name in self.output)

    @property
    def digest(self) -> str:
        """Of what the steps do, so that a new comment or description keeps an unfinished run."""
        steps = [(step.name, step.table.model_dump(), step.schema) for step in self.steps]
        return hashlib.sha256(json.dumps(steps, default=str).encode()).hexdigest()


def load(path: Path) -> Workflow:
    file = read_definition(path, WorkflowFile)
    if not file.steps:
        raise _fault(path, "steps", "there is none. Begin one with a line such as [steps.summary]")
    known = list(INPUTS)
    for group, names in (("variables", file.variables), ("steps", file.steps)):
        for name in names:
            if name in (*known, ITEM, ITEMS) or not _NAME.fullmatch(name):
                cause = "this name is taken" if _NAME.fullmatch(name) else "a name is one word, such as first_draft"
                raise _fault(path, f"{group}.{name}", cause)
            known.append(name)
    steps: dict[str, Step] = {}
    for name in file.steps:
        step = _step(path, name, file.steps[name])
        _References(path, file, steps, step).check()
        steps[name] = step
    output = file.output or (known[-1],)
    if unknown := [name for name in output if name not in steps]:
        raise _fault(path, "output", f"there is no step '{unknown[0]}'. Known: {', '.join(steps)}")
    if len({steps[name].kind == "extract" for name in output}) > 1:
        raise _fault(path, "output", "an extract step gives a table and the others give text. Name steps of one sort")
    return Workflow(path.stem, path, file.description, file.variables, tuple(steps.values()), output)


def _step(path: Path, name: str, table: StepTable) -> Step:
    here = f"steps.{name}"
    kinds = [kind for kind in FIELDS if getattr(table, kind).strip()]
    if len(kinds) != 1:
        raise _fault(path, here, f"a step has exactly one of {', '.join(FIELDS)}")
    (kind,) = kinds
    given = table.model_dump(by_alias=True, exclude_unset=True)
    if stray := sorted(given.keys() - FIELDS[kind] - {kind, "map", "when"}):
        raise _fault(path, f"{here}.{stray[0]}", f"this field does not go with '{kind}'")
    if table.map and table.reduce:
        raise _fault(path, f"{here}.reduce", "a step maps or reduces. Use two steps")
    if kind == "branch":
        if len(table.labels) < 2:
            raise _fault(path, f"{here}.labels", 'a branch needs two labels or more, as in { yes = "…", no = "…" }')
        for _, label in table.examples:
            _require(label, table.labels, "label", path, f"{here}.examples")
    schema = _schema(path, f"{here}.schema", table.form) if kind == "extract" else {}
    if table.columns and "properties" not in schema:
        raise _fault(path, f"{here}.columns", "columns need a schema with properties")
    if twice := sorted(table.columns.keys() & schema.get("properties", {})):
        raise _fault(path, f"{here}.columns.{twice[0]}", "the schema has a field of this name")
    text, instructions = (Template(getattr(table, key), f"{path}: in '{here}.{key}'") for key in (kind, "instructions"))
    columns = {key: Template(value, f"{path}: in '{here}.columns.{key}'") for key, value in table.columns.items()}
    return Step(name, kind, table, text, instructions, columns, schema)


def _schema(path: Path, field: str, given: object) -> Schema:
    if not (given and isinstance(given, str | dict)):
        raise _fault(path, field, "give a JSON Schema as a table, the name of its file, or a ready-made name")
    try:
        is_file = isinstance(given, str) and given not in READY_MADE and not given.startswith(CHOICE)
        return load_schema(path.parent / Path(str(given)).expanduser() if is_file else given)
    except DeskmateError as error:
        raise DeskmateError(f"{path}: in '{field}': {error}") from error


@dataclass(frozen=True)
class _References:
    """Checks that all that one step names comes before it."""

    path: Path
    file: WorkflowFile
    earlier: Mapping[str, Step]
    step: Step

    def check(self) -> None:
        step, table = self.step, self.step.table
        lists = [*INPUTS, *self.earlier]
        for field in ("map", "reduce"):
            if target := getattr(table, field):
                self._check(field, target.split(".") if field == "map" else [target], lists)
        for name, labels in table.when.items():
            self._check("when", [name], [one.name for one in self.earlier.values() if one.kind == "branch"], "branch")
            for label in labels or ("",):
                _require(label, self.earlier[name].table.labels, "label", self.path, f"steps.{step.name}.when.{name}")
        known = [*lists, *self.file.variables, *[ITEM] * bool(table.map), *[ITEMS] * bool(table.reduce)]
        columns = {f"columns.{name}": template for name, template in step.columns.items()}
        for field, template in {step.kind: step.text, "instructions": step.instructions, **columns}.items():
            for reference in template.paths:
                self._check(field, reference, known)
        if table.reduce and ITEMS not in step.text.variables:
            raise _fault(self.path, f"steps.{step.name}.prompt", "a step that reduces must use {items}")

    def _check(self, field: str, reference: Collection[str], known: Collection[str], what: str = "name") -> None:
        name, *fields = reference
        field = f"steps.{self.step.name}.{field}"
        if name in self.file.steps and name not in self.earlier:
            raise _fault(self.path, field, f"the step '{name}' has not run yet. A step can use only those above it")
        _require(name, known, what, self.path, field)
        self._shape([name, *fields], field)

    def _shape(self, reference: list[str], field: str) -> Any:
        """The schema of what a reference stands for, or None where it does not say plainly."""
        name, *fields = reference
        shape: Any = {"type": "string"}
        if name == ITEM:
            shape = self._shape(self.step.table.map.split("."), field)
            shape = shape.get("items", shape) if isinstance(shape, Mapping) else None
        elif name in self.earlier and (step := self.earlier[name]).kind == "extract":
            shape = step.schema
            if step.columns:
                shape = {"properties": shape["properties"] | {key: {"type": "string"} for key in step.columns}}
        for part in fields:
            if not isinstance(shape, Mapping) or not shape.keys() & {"type", "properties"}:
                return None
            _require(part, shape.get("properties", {}), "field", self.path, field)
            shape = shape["properties"][part]
        return shape


def _require(name: str, known: Collection[str], what: str, path: Path, field: str) -> None:
    if name not in known:
        raise _fault(path, field, f"there is no {what} '{name}'. Known: {', '.join(known) or 'none'}")


def _fault(path: Path, field: str, cause: str) -> DeskmateError:
    return DeskmateError(f"{path}: in '{field}', {cause}.")
