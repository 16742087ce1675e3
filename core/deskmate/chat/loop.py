"""The one loop of a reply: the model speaks or calls tools, in one growing conversation. A plain reply is one round."""

import re
import time
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace

from deskmate.chat.events import Calling, Event, Notice, Observed, Planned
from deskmate.chat.layout import MIN_REPLY_TOKENS
from deskmate.chat.plan import Plan
from deskmate.chat.prompt import Prepared
from deskmate.chat.stream import ReplyStream
from deskmate.chat.toolbox import Result, Toolbox
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.text import fold
from deskmate_models import Call, ChatModel, Request, Turn

MAX_STEPS = 6
MAX_SECONDS = 180.0  # from the first call until the last one begins
REPEATED = "The model repeated a call, so it answers with what it has."
OUT_OF_STEPS = f"The limit of {MAX_STEPS} steps is reached, so the model answers with what it has."
OUT_OF_TIME = "The time for tools has run out, so the model answers with what it has."
_NUMBERED = re.compile(r"^\W*\d+[.)、]\s*(\S.*)", re.MULTILINE)


class Agent:
    def __init__(self, stream: ReplyStream, prepared: Prepared, plan: Plan, toolbox: Toolbox) -> None:
        self.receipt = prepared.receipt  # as far as the reply has come
        self._stream = stream
        self._prepared = prepared
        self._plan = plan
        self._toolbox = toolbox
        self._turns = prepared.request.turns
        self._made: list[Call] = []
        self._began: float | None = None
        self._closing = ""  # words that lead back to the message, once a task has led away from it

    def run(self) -> Generator[Event, None, None]:
        if prefill := self._prepared.request.prefill:
            yield self._stream.show(prefill)
        if limit := (yield from self._rounds()):
            yield Notice(limit)
            yield from self._stream.speak(self._request(self._closing, may_call=False))

    def _rounds(self) -> Generator[Event, None, str]:
        """Returns the limit that ended them before the answer, if one did."""
        for task in self._tasks():
            if isinstance(task, Planned):
                yield task
                continue
            self._turns, self._closing = _with_words(self._turns, _words("task").format(task=task)), _words("answer")
            if limit := (yield from self._use(self._stream.ask(self._request()), task)):
                return limit
        self._turns, self._closing = _with_words(self._turns, self._closing), ""
        while (turn := (yield from self._stream.speak(self._request()))).calls:
            if limit := (yield from self._use(turn, "")):
                return limit
        return ""

    def _tasks(self) -> Iterator[Planned | str]:
        """What a strategy has the model do first. Whatever is left is then done step by step."""
        strategy = self._plan.strategy if self._plan.tools else "steps"
        tasks: list[str] = []
        if strategy == "plan" and (tasks := _NUMBERED.findall(self._ask("plan"))[:MAX_STEPS]):
            yield Planned(tuple(tasks))
            yield from tasks
        while strategy == "self-ask" and len(tasks) < MAX_STEPS:
            question = self._ask("self-ask").strip().partition("\n")[0].strip()
            if not question.endswith(("?", "？")) or fold(question) in map(fold, tasks):
                break
            tasks.append(question)
            yield Planned((question,))
            yield question

    def _use(self, turn: Turn, task: str) -> Generator[Event, None, str]:
        """Runs a turn's calls. Returns the limit that was reached, if one was."""
        results: list[Turn] = []
        limit = ""
        for call in turn.calls:
            if limit := self._limit(call):
                break
            own, found = self._toolbox.own(call), None
            if not self._made and (look_up := self._toolbox.groundwork(own, self._read(), self._prepared.question)):
                found = yield from self._step(look_up, task)
            if found and found.blocks:  # It stands in for the call, which the model can now make with true numbers.
                call = replace(call, name=found.step.tool, arguments=found.step.arguments)
            else:
                found = yield from self._step(own, task)
            self._made.append(replace(call, id=""))
            results.append(Turn("tool", found.step.observation, (call,), failed=found.step.outcome == "failed"))
        if results or not limit:  # A server refuses a call without its result.
            calls = tuple(result.calls[0] for result in results)
            self._turns += (Turn("assistant", turn.content or "…" * (not calls), calls), *results)
        return limit or (OUT_OF_TIME if self._is_late() else "")

    def _step(self, call: Call, task: str) -> Generator[Event, None, Result]:
        """One use of a tool. A look-up that finds nothing goes on to the other places."""
        for tried in (call, *self._toolbox.elsewhere(call)):
            yield Calling(tried)
            result, receipt = self._toolbox.use(tried, task, self._read()), self.receipt
            self.receipt = replace(
                receipt,
                steps=(*receipt.steps, result.step),
                given=receipt.given + result.blocks,
                held_back=receipt.held_back + result.held_back,
            )
            yield Observed(result.step)
            if result.blocks or result.step.outcome != "done":
                break
        return result

    def _read(self) -> str:
        return "\n".join(turn.content for turn in self._turns)

    def _limit(self, call: Call) -> str:
        if replace(call, id="") in self._made:
            return REPEATED
        return OUT_OF_STEPS if len(self._made) == MAX_STEPS else OUT_OF_TIME if self._is_late() else ""

    def _is_late(self) -> bool:
        now = time.monotonic() - self._toolbox.waited
        self._began = self._began or now  # A slow computer may need minutes to read the first prompt.
        return now - self._began >= MAX_SECONDS

    def _ask(self, strategy: str) -> str:
        return self._stream.ask(self._request(_words(strategy), may_call=False)).content

    def _request(self, words: str = "", may_call: bool = True) -> Request:
        return _going_on(self._stream.model, self._prepared.request, _with_words(self._turns, words), may_call)


def _going_on(model: ChatModel, first: Request, turns: tuple[Turn, ...], may_call: bool) -> Request:
    """The prepared request with more turns, which take from the room for the reply."""
    if (request := replace(first, turns=turns, may_call=may_call)) == first:
        return first
    if (room := model.context_size - model.render(request).tokens) < MIN_REPLY_TOKENS:
        raise DeskmateError(f"The tools and their results leave {model.name} no room to reply. Offer fewer tools.")
    return replace(request, max_tokens=min(request.max_tokens, room))


def _words(name: str) -> str:
    return str(packaged("chat/loop.toml")[name])


def _with_words(turns: Sequence[Turn], words: str) -> tuple[Turn, ...]:
    """Some chat templates refuse two turns in a row from the user."""
    if words and turns[-1].role == "user":
        return *turns[:-1], Turn("user", f"{turns[-1].content}\n\n{words}")
    return (*turns, Turn("user", words)) if words else tuple(turns)
