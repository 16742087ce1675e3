"""Deskmate's window. It shows what the core holds and passes on what the user does; the rules live in the core."""

import sys

from deskmate_desktop.shell import refusal, system_libraries

__all__ = ["main"]


def main() -> int:
    """Qt is imported only once its libraries are known to be there."""
    if lacking := system_libraries.missing_here(sys.argv[1:]):
        refusal.tell(system_libraries.complaint(lacking))
        return 1
    from deskmate_desktop.shell import launch

    return launch.main()
