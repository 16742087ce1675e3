"""Set up if need be, then open the window. Given arguments, run `deskmate ARGS` instead."""

import sys

import environment
import project
import shell
import system


def main() -> None:
    environment.prepare(dev=False)
    if len(sys.argv) > 1:
        shell.hand_over(project.program("deskmate"), *sys.argv[1:])
    system.offer_qt()
    system.offer_font()
    shell.hand_over(project.program("deskmate-desktop"))


if __name__ == "__main__":
    shell.start(main)
