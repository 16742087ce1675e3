"""Write constraints.txt: the version that .venv holds of each package that the project needs."""

from __future__ import annotations

import sys
from importlib import metadata
from pathlib import Path

import project
import shell
from shell import SetupError

HEADER = "# Written by `python3 packaging/lock.py`. See docs/setup.md.\n"


def installed_versions(requirements: list[str]) -> dict[str, str]:
    """Follow the requirements through the installed packages, so that stray installs stay out of the lock."""
    from packaging.requirements import Requirement  # The PyPI package, which pytest brings into .venv.

    versions: dict[str, str] = {}
    followed: set[tuple[str, str]] = set()
    pending = [(line, "") for line in requirements]
    while pending:
        line, parent_extra = pending.pop()
        requirement = Requirement(line)
        if requirement.marker and not requirement.marker.evaluate({"extra": parent_extra}):
            continue
        name = project.name_of(requirement.name)
        try:
            package = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise SetupError(f"{name} is not installed. Run `python3 packaging/test.py` first.") from None
        if not requirement.specifier.contains(package.version, prereleases=True):
            raise SetupError(f"{requirement} is needed, but .venv holds {package.version}.")
        versions[name] = package.version.partition("+")[0]  # A label such as +cpu exists on some indexes only.
        for extra in ("", *requirement.extras):
            if (name, extra) not in followed:
                followed.add((name, extra))
                pending += [(child, extra) for child in package.requires or []]
    return versions


def main() -> None:
    # No set-up here: it would put back the versions that are being replaced.
    if not project.program("pytest").exists():
        raise SetupError("The development tools are not installed. Run `python3 packaging/test.py` first.")
    if Path(sys.prefix).resolve() != project.VENV.resolve():
        shell.hand_over(project.program("python"), __file__)
    versions = installed_versions(project.requirements(dev=True))
    lines = "".join(f"{name}=={version}\n" for name, version in sorted(versions.items()))
    project.CONSTRAINTS.write_text(HEADER + lines, encoding="utf-8", newline="\n")
    shell.say(f"Pinned {len(versions)} packages in {project.CONSTRAINTS}")


if __name__ == "__main__":
    shell.start(main)
