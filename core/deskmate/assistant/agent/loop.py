"""The one loop. A strategy only says which task comes next, and a caller only how its model is asked."""

import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import Protocol

from deskmate.assistant.agent.toolbox import Result, Toolbox
from deskmate.assistant.events import Calling, Event, Notice, Observed, Planned
from deskmate.assistant.preparing import Prepared
from deskmate.records import Step
from deskmate.text import fold
from deskmate_models import Call

MAX_STEPS = 6
MAX_SECONDS = 180.0  # until the last call begins
REPEATED = "The model repeated a call, so it answers with what it has."
OUT_OF_STEPS = f"The limit of {MAX_STEPS} steps is reached, so the model answers with what it has."
OUT_OF_TIME = "The time for tools has run out, so the model answers with what it has."


class Caller(Protocol):
    prepared: Prepared  # as far as the reply has come

    def plan(self) -> list[str]:
        """The tasks that lead to the answer."""

    def sub_question(self, asked: Sequence[str]) -> str:
        """What must be known next, or nothing."""

    def choose(self, task: str) -> Generator[Event, None, list[Call]]:
        """The next calls for a task, or without one for the message itself. With none, the task is done."""

    def observe(self, call: Call, result: Result) -> None: ...

    def answer(self) -> Generator[Event, None, None]: ...


class Agent:
    def __init__(self, caller: Caller, toolbox: Toolbox, strategy: str) -> None:
        self.steps: list[Step] = []
        self._caller = caller
        self._toolbox = toolbox
        self._strategy = strategy

    @property
    def prepared(self) -> Prepared:
        prepared = self._caller.prepared
        return replace(prepared, receipt=replace(prepared.receipt, steps=tuple(self.steps)))

    def run(self) -> Generator[Event, None, None]:
        if self._caller.prepared.request and (limit := (yield from self._use_tools())):
            yield Notice(limit)
        yield from self._caller.answer()

    def _use_tools(self) -> Generator[Event, None, str]:
        """Returns the limit that ended it, if one did."""
        deadline = time.monotonic() + MAX_SECONDS
        made: list[Call] = []

        def has_time() -> bool:
            return time.monotonic() - self._toolbox.waited < deadline

        for task in self._tasks():
            if isinstance(task, Planned):
                yield task
                continue
            while (in_time := has_time()) and (calls := (yield from self._caller.choose(task))):
                for call in calls:
                    if replace(call, id="") in made:
                        return REPEATED
                    if len(made) == MAX_STEPS:
                        return OUT_OF_STEPS
                    if not has_time():
                        return OUT_OF_TIME
                    made.append(replace(call, id=""))
                    yield Calling(call)
                    result = self._toolbox.use(call, task)
                    self.steps.append(result.step)
                    self._caller.observe(call, result)
                    yield Observed(result.step)
            if not in_time:
                return OUT_OF_TIME
        return ""

    def _tasks(self) -> Iterator[Planned | str]:
        """The last task is empty, and stands for the message itself: whatever is left is done step by step."""
        tasks: list[str] = []
        if self._strategy == "plan" and (tasks := self._caller.plan()[:MAX_STEPS]):
            yield Planned(tuple(tasks))
            yield from tasks
        while self._strategy == "self-ask" and len(tasks) < MAX_STEPS:
            question = self._caller.sub_question(tasks)
            if not question or fold(question) in map(fold, tasks):
                break
            tasks.append(question)
            yield Planned((question,))
            yield question
        yield ""
