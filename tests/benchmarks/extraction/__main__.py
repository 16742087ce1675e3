"""How many extractions are valid, and how many of their fields are right, over ten schemas of ten texts each.

    python -m tests.benchmarks.extraction [--model NAME] [--count N] [--show] [--cache FILE] [SCHEMA...]

A language model wrote and labelled the cases before any tuning. Only the schemas in TUNED were used for tuning.
A field is right if it equals its label, letter case aside. A list of plain values is one field, in any order. In a list
of objects, items are compared by place, and each field of a missing or a surplus item is wrong.
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

from jsonschema import Draft202012Validator

from deskmate.errors import DeskmateError
from deskmate.extraction import extract, load_schema
from deskmate.text import has_chinese
from deskmate_models import Cut
from deskmate_models.install import install
from deskmate_models.local.models import LocalChat

DATA = Path(__file__).parent
TUNED = ("contact", "invoice", "event", "review", "actions")
MISSING = object()


class Recording(LocalChat):
    """Answers from `answers` where it can."""

    def __init__(self, installed, answers):
        super().__init__(installed)
        self.answers = answers

    def respond(self, request, stop=None):
        if (key := f"{self.name} {request!r}") not in self.answers:
            pieces = super().respond(request, stop)
            self.answers[key] = [None if piece == Cut() else piece for piece in pieces if isinstance(piece, str | Cut)]
        yield from (Cut() if piece is None else piece for piece in self.answers[key])


def plain(value):
    if isinstance(value, list):
        return sorted(map(plain, value), key=repr)
    return value.casefold() if isinstance(value, str) else value


def compare(wanted, got, name=""):
    """Each field's name, label and value."""
    if isinstance(wanted, dict) or isinstance(got, dict):
        wanted, got = (side if isinstance(side, dict) else {} for side in (wanted, got))
        for key in wanted | got:
            yield from compare(wanted.get(key, MISSING), got.get(key, MISSING), key)
        return
    lists = [side if isinstance(side, list) else [] for side in (wanted, got)]
    if any(isinstance(item, dict) for side in lists for item in side):
        for pair in zip_longest(*lists, fillvalue=MISSING):
            yield from compare(*pair, name)
    else:
        yield name, wanted, got


def measure(model, name, totals, show, texts):
    schema = load_schema(DATA / f"{name}.schema.json")
    validator = Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)
    half = "tuned" if name in TUNED else "held out"
    for line in (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()[:texts]:
        case, started = json.loads(line), time.perf_counter()
        try:
            data = extract(model, case["text"], schema)
        except DeskmateError as error:
            print(f"  {name}: {error}")
            data = MISSING
        count = Counter(texts=1, seconds=time.perf_counter() - started)
        count["valid"] = data is not MISSING and validator.is_valid(data)
        for field, wanted, got in compare(case["data"], data):
            right = plain(wanted) == plain(got)
            count.update(fields=1, right=int(right), nulls=int(wanted is None), kept=int(wanted is None and right))
            if show and not right:
                print(f"  {case['text'][:50]!r} {field}: {got!r}, not {wanted!r}")
        for group in (name, half, f"{half}, {'Chinese' if has_chinese(case['text']) else 'English'}", "all"):
            totals[group].update(count)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("schemas", nargs="*", default=sorted(path.stem for path in DATA.glob("*.jsonl")))
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM3-3B")
    parser.add_argument("--count", type=int, help="take only the first texts of each schema")
    parser.add_argument("--show", action="store_true", help="print each wrong field")
    parser.add_argument("--cache", type=Path, help="keep the model's answers here; times then mean nothing")
    options = parser.parse_args()
    answers = json.loads(options.cache.read_text()) if options.cache and options.cache.exists() else {}
    totals = defaultdict(Counter)
    with closing(Recording(install("chat", options.model), answers)) as model:
        try:
            for name in options.schemas:
                measure(model, name, totals, options.show, options.count)
        finally:
            if options.cache:
                options.cache.write_text(json.dumps(answers))
    for group, count in sorted(totals.items(), key=lambda pair: (pair[0] not in options.schemas, pair[0])):
        print(
            f"{group}: valid {count['valid']}/{count['texts']}, fields right {count['right']}/{count['fields']} "
            f"({count['right'] / count['fields']:.0%}), null where not stated {count['kept']}/{count['nulls']}, "
            f"{count['seconds'] / count['texts']:.1f} s a text"
        )


if __name__ == "__main__":
    main()
