import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from deskmate.cli.shell import Group, Shell, target, with_force
from deskmate.settings import DEVICES
from deskmate_models import Role

if TYPE_CHECKING:
    from deskmate.models.manager import Model

_role = click.argument("role", type=click.Choice(get_args(Role), case_sensitive=False))


@click.group(cls=Group)
def models() -> None:
    """Choose and look after the models."""


@models.command("list")
@click.pass_obj
def list_models(shell: Shell) -> None:
    """Show the catalogue, other installed models and your own. A star marks those in use."""
    listed = shell.app.models.all()
    width = max(len(model.name) for model in listed)
    for model in listed:
        shell.show(
            asdict(model),
            f"{'*' if model.in_use else ' '} {model.role:<10} {model.name:<{width}} {model.size / 1e6:>7,.0f} MB  "
            f"{model.licence:<11} {','.join(model.languages):<6} {_state(model)}".rstrip(),
        )


def _state(model: "Model") -> str:
    notes = {
        "installed": model.installed and model.source != "own",
        "your own" if model.installed else "missing": model.source == "own",
        f"stands in for {model.stands_in_for}": model.stands_in_for,
        f"{model.converted_size / 1e6:,.0f} MB once converted": model.converted_size,
        "downloading": model.downloading,
        f"{model.arrived / 1e6:,.0f} MB arrived": model.arrived,
        "recommended": model.recommended,
        "too large for this computer": not model.fits,
    }
    return ", ".join(note for note, holds in notes.items() if holds)


@models.command()
@_role
@click.argument("name")
@click.pass_obj
def use(shell: Shell, role: Role, name: str) -> None:
    """Use NAME: a catalogue name, a Hugging Face repository or a local path."""
    name = shell.app.models.switch(role, name, shell.progress)
    if role == "embedding":
        _embed_again(shell)
    shell.show({"role": role, "name": name}, f"The {role} model is now {name}.")


def _embed_again(shell: Shell) -> None:
    for space in shell.app.spaces.names():
        shell.app.space(space).catch_up(shell.progress)


@models.command()
@click.argument("file", type=click.Path(path_type=Path))
@with_force
@click.pass_obj
def pack(shell: Shell, file: Path, force: bool) -> None:
    """Write the models in use to FILE, for a computer with no network. Missing ones are downloaded."""
    file = target(file, force)
    packed = shell.app.models.pack(file, shell.progress)
    for model in packed:
        if model.stands_in_for:
            shell.notice(f"{model.name} only stands in for {model.stands_in_for}, which is not in the pack.")
    names = {model.role: model.name for model in packed}
    size = file.stat().st_size
    shell.show(
        {"path": str(file), "size": size, "models": names},
        f"Wrote {file} ({size / 1e6:,.0f} MB) with {', '.join(names.values())}.\n"
        "To install from it: deskmate models unpack FILE",
    )


@models.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.pass_obj
def unpack(shell: Shell, file: Path) -> None:
    """Install the models of the pack FILE with no network, and use them."""
    for model in shell.app.models.unpack(file, shell.progress):
        shell.show({"role": model.role, "name": model.name}, f"The {model.role} model is now {model.name}.")
        if not model.fits:
            shell.notice(f"{model.name} may be too large for this computer's memory.")
    _embed_again(shell)


@models.command()
@_role
@click.argument("name")
@click.option("--again", is_flag=True, help="Replace the installed copy.")
@click.pass_obj
def download(shell: Shell, role: Role, name: str, again: bool) -> None:
    """Install NAME without switching to it. An interrupted download resumes."""
    model = shell.app.models.download(role, name, shell.progress, again=again)
    shell.show(asdict(model), f"{model.name} is ready. To use it: deskmate models use {role} {model.name}")


@models.command()
@_role
@click.argument("name")
@click.pass_obj
def cancel(shell: Shell, role: Role, name: str) -> None:
    """Stop a download that runs in the window or in another terminal."""
    cancelled = shell.app.models.cancel(role, name)
    text = "Cancelled. What has arrived is kept." if cancelled else f"{name} is not being downloaded."
    shell.show({"role": role, "name": name, "cancelled": cancelled}, text)


@models.command()
@click.argument("role", type=click.Choice(get_args(Role), case_sensitive=False), required=False)
@click.argument("name", required=False)
@click.pass_obj
def verify(shell: Shell, role: Role | None, name: str | None) -> None:
    """Compare one model, or all installed ones, with the checksums that were taken at install."""
    manager, damaged = shell.app.models, False
    installed = [(model.role, model.name) for model in manager.all() if model.installed and role in (None, model.role)]
    if not (name or installed):
        shell.notice("No model is installed.")
    for model in [(role, name)] if role and name else installed:
        verdict = manager.verify(*model, shell.progress)
        text = "sound" if verdict.checked else "not checked, since it has no checksums"
        if verdict.faults:
            damaged = True
            text = f"{', '.join(verdict.faults)}. To mend it: deskmate models download --again {' '.join(model)}"
        shell.show(asdict(verdict), f"{verdict.name}: {text}")
    if damaged:
        sys.exit(1)


@models.command()
@_role
@click.argument("name")
@click.pass_obj
def remove(shell: Shell, role: Role, name: str) -> None:
    """Delete a model or its unfinished download. A file of your own only leaves the list."""
    model = shell.app.models.remove(role, name)
    deleted = model.source != "own"
    text = f"Deleted {model.path}." if deleted else f"{model.name} has left the list. Its files were not touched."
    shell.show({"role": role, "name": model.name, "deleted": deleted}, text)


@models.command("set")
@click.option("--device", type=click.Choice(DEVICES, case_sensitive=False), help="With auto, a GPU if possible.")
@click.option("--unload-minutes", type=click.IntRange(min=0), help="Free an idle model after this long; 0 for never.")
@click.pass_obj
def set_options(shell: Shell, /, **options: object) -> None:
    """Change, or show, how the models run."""
    if changes := {name: value for name, value in options.items() if value is not None}:
        shell.app.settings.change(**changes)
    now = {name: getattr(shell.app.settings.read(), name) for name in sorted(options)}
    shell.show(now, "\n".join(f"{name}: {value}" for name, value in now.items()))


COMMANDS = [models]
