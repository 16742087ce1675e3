"""What all commands share: the open data folder, the common options and the way to print."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Never

import click

from deskmate.errors import EXPECTED, explain
from deskmate_models import Progress

if TYPE_CHECKING:
    from tqdm import tqdm

    from deskmate.app import App
    from deskmate.models import Models
    from deskmate.space import Space

WARM_SECONDS = 180  # for which a command leaves its models loaded
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

with_force = click.option("--force", is_flag=True, help="Replace the file if it exists.")


def target(path: str | Path, force: bool) -> Path:
    """The file that a command is to write. Every such command asks here, before it does any work."""
    from deskmate.files import check_export_target, check_unused, default_home

    path = Path(os.path.expanduser(path))  # noqa: PTH111  (a name such as "~$draft" stays as typed)
    check_export_target(path, default_home() / "deskmate.db")
    if not force:
        check_unused(path)
    return path


def plain(text: str) -> str:
    """Text from a document or a model must not steer the terminal."""
    return _CONTROL.sub("", text)


def place(source: str, page: int | None, other: str = "") -> str:
    return ", ".join(filter(None, [Path(source).name, f"page {page}" if page else other]))


class Shell:
    def __init__(self, models: "Models | None" = None) -> None:
        self.json = False
        self.verbose = False
        self.space_name: str | None = None
        self._models = models
        self._bar: tqdm[Never] | None = None
        self._label = ""

    @cached_property
    def app(self) -> "App":
        from deskmate.app import App
        from deskmate.models.calls import describe

        report = (lambda call: self.notice(describe(call))) if self.verbose else None
        return App(
            models=self._models, on_progress=self.progress, on_notice=self.notice, on_call=report, linger=WARM_SECONDS
        )

    @cached_property
    def space(self) -> "Space":
        return self.app.space(self.space_name)

    def show(self, row: Mapping[str, object], text: str) -> None:
        """One result: `row` for scripts, `text` for people."""
        self.end_bar()
        if self.json or text:
            print(json.dumps(row, ensure_ascii=False) if self.json else plain(text), flush=True)

    def notice(self, text: str) -> None:
        self.end_bar()
        print(plain(text), file=sys.stderr, flush=True)

    def confirm(self, question: str, yes: bool) -> None:
        if not yes and not sys.stdin.isatty():
            raise click.UsageError(f"{plain(question)} Pass --yes to go ahead.")
        if not yes:
            click.confirm(plain(question), abort=True, err=True)

    def each(self, text: str, handle: Callable[[str], None]) -> None:
        """Handle TEXT or, for `-`, each line of standard input. A line that fails still gets its one object."""
        if text != "-":
            handle(text)
            return
        failed = False
        for line in _lines():
            try:
                handle(line)
            except BrokenPipeError:
                raise
            except EXPECTED as error:
                failed = True
                self.notice(f"Error: {explain(error)}")
                self.show({"error": explain(error)}, "")
        if failed:
            sys.exit(1)

    def progress(self, progress: Progress) -> None:
        """A bar in a terminal; elsewhere one line for each stage."""
        if not sys.stderr.isatty():
            if progress.label != self._label:
                self.notice(f"{progress.label}…")
        else:
            from tqdm import tqdm

            if self._bar is None or progress.label != self._label:
                self.end_bar()
                in_bytes = progress.unit == "B"
                self._bar = tqdm(
                    desc=progress.label, initial=progress.done, unit=progress.unit, unit_scale=in_bytes, leave=False
                )
            self._bar.total = progress.total or None
            self._bar.update(progress.done - self._bar.n)
        self._label = progress.label

    def end_bar(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def finish(self) -> None:
        """After a command that went well."""
        if "app" in vars(self):
            self.app.back_up_if_due(self.progress)

    def close(self) -> None:
        self.end_bar()
        if "app" in vars(self):
            self.app.close()


def _lines() -> Iterator[str]:
    for line in sys.stdin:
        if text := line.lstrip("\ufeff").strip():
            yield text


def _common_options() -> list[click.Option]:
    def remember(context: click.Context, option: click.Parameter, value: object) -> None:
        if value:
            setattr(context.obj, str(option.name), value)

    shared: dict[str, Any] = {"expose_value": False, "callback": remember}
    return [
        click.Option(["--json"], is_flag=True, help="Print one JSON object a line.", **shared),
        click.Option(["--verbose"], is_flag=True, help="Show each model call, with its prompt and time.", **shared),
        click.Option(["--space", "space_name"], metavar="NAME", help="Work in this space.", **shared),
    ]


class Command(click.Command):
    """Takes the common options, so that they may stand anywhere on the line."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.params += _common_options()


class Group(Command, click.Group):
    command_class = Command
    group_class = type
