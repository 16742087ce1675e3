"""A local model calls tools by answering small questions on a side lane. Its reply then has their results as notes."""

import re
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace

from deskmate.assistant.agent.choosing import NONE, Chooser
from deskmate.assistant.agent.toolbox import PRIORITY, Result, Toolbox
from deskmate.assistant.events import Event, Text
from deskmate.assistant.preparing import Plan, Prepared, prepare
from deskmate.assistant.writing import Written, write
from deskmate.files import packaged
from deskmate.memory.part import Scene
from deskmate.records import Block, Message
from deskmate.shots import shots
from deskmate.store import Store
from deskmate.text import excerpt, is_chinese, shorten
from deskmate_models import Call, ChatModel, Embedder, Request

QUESTION_LENGTH, FOUND_LENGTH = 400, 300  # characters, which keep a side prompt within its lane
FOUND_KEPT = 2
PLAN_TOKENS = 120
OPENING_LENGTH = 200
CLOSE = 5.0  # a tool goes on from what another found only if its score is within this of the best
_LINE = "[^\\n]{3,200}"
_PLAN = f'root ::= "1. " {_LINE} ("\\n2. " {_LINE} ("\\n3. " {_LINE})?)?'
_QUESTION = "root ::= [^\\n?？]{3,200} [?？]"


@dataclass(frozen=True)
class _Found:
    blocks: Sequence[Block]

    def offer(self, scene: Scene) -> Iterable[Block]:
        return self.blocks


