from pathlib import Path

import click

from deskmate.cli.shell import Command, Shell, target, with_force


@click.command(cls=Command)
@click.argument("conversation")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE.svg", help="Draw the plot here.")
@with_force
@click.pass_obj
def growth(shell: Shell, conversation: str, plot: Path | None, force: bool) -> None:
    """Show what a conversation's prompts would cost under each memory preset.

    Replays its first 100 turns without writing replies. The summary is made of your own sentences, and recall matches
    words within this conversation, so presets that use them are estimates.
    """
    from deskmate.chat.chart import growth_chart
    from deskmate.files import replacing

    if plot and plot.suffix.lower() != ".svg":
        raise click.BadParameter("the name must end in .svg.", param_hint="--plot")
    if plot and not plot.parent.is_dir():
        raise click.BadParameter(f"there is no folder {plot.parent}.", param_hint="--plot")
    plot = plot and target(plot, force)
    found = shell.space.growth(shell.space.history.get(conversation))
    if not shell.json:
        shell.show({}, f"{'Prompt tokens':16}{'last':>8}{'largest':>9}{'in all':>10}")
    for preset, tokens in found.items():
        shell.show({"preset": preset, "tokens": tokens}, f"{preset:16}{tokens[-1]:8,}{max(tokens):9,}{sum(tokens):10,}")
    if plot:
        with replacing(plot) as file:
            file.write(growth_chart(found).encode())
        shell.notice(f"Wrote {plot}.")
    elif not shell.json:
        shell.notice("Add --plot FILE.svg to draw every turn.")
