"""Runs the benchmarks one after another: all of them, which takes two hours, or those that are named.

    python -m tests.benchmarks [NAME…]

Keep the computer otherwise idle, and on a server start it under `xvfb-run -a`. `waiting` needs langchain-classic, and
`speed` a llama-server. `recall`, `haystack`, `first_word` and `indexing` read public sets, and so are run by hand.
"""

import argparse
import subprocess
import sys

import platformdirs

LIBRARIES = platformdirs.user_cache_path("deskmate", appauthor=False) / "made-up-libraries"
RUNS = {
    "waiting": ["waiting", "--plot", "docs/images/waiting.svg"],
    "scale": ["scale", LIBRARIES],
    "million": ["scale", LIBRARIES, "--passages", "1000000"],
    **{name: [name] for name in ("speed", "startup", "ageing", "window", "limits")},
    "quick": ["quick"],
    "kills": ["kills", "--count", "200"],
    **{name: [name] for name in ("summary", "extraction", "routing", "tools", "everyday", "mail", "mail_size")},
    "speech": ["speech"],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=list(RUNS), metavar="NAME", help=", ".join(RUNS))
    names = parser.parse_args().names
    if unknown := [name for name in names if name not in RUNS]:
        parser.error(f"there is no benchmark called {unknown[0]}")
    failed = []
    for name in names:
        module, *arguments = RUNS[name]
        print(f"\n== {name}", flush=True)
        if subprocess.call([sys.executable, "-m", f"tests.benchmarks.{module}", *arguments]):
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
