"""Quick commands stay quick as long as they import nothing slow. tests/benchmarks/startup.py times them."""

import time
from concurrent.futures import ThreadPoolExecutor

from deskmate.cli.transfer import export
from deskmate.conversations.formats.registry import WRITERS
from deskmate.lazy import build_all, part
from tests.helpers import libraries_after

RUN = "from deskmate.cli import main\ntry: main()\nexcept SystemExit as end: assert not end.code"


def test_the_help_needs_only_click():
    assert libraries_after(RUN, "--help") == {"click"}


def test_listing_facts_needs_no_slow_library(space):
    space.facts.editing.add("user", "lives in", "Leeds")
    assert libraries_after(RUN, "memory", "list") == {"click", "filelock", "platformdirs"}


def test_a_part_is_built_once_for_all_threads():
    class Whole:
        @part
        def slow(self):
            time.sleep(0.02)
            return object()

    whole = Whole()
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: whole.slow, range(4)))) == 1


def test_every_part_can_be_built(app, space):
    build_all(app)
    build_all(space)
    assert {"workflows", "pages", "_messages"} <= vars(space).keys()


def test_export_offers_every_format():
    (option,) = (option for option in export.params if option.name == "format")
    assert list(option.type.choices) == list(WRITERS)
