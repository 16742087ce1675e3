"""What a run tells as it goes."""

from dataclasses import dataclass

from deskmate.extraction import Row


@dataclass(frozen=True)
class Resumed:
    """An earlier run was cut short, and this many of its outputs are used again."""

    outputs: int


@dataclass(frozen=True)
class Working:
    """Comes before a step's first item and after each. Reading the files is step 0."""

    step: str
    number: int
    steps: int
    done: int
    total: int


@dataclass(frozen=True)
class Trouble:
    """Part of the result is missing or cut short. The run goes on."""

    source: str  # a file, or empty
    message: str


@dataclass(frozen=True)
class Result:
    """The last event. A workflow that ends in an extraction gives a table, and any other a text."""

    rows: tuple[Row, ...]  # of a text, one for each file that has a part of its own
    text: str | None  # None for a table
    troubles: tuple[Trouble, ...]


RunEvent = Resumed | Working | Trouble | Result
