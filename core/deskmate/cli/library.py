import glob
import os
import sys
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

import click

from deskmate.cli.shell import Command, Group, Shell

if TYPE_CHECKING:
    from deskmate.library.library import Added


@click.command(cls=Command)
@click.argument("sources", nargs=-1, required=True, metavar="PATH_OR_URL…")
@click.option("--password", help="Open locked files with this. It is never stored. A terminal asks if need be.")
@click.option("--encoding", help="Read text files in this encoding, such as gbk, big5 or auto, from now on.")
@click.option("--watch/--no-watch", default=True, help="Follow later changes in the folders and files. On by default.")
@click.pass_obj
def add(shell: Shell, sources: tuple[str, ...], password: str | None, encoding: str | None, watch: bool) -> None:
    """Add files, folders and web pages to the library."""
    locked = []

    def results() -> Iterable["Added"]:
        for added in shell.space.library.add(
            _expanded(sources), shell.progress, password=password, encoding=encoding, watch=watch
        ):
            # Questions wait until the end, so that one locked file does not hold up the rest.
            if added.locked and _can_ask():
                locked.append(added)
            else:
                yield added
        for added in locked:
            yield _unlock(shell, added)

    _report(shell, results())


@click.command(cls=Command)
@click.argument("source", metavar="PATH_OR_URL")
@click.pass_obj
def remove(shell: Shell, source: str) -> None:
    """Take a file, folder or web page out of the library. The file itself stays."""
    count = shell.space.library.remove(source)
    shell.show({"removed": count}, f"Documents removed: {count}")


@click.command(cls=Command)
@click.argument("file")
@click.pass_obj
def transcribe(shell: Shell, file: str) -> None:
    """Print what is said in a recording, each sentence with its time. It is not added to the library."""
    from deskmate.text import clock

    for seconds, text in shell.space.speech.transcript(file, shell.progress).sentences():
        shell.show({"seconds": seconds, "text": text}, f"{clock(seconds):>7}  {text}")


@click.group(cls=Group)
def library() -> None:
    """See the library's files and watched folders, and steer its indexing."""


@library.command("list")
@click.pass_obj
def list_(shell: Shell) -> None:
    """List each document with its state and, if it failed, why."""
    counts = shell.space.library.message_counts()
    for one in shell.space.library.all():
        row = {"source": one.source, "state": one.state, "error": one.error, "modified": one.modified.isoformat()}
        if count := counts.get(one.id):
            shell.show({**row, "messages": count}, _line(one.state, f"{one.source} (messages: {count:,})", one.error))
        else:
            shell.show(row, _line(one.state, one.source, one.error))


@library.command()
@click.pass_obj
def status(shell: Shell) -> None:
    """Show how far indexing has come."""
    from deskmate.text import clock

    now = shell.space.library.status()
    lines = [f"Documents: {now.ready} ready, {now.queued} queued, {now.locked} locked, {now.failed} failed."]
    if now.unembedded:
        lines.append(f"Passages that only keywords find so far: {now.unembedded}.")
    row = asdict(now)
    if transcribing := shell.space.library.transcribing():
        source, progress = transcribing
        row["transcribing"] = {"source": source, "seconds": progress.done, "length": progress.total or None}
        lines.append(f"Transcribed so far: {clock(progress.done)} of {source}.")
    if now.paused:
        lines.append("Indexing is paused.")
    shell.show(row, "\n".join(lines))


@library.command()
@click.pass_obj
def scan(shell: Shell) -> None:
    """Pick up changes in the watched folders now, and index all that is queued."""
    changes = shell.space.library.scan()
    for folder in changes.away:
        shell.notice(f"{folder} is missing or empty, so its documents stay as they are.")
    shell.notice(f"New or changed: {changes.queued}. Moved: {changes.moved}. Deleted: {changes.removed}.")
    _report(shell, shell.space.library.finish(shell.progress))


@library.command()
@click.pass_obj
def folders(shell: Shell) -> None:
    """List the watched folders."""
    for folder in shell.space.library.watched():
        shell.show({"folder": str(folder)}, str(folder))


@library.command()
@click.argument("folder")
@click.pass_obj
def unwatch(shell: Shell, folder: str) -> None:
    """Stop watching a folder. Its documents stay."""
    shell.space.library.unwatch(folder)


@library.command()
@click.pass_obj
def pause(shell: Shell) -> None:
    """Hold background indexing, also across restarts."""
    shell.space.library.pause()


@library.command()
@click.pass_obj
def resume(shell: Shell) -> None:
    """Let background indexing go on."""
    shell.space.library.resume()


def _expanded(sources: Iterable[str]) -> list[str]:
    """The shells of Windows leave "*.pdf" to the program."""
    matches = {source: [] if os.path.lexists(source) else sorted(glob.glob(source)) for source in sources}  # noqa: PTH207
    return [name for source, names in matches.items() for name in names or [source]]


def _can_ask() -> bool:
    return sys.stdin.isatty()


def _unlock(shell: Shell, added: "Added") -> "Added":
    status = added.status
    while added.locked:
        shell.notice(f"{added.source}: {added.error}")
        question = "Password (leave empty to skip)"
        if not (password := click.prompt(question, "", hide_input=True, show_default=False, err=True)):
            break
        (added,) = shell.space.library.add([added.source], shell.progress, password=password)
    # An archive that was added in part stays so after a wrong password.
    return replace(added, status=status) if status != "failed" and added.status == "unchanged" else added


def _report(shell: Shell, results: Iterable["Added"]) -> None:
    failed = False
    for added in results:
        shell.show(asdict(added), _line(added.status, added.source, added.error))
        failed |= added.status == "failed"
    if failed:
        shell.notice("Error: Some files could not be added.")
        sys.exit(1)


def _line(state: str, source: str, error: str | None) -> str:
    return f"{state:9} {source}" + (f": {error}" if error else "")


COMMANDS = [add, remove, transcribe, library]