class LocalCaller:
    def __init__(
        self,
        model: ChatModel,
        embedder: Callable[[], Embedder],
        store: Store,
        message: Message,
        plan: Plan,
        toolbox: Toolbox,
        written: Written,
        stop: threading.Event | None,
    ) -> None:
        self._prepare: Callable[[Plan], Prepared] = lambda plan: prepare(store, model, message, plan, None, stop)
        self.prepared = self._prepare(replace(plan, parts=()))
        self._model = model
        self._plan = plan
        self._written = written
        self._stop = stop
        self._chooser = Chooser(model, embedder, plan.tools, stop)
        self._words = packaged("assistant/agent/prompts.toml")["local"]
        self._question = _ends(message.content)
        self._tools = toolbox.tools
        self._results: list[Result] = []
        self._open: dict[str, list[str]] = {}  # the parts of each task that are left
        # For the part in hand: the tools that have run, those that could not yet, and whether one has helped.
        self._tried: set[str] = set()
        self._waiting: set[str] = set()
        self._served = False
        self._found: list[str] = []  # the gist of each result, and of the last reply if the message refers to it
        if re.search(self._words["refers_back"], self._question):
            for earlier in store.messages.between(message.conversation_id, before=message.id, last=1):
                toolbox.reading([earlier.ref])
                self._found.append(shorten(earlier.content, FOUND_LENGTH))

    def plan(self) -> list[str]:
        if not self._needs_tools():
            return []
        examples = [
            (message, "\n".join(f"{number}. {task}" for number, task in enumerate(tasks, 1)))
            for message, *tasks in self._words["plans"]
        ]
        lines = self._ask(self._words["plan"], examples, self._question, _PLAN).splitlines()
        return list(dict.fromkeys(task for line in lines if (task := line.partition(". ")[2].strip())))

    def sub_question(self, asked: Sequence[str]) -> str:
        if not self._needs_tools():
            return ""
        examples = [
            (_dialogue(message, rest[:done]), rest[done] if done < len(rest) else NONE)
            for message, *rest in self._words["self_asked"]
            for done in range(0, len(rest) + 1, 2)
        ]
        answers = {result.step.task: _gist(result, result.step.task) for result in self._results}
        so_far = [line for task in asked[-FOUND_KEPT:] for line in (task, answers.get(task) or NONE)]
        grammar = _QUESTION + (f' | "{NONE}"' if asked else "")
        question = self._ask(self._words["self_ask"], examples, _dialogue(self._question, so_far), grammar).strip()
        return "" if question == NONE else question

    def choose(self, task: str) -> Generator[Event, None, list[Call]]:
        yield from ()  # Unlike a remote model, it says nothing to the user while it chooses.
        if task not in self._open:
            self._open[task] = self._parts(task or self._question)
            if not task and self._results:  # What the tasks have done is not done again.
                self._open[task] = [self._question]
                self._tried = {result.step.tool for result in self._results}
                self._waiting = {name for name in self._tools if not self._chooser.fits(name, self._question, "")}
                self._served = any(result.blocks for result in self._results)
        parts = self._open[task]
        while parts and not any(result.step.outcome == "refused" for result in self._results):
            if call := self._next(parts[0]):
                return [call]
            parts.pop(0)
            self._tried, self._waiting, self._served = set(), set(), False
        return []

    def observe(self, call: Call, result: Result) -> None:
        self._results.append(result)
        self._tried.add(call.name)
        if result.blocks:
            self._served = True
            self._found.append(_gist(result, result.step.task or self._question))

    def answer(self) -> Generator[Event, None, None]:
        blocks = [block for result in self._results for block in result.blocks]
        for step in (result.step for result in self._results if result.step.outcome != "done"):
            text = self._words["failed"].format(tool=step.tool, cause=step.observation)
            blocks.append(Block("result", text, step.sources, PRIORITY))
        self.prepared = self._prepare(replace(self._plan, parts=(*self._plan.parts, _Found(blocks))))
        if (request := self.prepared.request) and (opening := self._opening()):
            self.prepared = replace(self.prepared, request=replace(request, prefill=opening))
            self._written.text = opening
            yield Text(opening)
        yield from write(self._model, self.prepared, self._written, self._stop)

    def _opening(self) -> str:
        """A small model may miscopy an exact result, or deny a deed, so the reply begins with the tool's own words."""
        helped = [result for result in self._results if result.blocks]
        if not helped or not self._tools[helped[-1].step.tool].hints.speaks or is_chinese(self._question):
            return ""
        text = helped[-1].blocks[0].text
        return f"{text.rstrip('.')}." if len(text) <= OPENING_LENGTH else ""

    def _parts(self, question: str) -> list[str]:
        """A small model picks well for one request at a time. What a tool is to save or send stays whole."""
        parts = [part for part in re.split(self._words["next_request"], question) if part.strip()]
        best = self._tools.get(next(iter(self._chooser.scores(question))))
        return [] if best is None else [question] if best.changes else parts

    def _next(self, question: str) -> Call | None:
        """The best tool that is left. Once one has helped, only a tool that was waiting for its result goes on."""
        scores, found = self._chooser.scores(question), "\n".join(reversed(self._found[-FOUND_KEPT:]))
        names = [name for name, score in scores.items() if score > scores[NONE] and name not in self._tried]
        if self._served:
            names = [name for name in names if name in self._waiting and scores[name] > max(scores.values()) - CLOSE]
        else:
            self._waiting = {name for name in names if not self._chooser.fits(name, question, found)}
        # A tool that asks the user is never a mere second try.
        names = [name for name in names if not (self._tried and self._tools[name].changes)]
        name = next((name for name in names if self._chooser.fits(name, question, found)), None)
        return self._chooser.call(name, question, found) if name else None

    def _needs_tools(self) -> bool:
        return next(iter(self._chooser.scores(self._question))) != NONE

    def _ask(self, task: str, examples: Iterable[tuple[str, str]], text: str, grammar: str) -> str:
        request = Request(shots(task, examples, text), PLAN_TOKENS, grammar=grammar, lane="plan")
        return "".join(self._model.stream(request, self._stop))


def _ends(text: str) -> str:
    """What a long message asks for stands at its start or its end."""
    half = QUESTION_LENGTH // 2
    return text if len(text) <= QUESTION_LENGTH else f"{text[:half]} … {text[-half:]}"


def _gist(result: Result, question: str) -> str:
    return " ".join(excerpt(result.blocks[0].text, question, FOUND_LENGTH).split()) if result.blocks else ""


def _dialogue(message: str, lines: Sequence[str]) -> str:
    return "\n".join([message, *(f"{'Found' if index % 2 else 'Asked'}: {line}" for index, line in enumerate(lines))])
