"""Where the graph's entities stand. No Qt, so that it can run on any thread.

The places lie as the seeds of a sunflower do: evenly, and with no three in a line, so no link hides another.
Each entity takes the free place nearest to the one through which it was reached, which keeps families together.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

MOST = 800  # entities in one drawing, the nearest first
NEARBY = 40  # a neighbourhood takes in a second step while it stays this small
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
SPACING, WIDENING = 58, 1.7  # labels are wider than they are tall
CLEARING = 2  # places left empty around the middle, for the words on its links
ROOM = 1.25  # places for each entity


@dataclass(frozen=True)
class Link:
    source: int
    target: int
    words: str


@dataclass(frozen=True)
class Drawing:
    places: dict[int, complex] = field(default_factory=dict)  # the middle one first
    links: Sequence[Link] = ()
    neighbours: dict[int, set[int]] = field(default_factory=dict)  # in the whole graph


def lay_out(ids: Collection[int], links: Sequence[Link], middle: int, *, whole: bool) -> Drawing:
    """Around `middle`: its neighbourhood or, with `whole`, all entities."""
    neighbours: dict[int, set[int]] = {one: set() for one in ids}
    links = [link for link in links if link.source in neighbours and link.target in neighbours]
    for link in links:
        neighbours[link.source].add(link.target)
        neighbours[link.target].add(link.source)
    parents: dict[int, int | None] = {}
    for root in [middle, *sorted(ids, key=lambda one: (-len(neighbours[one]), one))] if whole else [middle]:
        for step, ring in enumerate(_rings(root, neighbours, parents)):
            if not whole and step > 1 and (step > 2 or len(parents) + len(ring) > NEARBY):
                break
            parents.update(list(ring.items())[: MOST - len(parents)])
    places = _place(parents)
    return Drawing(places, [link for link in links if link.source in places and link.target in places], neighbours)


def _rings(root: int, neighbours: dict[int, set[int]], seen: Collection[int]) -> Iterator[dict[int, int | None]]:
    """The entities at each distance from the root, and through whom they are reached. The caller extends `seen`."""
    ring: dict[int, int | None] = {} if root in seen else {root: None}
    while ring and len(seen) < MOST:
        yield ring
        ring = {other: one for one in ring for other in sorted(neighbours[one]) if other not in seen}


def _place(parents: dict[int, int | None]) -> dict[int, complex]:
    children: dict[int | None, list[int]] = defaultdict(list)
    for one, parent in parents.items():
        children[parent].append(one)
    numbers = range(1, round(len(parents) * ROOM) + 1)
    free = [0j, *(cmath.rect(SPACING * math.sqrt(n + CLEARING), n * GOLDEN_ANGLE) for n in numbers)]
    places: dict[int, complex] = {}
    waiting = children[None][::-1]
    while waiting:
        one = waiting.pop()
        parent = parents[one]
        near = 0j if parent is None else places[parent]
        distances = [abs(place - near) for place in free]
        places[one] = free.pop(distances.index(min(distances)))
        # Those with no others behind them go first, so that the rest have free places beside them.
        waiting += sorted(children[one], key=lambda child: len(children[child]))[::-1]
    return {one: complex(place.real * WIDENING, place.imag) for one, place in places.items()}
