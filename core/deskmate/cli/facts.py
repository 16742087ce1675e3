"""The `memory` commands that show and change facts and entities."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deskmate.cli.shell import Command, Shell, target, with_force

if TYPE_CHECKING:
    from deskmate.records import Entity, Fact


class _Id(click.ParamType[int]):
    """A number that SQLite can hold. A plain range would print its bounds in the help."""

    name = "id"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        return click.IntRange(1, 2**62).convert(value, param, ctx)


ID = _Id()
with_ended = click.option("--all", "ended", is_flag=True, help="Include facts that have ended.")


def _show(shell: Shell, facts: "Iterable[Fact]") -> None:
    for fact in facts:
        dates = shell.space.facts.when(fact) or f"{fact.since:%Y-%m-%d}"
        dates += f" to {fact.until:%Y-%m-%d}" if fact.until else ""
        said = f"said {len(fact.sources)} times" if len(fact.sources) > 1 else ""
        marks = ", ".join(filter(None, [dates, said, "pinned" * fact.pinned, "your own" * fact.own]))
        quote = f"  “{fact.quote}”" if fact.quote else ""
        shell.show(shell.space.fact_export.fact_row(fact), f"{fact.id:4}  {fact.text}  ({marks}){quote}")


def _show_entities(shell: Shell, entities: "Iterable[Entity]") -> None:
    for entity in entities:
        row = shell.space.fact_export.entity_row(entity)
        names = ", ".join(dict.fromkeys([entity.name, *entity.names]))
        shell.show(row, f"{f'#{entity.id}':>5}  {names}: {row['description']}")


@click.command("list", cls=Command)
@with_ended
@click.option("--about", metavar="ENTITY", help="Only the facts of this entity.")
@click.pass_obj
def list_(shell: Shell, ended: bool, about: str | None) -> None:
    """List the facts, each with its dates and quote."""
    facts = shell.space.facts
    _show(shell, facts.all(ended) if about is None else facts.about(facts.entity(about), ended))


@click.command(cls=Command)
@click.argument("text")
@with_ended
@click.pass_obj
def search(shell: Shell, text: str, ended: bool) -> None:
    """List the facts that hold TEXT."""
    _show(shell, shell.space.facts.search(text, ended))


@click.command(cls=Command)
@click.argument("subject")
@click.argument("relation")
@click.argument("value")
@click.pass_obj
def add(shell: Shell, subject: str, relation: str, value: str) -> None:
    """Add a fact of your own, such as: user "lives in" Leeds."""
    facts = shell.space.facts
    _show(shell, [facts.editing.add(facts.find(subject) or subject, relation, value)])


@click.command(cls=Command)
@click.argument("fact", type=ID)
@click.option("--relation", metavar="TEXT", help="Its new relation, such as 'lives in'.")
@click.option("--value", metavar="TEXT", help="Its new value.")
@click.pass_obj
def edit(shell: Shell, fact: int, relation: str | None, value: str | None) -> None:
    """Correct a fact."""
    if relation is None and value is None:
        raise click.UsageError("Give --relation or --value.")
    _show(shell, [shell.space.facts.editing.edit(shell.space.facts.get(fact), relation, value)])


@click.command(cls=Command)
@click.argument("fact", type=ID)
@click.pass_obj
def end(shell: Shell, fact: int) -> None:
    """Move a fact that is no longer true into the history."""
    shell.space.facts.editing.end(shell.space.facts.get(fact))


@click.command(cls=Command)
@click.argument("fact", type=ID)
@click.option("--off", is_flag=True, help="Take the pin out.")
@click.pass_obj
def pin(shell: Shell, fact: int, off: bool) -> None:
    """Send a fact with every reply, and let nothing end it."""
    shell.space.facts.editing.pin(shell.space.facts.get(fact), not off)


@click.command(cls=Command)
@click.argument("fact", type=ID)
@click.pass_obj
def reject(shell: Shell, fact: int) -> None:
    """Remove a wrong fact for good. Its messages stay."""
    shell.space.facts.editing.reject(shell.space.facts.get(fact))


@click.command(cls=Command)
@click.pass_obj
def entities(shell: Shell) -> None:
    """List the people, places and things that are known."""
    _show_entities(shell, shell.space.facts.entities())


@click.command(cls=Command)
@click.argument("entity")
@click.argument("name")
@click.pass_obj
def rename(shell: Shell, entity: str, name: str) -> None:
    """Show an entity under another name. ENTITY is a name, or an id such as '#12'."""
    shell.space.facts.editing.rename(shell.space.facts.entity(entity), name)


@click.command(cls=Command)
@click.argument("entity")
@click.argument("other")
@click.pass_obj
def merge(shell: Shell, entity: str, other: str) -> None:
    """Say that OTHER is the same as ENTITY. Each is a name, or an id such as '#12'."""
    facts = shell.space.facts
    facts.editing.merge(facts.entity(entity), facts.entity(other))


@click.command(cls=Command)
@click.argument("entity")
@click.argument("fact_ids", metavar="FACT...", type=ID, nargs=-1, required=True)
@click.option("--name", metavar="NAME", help="What to call the other one.")
@click.pass_obj
def split(shell: Shell, entity: str, fact_ids: tuple[int, ...], name: str | None) -> None:
    """Say that some facts of ENTITY are about someone else."""
    facts = shell.space.facts
    _show_entities(shell, [facts.editing.split(facts.entity(entity), list(map(facts.get, fact_ids)), name)])


@click.command(cls=Command)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--format", type=click.Choice(["json", "graphml"]), help="By default, as the file's ending says.")
@with_force
@click.pass_obj
def export(shell: Shell, file: Path, format: str | None, force: bool) -> None:
    """Write all entities and facts to FILE."""
    count = shell.space.fact_export.write(target(file, force), format)
    shell.show({"facts": count}, f"Facts written: {count}")


@click.command(cls=Command)
@click.pass_obj
def pause(shell: Shell) -> None:
    """Learn no facts from what is said until `resume`."""
    shell.space.facts.learning.pause()
    shell.show({"paused": True}, "Learning is paused.")


@click.command(cls=Command)
@click.pass_obj
def resume(shell: Shell) -> None:
    """Learn facts again."""
    shell.space.facts.learning.resume()
    shell.show({"paused": False}, "Learning is on.")


@click.command(cls=Command)
@click.pass_obj
def rebuild(shell: Shell) -> None:
    """Read all messages again with the present model. Your own changes stay."""
    count = shell.space.backlog.read_again()
    shell.app.upkeep.finish(shell.progress)
    shell.show({"messages": count}, f"Messages read again: {count}")


COMMANDS = [list_, search, add, edit, end, pin, reject, entities, rename, merge, split, export, pause, resume, rebuild]
