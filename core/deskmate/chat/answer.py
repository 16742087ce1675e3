"""A reply from documents: reads what is long, has code do any arithmetic, checks the answer, and looks again."""

import json
import re
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from deskmate.chat.cautions import known_figures
from deskmate.chat.events import Calling, Event, Notice, Observed, Reading
from deskmate.chat.loop import Agent
from deskmate.chat.map_reduce import condense
from deskmate.chat.plan import Plan
from deskmate.chat.prompt import Prepared, answer_wording
from deskmate.chat.stream import ReplyStream
from deskmate.chat.toolbox import Toolbox
from deskmate.chat.working import as_code, result_of
from deskmate.library.citations import figures
from deskmate.library.excerpts import PRIORITY
from deskmate.records import Block, Receipt
from deskmate.text import shorten
from deskmate.tools.builtin import calculator
from deskmate.tools.documents import TAKES, TEXT, form
from deskmate.tools.sheets import sheet_request, sheet_tool
from deskmate.tools.tool import Tool
from deskmate_models import Call, Request, Turn

NOT_FOUND = "NOT FOUND"
QUICK = 2  # times the room: what a quick look reads of a long text
STEP_TOKENS = 200
STEP_LANE = "steps"
CHECK_TOKENS = 4
SUPPORTED = -1.0  # log-odds of Yes: true answers are often near 0, and made-up ones far below
SUPPORTED_AFTER_ALL = 0.0  # once the model has said that they do not answer
UNITS = (1, 100, 1e3, 1e-3, 1e-6, 1e-9, 1e-4, 1e-8)  # percent, thousands and their like, 万 and 亿
FEW_FIGURES = 1
RECALLED = ("reply", "draft")  # the kinds of block that hold the model's earlier words
EARLIER_TURNS = 4
MOST_QUESTIONS = 3  # in one message to a sheet

_SUM = form(formula=TEXT, expression=TEXT)
_ARITHMETIC = re.compile(r"(?=.*[\d)%] *[-+*/×÷^])[-+*/×÷^\d.,%$€£¥() ]+")
_NEXT_QUESTION = re.compile(
    r"(?:[,;?]? and|\?) (?=(?:wh(?:at|ich|o|en|ere)|how)\b)|？(?=[^？]{1,200}？)", re.IGNORECASE
)
_LOOK = {"anyOf": [form(tool={"enum": [name]}, **dict.fromkeys(takes, TEXT)) for name, takes in TAKES.items()]}


