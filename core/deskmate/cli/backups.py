from pathlib import Path
from typing import TYPE_CHECKING

import click

from deskmate.cli.shell import Command, Group, Shell, target, with_force

if TYPE_CHECKING:
    from deskmate.backups import Backup, Backups


@click.command(cls=Command)
@click.argument("file", required=False, type=click.Path(path_type=Path))
@with_force
@click.pass_obj
def backup(shell: Shell, file: Path | None, force: bool) -> None:
    """Back up all spaces and settings, to FILE or else to the backup folder."""
    made = _backups().make(file and target(file, force))
    shell.show(_row(made), f"Backed up to {made.path}.")


@click.command(cls=Command)
@click.argument("file", required=False)
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.pass_obj
def restore(shell: Shell, file: str | None, yes: bool) -> None:
    """Put all spaces and settings back as they are in FILE, or else in the newest backup."""
    from deskmate.backups.archive import read
    from deskmate.errors import DeskmateError

    own = _backups()
    if (chosen := read(own.locate(file)) if file else own.latest()) is None:
        raise DeskmateError(f"There is no backup in {own.folder}. Name a file to restore.")
    shell.confirm(
        f"Go back to the backup of {chosen.time:%Y-%m-%d %H:%M}? "
        "What you have forgotten, deleted or marked local-only since then stays so.",
        yes,
    )
    kept = own.restore(chosen.path)
    row = {"restored": str(chosen.path), "kept": kept and str(kept.path)}
    shell.show(row, "Restored." + (f" What it replaced is kept in {kept.path}." if kept else ""))


@click.group(cls=Group)
def backups() -> None:
    """List and delete backups."""


@backups.command("list")
@click.pass_obj
def list_backups(shell: Shell) -> None:
    """The backups of this data folder, newest first."""
    own = _backups()
    if not (found := own.all()):
        shell.notice(f"There is no backup in {own.folder}.")
    for each in found:
        shell.show(_row(each), f"{each.time:%Y-%m-%d %H:%M}  {each.reason:<9}  {each.size / 1e6:7,.1f} MB  {each.path}")


@backups.command()
@click.argument("files", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every backup that `backups list` shows.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.pass_obj
def delete(shell: Shell, files: tuple[str, ...], everything: bool, yes: bool) -> None:
    """Delete backups, given by name or path."""
    if bool(files) == everything:
        raise click.UsageError("Name the backups, or pass --all.")
    own = _backups()
    paths = [each.path for each in own.all()] if everything else list(dict.fromkeys(map(own.locate, files)))
    shell.confirm(f"Delete these backups for good: {', '.join(path.name for path in paths)}?", yes or not paths)
    for path in paths:
        own.delete(path)
        shell.show({"deleted": str(path)}, f"Deleted {path}.")


def _backups() -> "Backups":
    """Not by way of the open folder, since these commands must work when it cannot be opened."""
    from deskmate.app import backups_of
    from deskmate.files import default_home

    return backups_of(default_home())


def _row(made: "Backup") -> dict[str, object]:
    row = {"path": str(made.path), "time": made.time.isoformat(timespec="seconds"), "reason": made.reason}
    return row | {"bytes": made.size, "messages": made.contents.messages}


COMMANDS = [backup, backups, restore]
