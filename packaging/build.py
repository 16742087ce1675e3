"""Build this system's installers in dist/, from the last commit. See docs/release.md."""

from __future__ import annotations

import argparse
import os
import sys

import project
import shell
from installer import freeze, linux, macos, windows
from installer.release import Release

MAINTAINER = "The Deskmate developers <deskmate@example.invalid>"  # Debian wants an address; this one is reserved
FORMATS = {
    "linux": {"deb": linux.deb, "archive": linux.archive},
    "darwin": {"dmg": macos.dmg},
    "win32": {"setup": windows.setup},
}


def main() -> None:
    formats = FORMATS[sys.platform]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=[*formats, "folder"], help="make one format, or just the frozen folder")
    options = parser.parse_args()

    about = project.metadata()
    release = Release(about["version"], about["description"], os.environ.get("DESKMATE_MAINTAINER") or MAINTAINER)
    folder = freeze.freeze()
    shell.say(f"Froze Deskmate in {folder}")
    for kind, pack in formats.items():
        if options.only in (None, kind):
            shell.say(f"Packing the {kind}.")
            path = pack(folder, release)
            shell.say(f"Wrote {path}, {path.stat().st_size / 1e6:,.0f} MB")


if __name__ == "__main__":
    shell.start(main)
