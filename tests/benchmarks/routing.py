"""How often the router picks the labelled assistant.

    python -m tests.benchmarks.routing [--model EMBEDDER] [--show] [SET...]

A language model wrote and labelled the messages. The sets with "held" in their name were not used for tuning. Those
with "own" add three assistants of a user's, which have a description and nothing else.
"""

import argparse
import json
import tempfile
import tomllib
from pathlib import Path

from deskmate.app import App

DATA = Path(__file__).with_name("routing_data")


def measure(app, name, show):
    data = tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))
    own = data.get("descriptions", {})
    for assistant, description in own.items():
        app.assistants.save(assistant, f"description = {json.dumps(description)}")
    cases = [(label, text) for label, texts in data["messages"].items() for text in texts]
    routed = [(label, app.assistants.route(text).assistant.name, text) for label, text in cases]
    wrong = [row for row in routed if row[0] != row[1]]
    fell_back = sum(chosen == "general" for _, chosen, _ in wrong)
    print(f"{name}: {len(cases) - len(wrong)} of {len(cases)} right; {fell_back} of the rest fell back to the default")
    for label, chosen, text in wrong if show else ():
        print(f"  {chosen} for {label}: {text}")
    for assistant in own:
        app.assistants.remove(assistant)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("sets", nargs="*", default=sorted(path.stem for path in DATA.glob("*.toml")))
    parser.add_argument("--model", default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    parser.add_argument("--show", action="store_true", help="print the messages that went wrong")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, App(home) as app:
        app.use_model("embedding", options.model)
        for name in options.sets:
            measure(app, name, options.show)


if __name__ == "__main__":
    main()
