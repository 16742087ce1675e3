"""A remote model calls tools by its server's own function calls, and goes on in one growing conversation."""

import re
import threading
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace

from deskmate.assistant.agent.toolbox import Result
from deskmate.assistant.events import Event, Text, Thinking
from deskmate.assistant.preparing import Prepared
from deskmate.assistant.prompt import MIN_REPLY_TOKENS
from deskmate.assistant.tools.tool import Tool
from deskmate.assistant.writing import Written, write
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate_models import Call, ChatModel, Function, Piece, Request, Thought, Turn, Usage

NAME_LENGTH = 60  # servers take 64 characters, and only some kinds
_NUMBERED = re.compile(r"^\W*\d+[.)、]\s*(\S.*)", re.MULTILINE)


def first_request(model: ChatModel, request: Request, tools: Sequence[Tool], strategy: str) -> Request:
    """The one with which a reply begins."""
    if not tools:
        return request
    asked = {"plan": _words()["plan"], "self-ask": _words()["sub_question"]}.get(strategy, "")
    return _equipped(model, request, tools, _with_words(list(request.turns), asked), may_call=not asked)


def _equipped(model: ChatModel, request: Request, tools: Iterable[Tool], turns: list[Turn], may_call: bool) -> Request:
    named = _by_function_name(tools).items()
    functions = tuple(Function(name, tool.description, dict(tool.parameters)) for name, tool in named)
    request = replace(request, turns=tuple(turns), functions=functions, may_call=may_call)
    if (room := model.context_size - model.render(request).tokens) < MIN_REPLY_TOKENS:
        raise DeskmateError(f"The tools and their results leave {model.name} no room to reply. Offer fewer tools.")
    return replace(request, max_tokens=min(request.max_tokens, room))


class NativeCaller:
    def __init__(
        self,
        model: ChatModel,
        prepared: Prepared,
        tools: Sequence[Tool],
        written: Written,
        stop: threading.Event | None,
    ) -> None:
        self.prepared = prepared
        self._model = model
        self._tools = tools
        self._names = {name: tool.name for name, tool in _by_function_name(self._tools).items()}
        self._written = written
        self._stop = stop
        self._words = _words()
        self._turns = list(prepared.request.turns if prepared.request else ())
        self._said = ""  # beside the calls that are under way
        self._task = ""

    def plan(self) -> list[str]:
        return _NUMBERED.findall(self._ask(self._words["plan"]))

    def sub_question(self, asked: Sequence[str]) -> str:
        line = self._ask(self._words["sub_question"]).strip().partition("\n")[0].strip()
        return line if line.endswith(("?", "？")) else ""

    def choose(self, task: str) -> Generator[Event, None, list[Call]]:
        if not task:
            self._turns, self._task = _with_words(self._turns, self._closing()), ""
            return (yield from self._speak(self._request()))
        if task == self._task:
            return []  # A task gets one request.
        self._task = task
        self._turns = _with_words(self._turns, self._words["task"].format(task=task))
        pieces = list(self._respond(self._request()))
        self._said = "".join(piece for piece in pieces if isinstance(piece, str))
        if not (calls := [piece for piece in pieces if isinstance(piece, Call)]):
            self._turns.append(Turn("assistant", self._said or "…"))
        return calls

    def observe(self, call: Call, result: Result) -> None:
        sent = (replace(call, name=next((n for n, own in self._names.items() if own == call.name), call.name)),)
        self._turns += [Turn("assistant", self._said, sent), Turn("tool", result.step.observation, sent)]
        self._said = ""
        receipt = self.prepared.receipt
        given, held_back = receipt.given + result.blocks, receipt.held_back + result.held_back
        self.prepared = replace(self.prepared, receipt=replace(receipt, given=given, held_back=held_back))

    def answer(self) -> Generator[Event, None, None]:
        if self.prepared.request is None:
            yield from write(self._model, self.prepared, self._written, self._stop)
        elif not self._written.finished:
            yield from self._speak(self._request(self._closing(), may_call=False))
            self._written.finished = True

    def _closing(self) -> str:
        """Words that lead back to the message, once a task has led away from it."""
        return self._words["answer"] if self._task else ""

    def _speak(self, request: Request) -> Generator[Event, None, list[Call]]:
        """What the model says here is part of the reply, and the whole of it if no call comes."""
        written, calls, self._said = self._written, [], ""
        with closing(self._respond(request)) as pieces:
            for piece in pieces:
                if isinstance(piece, Call):
                    calls.append(piece)
                elif isinstance(piece, Thought):
                    yield Thinking(piece.text)
                elif isinstance(piece, str):
                    text = f"\n\n{piece}" if written.text and not self._said else piece
                    self._said += piece
                    written.text += text
                    yield Text(text)
        written.finished = not calls
        return calls

    def _ask(self, words: str) -> str:
        return "".join(p for p in self._respond(self._request(words, may_call=False)) if isinstance(p, str))

    def _request(self, words: str = "", may_call: bool = True) -> Request:
        assert self.prepared.request
        return _equipped(self._model, self.prepared.request, self._tools, _with_words(self._turns, words), may_call)

    def _respond(self, request: Request) -> Generator[Piece, None, None]:
        """Every request passes here, so that the receipt has the last prompt and the tokens of all."""
        model, written = self._model, self._written
        prompt = model.render(request)
        self.prepared = replace(self.prepared, receipt=replace(self.prepared.receipt, prompt=prompt.text))
        usage, said = None, []
        try:
            with closing(model.respond(request, self._stop)) as pieces:
                for piece in pieces:
                    match piece:
                        case Usage():
                            usage = piece
                        case Call(name, arguments):
                            said.append(f"{name} {arguments}")
                            piece = replace(piece, name=self._names.get(name, name))
                        case Thought(text):
                            said.append(text)
                            written.reasoning += text
                        case _:
                            said.append(piece)
                    yield piece
        finally:
            written.guessed |= usage is None
            usage = usage or Usage(prompt.tokens, model.count(["".join(said)])[0])
            sums = written.usage or Usage(0, 0)
            written.usage = Usage(sums.prompt_tokens + usage.prompt_tokens, sums.reply_tokens + usage.reply_tokens)


def _words() -> dict[str, str]:
    return dict(packaged("assistant/agent/prompts.toml")["native"])


def _with_words(turns: list[Turn], words: str) -> list[Turn]:
    """Some chat templates refuse two turns in a row from the user."""
    if not words:
        return turns
    if turns[-1].role == "user":
        return [*turns[:-1], Turn("user", f"{turns[-1].content}\n\n{words}")]
    return [*turns, Turn("user", words)]


def _by_function_name(tools: Iterable[Tool]) -> dict[str, Tool]:
    named: dict[str, Tool] = {}
    for number, tool in enumerate(tools):
        name = re.sub(r"[^a-zA-Z0-9_-]", "_", tool.name)[:NAME_LENGTH]
        named[f"{name}_{number}" if name in named else name] = tool
    return named
