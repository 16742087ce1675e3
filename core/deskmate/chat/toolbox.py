"""All that stands between a model's wish and a tool: its schema, local-only marks, the user's consent and a clock."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, replace

from deskmate.chat.plan import Plan
from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.library.citations import figures
from deskmate.privacy.chat_models import ModelAccess
from deskmate.privacy.gate import Guard, LocalOnly
from deskmate.records import Block, Ref, Step
from deskmate.store import Store
from deskmate.text import shorten, storable
from deskmate.tools.tool import Arguments, Tool, by_function_name
from deskmate_models import Call, Stopped

TOOL_SECONDS = 60.0
POLL = 0.05
MAX_BLOCKS, MAX_CHARACTERS = 12, 20_000
CAUSE_LENGTH = QUERY_LENGTH = 300
COMMON_NUMBER = 12  # up to this, a number may be a month, or a word of the message
PRIORITY = 95  # what a tool found goes before all memory
NOTHING = "Nothing was found."

log = logging.getLogger("deskmate")


class Refused(DeskmateError):
    pass


@dataclass(frozen=True)
class Result:
    step: Step
    blocks: tuple[Block, ...] = ()  # those that the model may see
    held_back: tuple[Block, ...] = ()


class Toolbox:
    """The tools of one reply. `store` holds its conversation."""

    def __init__(
        self, plan: Plan, message: Ref, access: ModelAccess, guard: Guard, store: Store, stop: threading.Event | None
    ) -> None:
        self.tools = {tool.name: tool for tool in plan.tools}
        self._names = {name: tool.name for name, tool in by_function_name(plan.tools).items()}
        self.room = min(plan.settings.memory_tokens // 2, access.model.context_size // 8)  # tokens for one observation
        self.waited = 0.0  # seconds that the user took to decide
        self.acted = False  # a tool that needs consent has run
        self._has_found = False  # a look-up has given the model something to work from
        self._approve = plan.approve
        self._access = access
        self._guard = guard
        self._store = store
        self._stop = stop or threading.Event()
        self._message = message  # Recall finds it too, but it answers nothing.
        self._read: dict[Ref, None] = {}
        self.reading([message])

    def reading(self, sources: Iterable[Ref]) -> None:
        """Name what the model is about to read. Any later argument may repeat it."""
        self._read |= dict.fromkeys(sources)
        self._access.carry(self._read)

    @property
    def read(self) -> tuple[Ref, ...]:
        return tuple(self._read)

    def own(self, call: Call) -> Call:
        """The call, as the model meant it, and under the name by which the user knows its tool."""
        call = replace(call, name=self._names.get(call.name, call.name))
        # Many models write null for an argument that they mean to leave out.
        if None in call.arguments.values() and call.name in self.tools:
            try:
                _validate(call.arguments, self.tools[call.name])
            except Exception:  # `use` reports whatever else is wrong.
                return replace(
                    call, arguments={key: value for key, value in call.arguments.items() if value is not None}
                )
        return call

    def elsewhere(self, call: Call) -> list[Call]:
        """The same look-up in the other places. A model cannot know whether a thing was said or stands in a file."""
        names = [name for name, tool in self.tools.items() if tool.looks_up]
        return [replace(call, name=name) for name in names if name != call.name and call.name in names]

    def groundwork(self, call: Call, read: str, question: str) -> Call | None:
        """A look-up to try first, if a sum rests on a number that the model has not `read` and so may have made up."""
        first = next((name for name, tool in self.tools.items() if tool.looks_up), None)
        computes = call.name in self.tools and self.tools[call.name].computes
        if first and computes and _numbers(str(call.arguments)) - _numbers(read):
            return replace(call, name=first, arguments={"query": question[-QUERY_LENGTH:]})
        return None

    def use(self, call: Call, task: str, read: str) -> Result:
        result = self._use(call, task, lambda: self._permitted(call, read), self.room)
        self._has_found |= bool(result.blocks) and self.tools[call.name].looks_up
        return result

    def use_own(self, tool: Tool, call: Call, room: int) -> Result:
        """A step of Deskmate's own, which only reads."""
        return self._use(call, "", lambda: _validate(call.arguments, tool), room)

    def _use(self, call: Call, task: str, permitted: Callable[[], Tool], room: int) -> Result:
        start = time.monotonic() - self.waited
        try:
            tool = permitted()
            result = self._screened(tool, call, self._run(tool, call.arguments), room)
        except Exception as error:
            if isinstance(error, Stopped) and self._stop.is_set():
                raise
            if not isinstance(error, EXPECTED):
                log.debug("The tool %s failed.", call.name, exc_info=True)
            cause = shorten(storable(explain(error)), CAUSE_LENGTH)
            result = Result(
                Step(call.name, call.arguments, "refused" if isinstance(error, Refused) else "failed", cause)
            )
        seconds = round(time.monotonic() - self.waited - start, 3)
        self.reading(ref for block in result.blocks for ref in block.sources)
        return replace(result, step=replace(result.step, task=task, sources=tuple(self._read), seconds=seconds))

    def _permitted(self, call: Call, read: str) -> Tool:
        if (tool := self.tools.get(call.name)) is None:
            raise DeskmateError(f"There is no tool '{call.name}'. Known: {', '.join(self.tools)}.")
        if call.garbled:
            raise DeskmateError("The arguments are not a JSON object.")
        _validate(call.arguments, tool)
        numbers = _numbers(str(call.arguments))
        if tool.computes and self._has_found and numbers and numbers.isdisjoint(_numbers(read)):
            raise DeskmateError("These numbers stand neither in the message nor in what was found.")
        if tool.keeps and self._store.incognito:
            raise Refused("An incognito conversation saves nothing.")
        self._check_marks(tool)
        if tool.changes or tool.outside:
            if self._approve is None:
                raise Refused("This tool needs the user's consent, and there is no way to ask for it here.")
            asked = time.monotonic()
            try:
                approved = self._approve(call)
            finally:
                self.waited += time.monotonic() - asked
            if approved is not True:
                raise Refused("The user did not allow it.")
            self._check_marks(tool)  # The user may have marked something meanwhile.
        return tool

    def _check_marks(self, tool: Tool) -> None:
        try:
            if tool.outside:
                self._guard.check(self._read)
        except LocalOnly:
            raise Refused("This reply draws on something local-only, so no outside tool may be used.") from None

    def _run(self, tool: Tool, arguments: Arguments) -> list[Block]:
        if self._stop.is_set():
            raise Stopped
        self.acted |= tool.changes or tool.outside
        blocks = _run_in_time(tool, arguments, self._stop)
        if tool.keeps:  # What it saved was made from all that the model has read.
            for saved in (ref for block in blocks for ref in block.sources):
                self._store.provenance.record(saved, (ref for ref in self._read if ref != saved))
        return blocks

    def _screened(self, tool: Tool, call: Call, found: Sequence[Block], room: int) -> Result:
        # A block that names no source was made from the arguments, and so from whatever the model had read.
        blocks = [
            replace(
                block,
                text=storable(block.text[:MAX_CHARACTERS]),
                sources=block.sources or tuple(self._read),
                priority=PRIORITY,
                place="note",
            )
            for block in found[:MAX_BLOCKS]
            if block.text.strip() and block.sources != (self._message,)
        ]
        held = self._guard.held(ref for block in blocks for ref in block.sources) if self._access.outlet else set()
        shown = self._fitted([block for block in blocks if held.isdisjoint(block.sources)], room)
        lines = [block.text + (f" ({block.label})" if block.label else "") for block in shown]
        empty = "Done." if tool.changes else NOTHING
        step = Step(call.name, call.arguments, "done", "\n".join(lines) or empty)
        return Result(step, shown, tuple(block for block in blocks if not held.isdisjoint(block.sources)))

    def _fitted(self, blocks: Sequence[Block], room: int) -> tuple[Block, ...]:
        fitted = []
        for block, tokens in zip(blocks, self._access.model.count([block.text for block in blocks]), strict=True):
            if tokens > room:
                cut = block.text[: len(block.text) * room // tokens]
                fitted += [replace(block, text=cut + "…", tokens=room)] if cut else []
                break
            fitted.append(replace(block, tokens=tokens))
            room -= tokens
        return tuple(fitted)


def _numbers(text: str) -> set[float]:
    return {number for number in figures(text) if number > COMMON_NUMBER}


def _run_in_time(tool: Tool, arguments: Arguments, stop: threading.Event) -> list[Block]:
    """On a thread of its own, which is left behind if the tool will not give up."""
    outcome: Future[list[Block]] = Future()
    give_up = threading.Event()

    def work() -> None:
        try:
            outcome.set_result(list(tool.run(arguments, give_up)))
        except Exception as error:
            outcome.set_exception(error)
        except SystemExit:
            outcome.set_exception(DeskmateError("The tool tried to end the program."))

    threading.Thread(target=work, name=f"tool {tool.name}", daemon=True).start()
    deadline = time.monotonic() + TOOL_SECONDS
    try:
        while not wait([outcome], POLL).done:
            if stop.is_set():
                raise Stopped
            if time.monotonic() > deadline:
                raise DeskmateError(f"The tool gave no answer in {TOOL_SECONDS:g} seconds.")
    finally:
        give_up.set()
    return outcome.result()


def _validate(arguments: Arguments, tool: Tool) -> Tool:
    from jsonschema import Draft202012Validator, exceptions, validators
    from referencing import Registry

    schema = dict(tool.parameters)
    kind = validators.validator_for(schema, default=Draft202012Validator)
    try:
        kind.check_schema(schema)
    except exceptions.SchemaError as error:
        raise DeskmateError(f"The tool's schema is faulty: {error.message}") from error
    # Without a registry of its own, the library would fetch any address that a schema refers to.
    if fault := exceptions.best_match(kind(schema, registry=Registry()).iter_errors(dict(arguments))):
        raise DeskmateError(f"The arguments are wrong at {fault.json_path}: {fault.message}")
    return tool
