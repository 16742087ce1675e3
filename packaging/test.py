"""Set up if need be, with the development tools, then run `pytest ARGS` from the top of the checkout."""

import os
import sys

import environment
import project
import shell
import system


def main() -> None:
    environment.prepare(dev=True)
    system.provide_qt()  # pytest-qt loads Qt whichever tests are chosen.
    system.offer_font()
    os.chdir(shell.ROOT)
    shell.hand_over(project.program("python"), "-m", "pytest", *sys.argv[1:])


if __name__ == "__main__":
    shell.start(main)
