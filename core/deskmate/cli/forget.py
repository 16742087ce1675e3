from typing import TYPE_CHECKING

import click

from deskmate.cli.facts import ID
from deskmate.cli.shell import Command, Shell

if TYPE_CHECKING:
    from deskmate.privacy.loss import Loss

SHOWN = 20  # of each kind


@click.command(cls=Command)
@click.argument("text", required=False)
@click.option("--fact", type=ID, metavar="ID", help="A fact, with the messages that state it.")
@click.option("--entity", metavar="NAME", help="A person, place or thing, with the messages about it.")
@click.option("--message", type=ID, metavar="NUMBER", help="One message.")
@click.option("--conversation", metavar="NAME", help="A whole conversation.")
@click.option("--preview", is_flag=True, help="Only show what would go.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.pass_obj
def forget(
    shell: Shell,
    text: str | None,
    fact: int | None,
    entity: str | None,
    message: int | None,
    conversation: str | None,
    preview: bool,
    yes: bool,
) -> None:
    """Erase the messages that hold TEXT, and all that was made from them. This cannot be undone."""
    if sum(choice is not None for choice in (text, fact, entity, message, conversation)) != 1:
        raise click.UsageError("Give TEXT, or one of --fact, --entity, --message and --conversation.")
    space = shell.space
    if fact is not None:
        loss = space.forgetting.of_fact(space.facts.get(fact))
    elif entity is not None:
        loss = space.forgetting.of_entity(space.facts.entity(entity))
    elif message is not None:
        loss = space.forgetting.of_messages([space.conversations.message(message)], echoes=True)
    elif conversation is not None:
        loss = space.forgetting.of_conversation(space.conversations.get(conversation), echoes=True)
    else:
        loss = space.forgetting.of_text(text or "")
    shell.notice("\n".join(_lines(loss)))
    if not preview:
        shell.confirm("Forget this?", yes or (loss.empty and not loss.runs))
        space.forgetting.erase(loss)  # even if empty: the database's log may hold what was deleted earlier
    row = {"erased": not preview, "messages": len(loss.messages), "facts": len(loss.facts), **_redone(loss)}
    row["runs"] = loss.runs
    outside = {"exports": [str(copy.path) for copy in loss.copies], "documents": loss.documents}
    outside["backups"] = [str(backup.path) for backup in loss.backups]
    shell.show(row | outside, "" if preview or loss.empty else "Forgotten.")


def _redone(loss: "Loss") -> dict[str, int]:
    kinds = {"summaries": "summary", "titles": "title", "receipts": "receipt", "document_summaries": "document summary"}
    return {name: len(loss.ids(kind)) for name, kind in kinds.items()}


def _lines(loss: "Loss") -> list[str]:
    from deskmate.text import shorten

    going = {
        "Conversations": [conversation.title or conversation.name for conversation in loss.conversations],
        "Messages": [f"{m.time:%Y-%m-%d} {m.speaker or m.role}: {m.content}" for m in loss.messages],
        "Facts": [fact.text for fact in loss.facts],
        "Entities": [entity.name for entity in loss.entities],
    }
    lines = ["Nothing in memory holds this."] if loss.empty else []
    for kind, items in going.items():
        if items:
            lines += [f"{kind} that go: {len(items)}", *(f"  {shorten(item, 100)}" for item in items[:SHOWN])]
    lines += [f"{kind.title()} that are cleared of it: {count}" for kind, count in _redone(loss).items() if count]
    if loss.runs:
        lines.append(f"Unfinished workflow runs that are dropped, and must start again: {loss.runs}")
    if loss.spared:
        lines.append(
            f"Messages that stay, as the word is no name there (`memory forget WORD` erases them): {len(loss.spared)}"
        )
        lines += [f"  {shorten(message.content, 100)}" for message in loss.spared[:SHOWN]]
    lines += [f"The export {copy.path} of {copy.time:%Y-%m-%d} still holds it." for copy in loss.copies]
    if loss.backups:
        lines.append(
            f"These backups cannot be rewritten, and {'may ' if loss.texts else ''}still hold it. "
            "`deskmate backups delete` removes them."
        )
        lines += [f"  {backup.path}" for backup in loss.backups]
    return lines + [
        f"The document {source} still holds it. `deskmate remove` takes it out." for source in loss.documents
    ]
