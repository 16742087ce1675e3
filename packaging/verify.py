"""Install the Debian package in a clean root and use it with no network. Run it as root, with .venv's Python."""

from __future__ import annotations

import argparse
import os
import shutil
import sys
import time
from pathlib import Path

import shell
from installer.release import DIST
from installer.trial import hardware, steps
from installer.trial.root import Root
from shell import SetupError

TOOLS = ("debootstrap", "unshare", "Xvfb", "xdotool")
INSIDE = "DESKMATE_OWN_MOUNTS"


def main() -> None:
    known = {step.__name__: step for step in steps.ALL}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deb", type=Path)
    parser.add_argument("pack", type=Path, help="from `deskmate models pack`")
    parser.add_argument("--weights", type=Path, help="a chat model's safetensors folder, to try the converter")
    parser.add_argument("--previous", nargs=2, type=Path, metavar=("DEB", "PACK"), help="the last release's")
    parser.add_argument("--vulkan", type=Path, metavar="FOLDER", help="run the chat model on the lavapipe in it")
    parser.add_argument("--only", nargs="+", choices=known, help="go on in the root that the last run left")
    options = parser.parse_args()
    stick = {"deskmate.deb": options.deb, "models.pack": options.pack, "weights": options.weights}
    stick |= dict(zip(("previous.deb", "previous.pack"), options.previous or (), strict=False))
    absent = [str(path) for path in stick.values() if path and not path.exists()]
    if absent := absent + [tool for tool in TOOLS if not shutil.which(tool)]:
        raise SetupError(f"Missing: {', '.join(absent)}")
    if os.geteuid() != 0:
        raise SetupError("Making a Debian root takes root's rights.")
    if INSIDE not in os.environ:
        # Our mounts then end with this process, however it ends.
        os.environ[INSIDE] = "1"
        os.execvp("unshare", ["unshare", "--mount", sys.executable, *sys.argv])

    chosen = options.only or list(known)
    given = {name: path for name, path in stick.items() if path}
    variables = hardware.through_lavapipe(options.vulkan.resolve()) if options.vulkan else []
    root = Root(fresh="install" in chosen, stick=given, variables=variables)
    if options.vulkan:  # Its files name their own place.
        root.bind(options.vulkan, str(options.vulkan.resolve()), "ro")
    for name in chosen:
        start = time.monotonic()
        print(f"{name}: {known[name](root)} ({time.monotonic() - start:.0f} s)", flush=True)
    print(f"Passed {len(chosen)} of {len(known)} steps. Screenshots are in {DIST}")


if __name__ == "__main__":
    shell.start(main)
