import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deskmate.cli.chat import with_writer
from deskmate.cli.shell import Group, Shell, target, with_force
from deskmate_models import Progress

if TYPE_CHECKING:
    from deskmate.extraction import Row
    from deskmate.workflows import Result, Workflow


@click.group(cls=Group)
def workflows() -> None:
    """Run a file of steps on your documents."""


@workflows.command("list")
@click.pass_obj
def list_(shell: Shell) -> None:
    """List the workflows, and the runs that can be resumed."""
    for name, found in shell.space.workflows.all().items():
        if isinstance(found, Exception):
            shell.show({"name": name, "error": str(found)}, f"{name}: cannot be used. {found}")
        else:
            shell.show(_row(found) | {"name": name}, f"{name}: {found.description}")
    for run in shell.space.workflows.unfinished():
        call = " ".join([run.workflow, *run.paths, *(f"--set {name}={value}" for name, value in run.variables.items())])
        row = asdict(run) | {"started": run.started.isoformat()}
        shell.show({"unfinished": row}, f"Unfinished since {run.started:%Y-%m-%d %H:%M}, run again to resume: {call}")


@workflows.command()
@click.argument("name")
@click.pass_obj
def show(shell: Shell, name: str) -> None:
    """Print a workflow's file, to read or to copy."""
    from deskmate.definitions import read_text

    workflow = shell.space.workflows.get(name)
    text = read_text(workflow.path).rstrip()
    shell.show(_row(workflow) | {"text": text}, text)


@workflows.command()
@click.argument("name")
@click.pass_obj
def check(shell: Shell, name: str) -> None:
    """Check a workflow, by name or path, without running it."""
    workflow = shell.space.workflows.get(name)
    shell.show(_row(workflow), f"{workflow.path} is sound. Steps: {', '.join(step.name for step in workflow.steps)}.")


@workflows.command()
@click.argument("name")
@click.argument("paths", nargs=-1, metavar="[PATH…]")
@click.option("--set", "pairs", multiple=True, metavar="NAME=VALUE", help="Give a variable its value.")
@click.option("--out", metavar="FILE", help="Save a table as .csv or .jsonl, or a text as .txt or .md.")
@click.option("--afresh", is_flag=True, help="Do not resume an unfinished run.")
@with_force
@with_writer
@click.pass_obj
def run(
    shell: Shell,
    name: str,
    paths: tuple[str, ...],
    pairs: tuple[str, ...],
    out: str | None,
    afresh: bool,
    force: bool,
    remote: str | bool | None,
) -> None:
    """Run a workflow on files or folders. After Ctrl+C or a crash, the same command resumes it."""
    from deskmate.workflows import Result, Resumed, Trouble, Working

    if bad := [pair for pair in pairs if "=" not in pair]:
        raise click.UsageError(f"--set takes NAME=VALUE, not '{bad[0]}'.")
    variables = dict(pair.split("=", 1) for pair in pairs)
    file = out and target(out, force)
    for event in shell.space.workflows.run(name, paths, variables, remote=remote or False, out=file, afresh=afresh):
        match event:
            case Resumed():
                shell.notice(f"Resuming. Outputs that are already made: {event.outputs}.")
            case Working():
                label = f"Step {event.number} of {event.steps}, {event.step}" if event.number else "Reading files"
                shell.progress(Progress(label, event.done, event.total))
            case Trouble():
                shell.notice(": ".join(filter(None, [event.source, event.message])))
            case Result():
                _print(shell, event, out)
                if event.troubles:
                    sys.exit(1)


def _print(shell: Shell, result: "Result", out: str | None) -> None:
    for row in result.rows:
        shell.show(vars(row), _line(row) if result.text is None and not out else "")
    if result.text and not out and not shell.json:
        shell.show({}, result.text)
    if not result.rows:
        shell.notice("The workflow found nothing.")
    if out:
        shell.notice(f"Saved {out}.")


def _line(row: "Row") -> str:
    from deskmate.assistants.templates import as_text

    fields = {"error": row.error} if row.error else row.data if isinstance(row.data, dict) else {"data": row.data}
    return "\n".join([Path(row.source).name, *(f"  {name}: {as_text(value)}" for name, value in fields.items())])


def _row(workflow: "Workflow") -> dict[str, object]:
    return {
        "name": workflow.name,
        "description": workflow.description,
        "path": str(workflow.path),
        "variables": dict(workflow.variables),
        "steps": [step.name for step in workflow.steps],
        "gives": "table" if workflow.gives_table else "text",
    }


COMMANDS = [workflows]