class Answerer:
    """It takes each step that the first look calls for. With no documents, and with tools, `Agent` does the rest."""

    def __init__(self, stream: ReplyStream, prepared: Prepared, plan: Plan, toolbox: Toolbox) -> None:
        self._stream = stream
        self._prepared = prepared
        self._look = prepared.look
        self._plan = plan
        self._toolbox = toolbox
        self._words = answer_wording(prepared.question)
        self._agent: Agent | None = None
        self._receipt = prepared.receipt
        self._found: list[Block] = []  # by the steps
        self._working: list[str] = []
        self._skipped = ""  # the remark on what a quick look left out

    @property
    def receipt(self) -> Receipt:
        """As far as the reply has come."""
        return self._agent.receipt if self._agent else self._receipt

    @property
    def claims(self) -> str:
        """The reply as it is stored, and without the remark, which claims nothing."""
        return self._stream.text.strip().removesuffix(self._skipped)

    def run(self) -> Generator[Event, None, None]:
        look, stream = self._look, self._stream
        if look.long:
            yield from self._condense()
        elif new := [block.label for block in self._sources if look.blocks and not block.came_with]:
            yield Reading(shorten("; ".join(dict.fromkeys(new)), 200))
        if look.wish == "library":
            yield from self._look_again()
        if look.sheets and not self._found:
            yield from self._ask_sheets()
        if look.asks and not (self._plan.tools or self._plan.begun):
            yield from self._answer()
        else:
            request = self._request()
            self._agent = Agent(
                stream, replace(self._prepared, request=request, receipt=self._receipt), self._plan, self._toolbox
            )
            yield from self._agent.run()
        if self._receipt.found and not stream.cut:
            for ending in filter(None, (*map(as_code, self._working), self._skipped)):
                yield stream.show(f"\n\n{ending}")
        elif self._skipped:  # A cut reply must end where it can go on.
            yield Notice(self._skipped)

    def _answer(self) -> Generator[Event, None, None]:
        look, stream = self._look, self._stream
        may_calculate, may_look = True, not (look.complete or look.wish == "library")
        if look.wish == "calculate" and not self._working and len(figures(self._text(self._sources))) > FEW_FIGURES:
            may_calculate = False
            yield from self._calculate()
        while self._sources or not self._plan.documents_only:
            request = self._request()
            if not (draft := (yield from stream.speak_unless(request, self._needs_a_look))):
                return
            if self._working and self._miscopies(draft.text):
                yield stream.show(self._words["result"].format(result="; ".join(map(result_of, self._working))))
                stream.finished, stream.cut = True, False
                return
            least = SUPPORTED
            if self._is_checked and self._sources and self._is_no_answer(draft.text):
                # A 3B model also gives up where two sources must be joined. Its odds on a forced answer tell which.
                request, least = self._request(self._words["insist"]), SUPPORTED_AFTER_ALL
                draft = (yield from stream.speak_unless(request, lambda opening: True)) or draft
            if may_calculate and not self._working and self._unsourced(draft.text):
                may_calculate = False
                if (yield from self._calculate()):
                    continue
            if (is_sound := self._is_sound(draft.text, least)) or not (may_look and (yield from self._look_again())):
                if not is_sound and self._plan.documents_only:
                    break
                yield from stream.release(request, draft, "" if is_sound else f"{self._words['unsure']} ")
                return
            may_look = False
        self._receipt = replace(self._receipt, found=False, left_out=self._receipt.left_out + look.nearest)
        stream.finished, stream.cut = True, False
        yield stream.show(self._words["not_found"])

    @property
    def _sources(self) -> list[Block]:
        return [block for block in self._receipt.given if block.place == "source"] + self._found

    @property
    def _is_strict(self) -> bool:
        """In a chat that points at no file, the documents are only one of the things that a model may draw on."""
        return self._plan.documents_only or bool(self._look.scope)

    def _miscopies(self, opening: str) -> bool:
        """Whether it has a figure that is in no source, and is no result rounded or in another unit."""
        results = [number * unit for number in figures(" ".join(self._working)) for unit in UNITS]

        def is_rounded(figure: float) -> bool:
            places = len(f"{figure:f}".rstrip("0").partition(".")[2])
            return any(abs(figure - result) <= 10**-places for result in results)

        # What another chat answered is no source, and the model prefers it to a new result.
        given = [block for block in self._receipt.given if block.kind not in RECALLED]
        return not all(map(is_rounded, self._unsourced(opening, given)))

    def _needs_a_look(self, opening: str) -> bool:
        if self._working and self._miscopies(opening):
            return True
        return self._is_no_answer(opening) or (self._is_strict and (bool(self._unsourced(opening)) or self._is_checked))

    def _is_no_answer(self, opening: str) -> bool:
        if self._is_strict and not (opening.strip() and self._sources):
            return True
        if NOT_FOUND in f"{self._text(self._sources)} {self._prepared.question}":  # as in "404 NOT FOUND"
            return opening.strip(" \n*.。") == NOT_FOUND
        return NOT_FOUND in opening

    @property
    def _is_checked(self) -> bool:
        """A local model has the sources in its cache, so a check is a short read. A server would be paid twice."""
        return self._is_strict and not self._plan.remote and all(block.kind == "passage" for block in self._found)

    def _is_sound(self, opening: str, least: float) -> bool:
        if self._is_no_answer(opening):
            return False
        if not self._is_checked:
            return True
        request = self._step_request("check", None, answer=opening.replace("{", "{{").replace("}", "}}"))
        yes, no = self._stream.weigh(replace(request, max_tokens=CHECK_TOKENS), ["Yes", "No"])
        return yes - no > least

    def _unsourced(self, text: str, given: Sequence[Block] | None = None) -> set[float]:
        return figures(text) - known_figures(self._prepared.question, self._receipt.given if given is None else given)

    def _text(self, blocks: Sequence[Block]) -> str:
        return " ".join(f"{block.label} {block.text}" for block in blocks)

    def _condense(self) -> Generator[Event, None, None]:
        room, long = self._prepared.room, self._look.long
        self._toolbox.reading(ref for block in long for ref in block.sources)
        most = None if self._plan.thorough else QUICK * room
        steps = condense(
            self._stream.model,
            lambda request: self._stream.ask(request).content,
            long,
            self._prepared.question,
            room,
            most,
        )
        try:
            while progress := next(steps):
                yield Reading(progress.label, progress.done, progress.total)
        except StopIteration as end:
            self._found += [replace(block, kind="notes") for block in end.value.blocks]
            self._skipped = end.value.skipped and self._words["skipped"].format(what=end.value.skipped)
        yield Reading("; ".join(dict.fromkeys(block.label for block in self._found))[:200])

    def _ask_sheets(self) -> Generator[Event, None, None]:
        """One query for two questions answers neither, so each gets its own."""
        sheets = self._look.sheets
        self._toolbox.reading(sheet.ref for sheet in sheets)
        turns = sorted((block for block in self._receipt.given if block.is_turn), key=lambda block: block.sources)
        earlier = [block.text for block in turns[-EARLIER_TURNS:]]
        for question in _NEXT_QUESTION.split(self._prepared.question, MOST_QUESTIONS - 1):
            yield from self._query(question, earlier)
            earlier = [*earlier, question]

    def _query(self, question: str, earlier: Sequence[str]) -> Generator[Event, None, None]:
        sheets, fault = self._look.sheets, None
        for _ in range(2):
            arguments = self._structured(sheet_request(sheets, question, earlier, fault))
            if blocks := (yield from self._use(sheet_tool(sheets), arguments)):
                self._working.append(blocks[0].text)
                return
            fault = str(arguments.get("sql", "")), self._receipt.steps[-1].observation

    def _calculate(self) -> Generator[Event, None, bool]:
        """Each number must stand in the sources. Returns whether there is a result."""
        request = self._step_request("calculate", _SUM)
        for _ in range(2):
            arguments = self._structured(request)
            # A model may put the numbers in the formula, and its own result after them.
            written = (str(arguments.get(name, "")).strip("= ").partition("=")[0] for name in ("expression", "formula"))
            if not (expression := next(filter(_ARITHMETIC.fullmatch, written), "").strip()):  # It only read one.
                return False
            if not (unknown := self._unsourced(expression)):
                blocks = yield from self._use(calculator(), {"expression": expression})
                self._working += [block.text for block in blocks]
                return bool(blocks)
            fault = self._words["figures"].format(numbers=", ".join(f"{number:.15g}" for number in sorted(unknown)))
            request = replace(
                request, turns=(*request.turns, Turn("assistant", json.dumps(arguments)), Turn("user", fault))
            )
        return False

    def _look_again(self) -> Generator[Event, None, bool]:
        """Returns whether anything new was found."""
        arguments = self._structured(self._step_request("look", _LOOK))
        name = arguments.pop("tool", "")
        tools = [tool for tool in self._prepared.tools(self._receipt.given) if tool.name == name]
        # A server without structured output may leave out what is empty.
        return bool(tools and (yield from self._use(tools[0], dict.fromkeys(TAKES[name], "") | arguments)))

    def _use(self, tool: Tool, arguments: Mapping[str, Any]) -> Generator[Event, None, Sequence[Block]]:
        yield Calling(call := Call(tool.name, arguments))
        result, receipt = self._toolbox.use_own(tool, call, self._prepared.room), self._receipt
        self._receipt = replace(
            receipt, steps=(*receipt.steps, result.step), held_back=receipt.held_back + result.held_back
        )
        self._found += result.blocks
        yield Observed(result.step)
        return result.blocks

    def _structured(self, request: Request) -> dict[str, Any]:
        """Empty if the model gave no object, which a server without structured output may do."""
        if self._plan.remote:  # It may reason although it is told not to, which counts against the limit.
            spare = self._stream.model.context_size - self._stream.model.render(request).tokens
            request = replace(request, max_tokens=max(1, min(max(request.max_tokens, self._plan.reply_tokens), spare)))
        reply = self._stream.ask(request).content
        try:
            value = json.loads(reply[reply.find("{") : reply.rfind("}") + 1])
        except ValueError:
            return {}
        return value if isinstance(value, dict) else {}

    def _step_request(self, name: str, schema: Mapping[str, Any] | None, **more: str) -> Request:
        request = self._request(self._words[name].format(message="{message}", **more))
        if schema and self._plan.wishes:  # "Answer in French" is not meant for a formula. The reply keeps its cache.
            request = replace(self._prepared.unstyled(request), lane=STEP_LANE, cache_file=None)
        return replace(request, max_tokens=STEP_TOKENS, temperature=0.0, reasoning=False, schema=schema)

    @property
    def _is_worked_out(self) -> bool:
        """A query's result need not be the answer beside another file, for a task, or if the subject has changed."""
        sheets = {sheet.ref for sheet in self._look.sheets}
        others = [
            block for block in self._look.blocks if block.priority >= PRIORITY and sheets.isdisjoint(block.sources)
        ]
        is_queried = any(block.kind == "table" for block in self._found)
        return bool(self._working) and (
            not is_queried or (self._look.asks and not (others or self._look.sheets_in_view))
        )

    def _request(self, task: str | None = None) -> Request:
        """The prompt with all that the steps have found."""
        kinds = {block.kind for block in self._found}
        worked = "worked_parts" if self._working[1:] else "worked"
        task = task or self._words.get("listed" if "listing" in kinds else worked if self._is_worked_out else "")
        if not (self._found or task):
            return self._prepared.request
        found = [replace(block, place="source", priority=PRIORITY + 1) for block in self._found]
        request, fitted = self._prepared.refit(found, task)
        self._toolbox.reading(ref for block in fitted.given for ref in block.sources)  # More may fit than at first.
        self._receipt = replace(fitted, steps=self._receipt.steps, held_back=self._receipt.held_back)
        return request
