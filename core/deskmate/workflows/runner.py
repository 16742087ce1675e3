"""Works through a workflow's steps. Each answer is kept under its question, so to resume a run is to run it again."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import Any

from deskmate.assistants.templates import Template, as_text
from deskmate.errors import DeskmateError
from deskmate.extraction import extract
from deskmate.extraction.schemas import faults, quoted
from deskmate.extraction.structured import ask
from deskmate.models.few_shot import few_shot
from deskmate.store.runs import Runs
from deskmate.workflows.definition import ITEM, ITEMS, Step, Workflow
from deskmate.workflows.items import INPUTS, Item, Kin, Several, value_of
from deskmate.workflows.results import Resumed, Trouble, Working
from deskmate.workflows.sources import Sources
from deskmate_models import ChatModel, Request, Stopped

LANE = "workflow"
LABEL_TOKENS = 64
THINKING_TOKENS = 2048  # some models reason before they answer, whatever they are told
CUT_MARGIN = 2  # tokens: a text may count a little shorter than it was written


@dataclass(frozen=True)
class Question:
    instructions: str
    examples: tuple[tuple[str, str], ...]
    text: str
    max_tokens: int

    @property
    def request(self) -> Request:
        return Request(few_shot(self.instructions, self.examples, self.text), self.max_tokens, lane=LANE)

    def excess(self, model: ChatModel) -> int:
        """The tokens by which it is too long, with room left for the answer."""
        return max(0, model.render(self.request).tokens + self.max_tokens - model.context_size)

    def write(self, model: ChatModel, stop: Event | None) -> str:
        return "".join(model.stream(self._fitting(model), stop)).strip()

    def choose(self, model: ChatModel, labels: Sequence[str], stop: Event | None) -> str:
        schema, request = {"type": "string", "enum": list(labels)}, self._fitting(model)
        room = min(THINKING_TOKENS, model.context_size - model.render(request).tokens)
        request = replace(request, max_tokens=room, schema=schema)
        return str(ask(model, request, lambda label: (label, faults(label, schema)), stop))

    def _fitting(self, model: ChatModel) -> Request:
        if excess := self.excess(model):
            raise DeskmateError(f"The text is {excess:,} tokens too long for the model. Map the step over passages.")
        return self.request


def labelling(instructions: str, labels: Mapping[str, str], examples: Sequence[tuple[str, str]], text: str) -> Question:
    menu = [f"{quoted(label)}: {meaning}" for label, meaning in labels.items()]
    task = "\n".join(filter(None, [instructions, "Answer with one of these labels alone, as a JSON string.", *menu]))
    return Question(task, tuple((shown, quoted(label)) for shown, label in examples), text, LABEL_TOKENS)


class Runner:
    def __init__(
        self, runs: Runs, run_id: int, model: ChatModel, sources: Sources, variables: Mapping[str, str], stop: Event
    ) -> None:
        self.lists: dict[str, list[Item]] = {}
        self._runs = runs
        self._run_id = run_id
        self._kept = runs.outputs(run_id)
        self._model = model
        self._sources = sources
        self._variables = variables
        self._stop = stop
        self._kin: dict[tuple[str, ...], Kin] = {}
        self._troubles: list[Trouble] = []

    def run(self, workflow: Workflow, files: Sequence[Item]) -> Iterator[Resumed | Working | Trouble]:
        if self._kept:
            yield Resumed(len(self._kept))
        for name in INPUTS.keys() & {name for step in workflow.steps for name in step.needs}:
            self.lists[name] = [part for file in files for part in INPUTS[name](file)]
        for number, step in enumerate(workflow.steps, 1):
            items = [item for item in self._mapped(step.table.map) if self._is_due(step, item)]
            made = self.lists[step.name] = []
            working = Working(step.name, number, len(workflow.steps), 0, len(items))
            yield working
            for done, item in enumerate(items, 1):
                made += self._work(step, item)
                while self._troubles:
                    yield self._troubles.pop(0)
                yield replace(working, done=done)

    def _mapped(self, reference: str) -> list[Item]:
        """The items that a step runs on. A value that is a list stands for its members."""
        if not reference:
            return [Item(None)]
        name, found = reference.partition(".")[0], []
        for item in self.lists[name]:
            value = Template("", f"map = '{reference}'").value(reference, {name: item.value})
            if isinstance(value, list):
                found += item.parts(reference, value)
            elif value is not None or item.error:
                found.append(replace(item, value=value))
        return found

    def _is_due(self, step: Step, item: Item) -> bool:
        """An item whose branch failed goes on, so that the failure shows in the result."""
        return bool(item.error) or all(
            any(one.value in labels or one.error for one in self._beside(name, item))
            for name, labels in step.table.when.items()
        )

    def _beside(self, name: str, item: Item) -> list[Item]:
        if (key := (name, *item.place)) not in self._kin:
            self._kin[key] = Kin(self.lists[name], item.place)
        return self._kin[key].of(item)

    def _work(self, step: Step, item: Item) -> list[Item]:
        used = {name: self._beside(name, item) for name in sorted(step.needs & self.lists.keys())}
        origins = {one.source for items in used.values() for one in items}
        item = replace(item, source=item.source or (origins.pop() if len(origins) == 1 else ""))
        failed = (items[0].error for items in used.values() if items and all(one.error for one in items))
        if error := item.error or next(failed, None):
            return [replace(item, value=None, error=error)]
        values = {**self._variables, **{name: value_of(items) for name, items in used.items()}, ITEM: item.value}
        if step.kind == "search":
            return self._search(step, item, step.text.fill(values))
        self._sources.declare()
        try:
            if step.table.reduce:
                parts = [as_text(one.value) for one in used[step.table.reduce] if not one.error]
                return [replace(item, value=self._reduce(step, item, values, parts))] if parts else []
            return [replace(item, value=self._answer(step, item, values))]
        except DeskmateError as fault:
            self._sources.declare()  # A refusal to send is no fault of this item, and ends the run.
            self._troubles.append(Trouble(item.source, f"The step '{step.name}' failed. {fault}"))
            return [replace(item, value=None, error=str(fault))]

    def _answer(self, step: Step, item: Item, values: Mapping[str, Any]) -> Any:
        model, stop = self._model, self._stop
        question = self._question(step, values)
        if step.kind == "branch":
            return self._once(step, question, lambda: question.choose(model, tuple(step.table.labels), stop))
        if step.kind == "extract":
            data = self._once(step, question, lambda: extract(model, question.text, step.schema, stop))
            columns = {name: template.fill(values) for name, template in step.columns.items()}
            return {**(data or {}), **columns} if columns else data
        text = self._once(step, question, lambda: question.write(model, stop))
        if model.count([text])[0] >= question.max_tokens - CUT_MARGIN > 0:
            message = f"The step '{step.name}' reached its max_tokens of {question.max_tokens}, so its text may be cut."
            self._troubles.append(Trouble(item.source, message))
        return text

    def _question(self, step: Step, values: Mapping[str, Any]) -> Question:
        table, instructions, text = step.table, step.instructions.fill(values).strip(), step.text.fill(values).strip()
        if step.kind == "branch":
            return labelling(instructions, table.labels, table.examples, text)
        return Question(instructions, table.examples, text, table.max_tokens)

    def _reduce(self, step: Step, item: Item, values: Mapping[str, Any], parts: list[str]) -> str:
        """As many parts at a time as fit, and then the answers in the same way, until one is left."""
        answered = False
        while not answered or len(parts) > 1:
            batches: list[list[str]] = []
            for part in parts:
                fuller = {**values, ITEMS: Several([*batches[-1], part])} if batches else None
                if fuller is None or self._question(step, fuller).excess(self._model):
                    batches.append([])
                batches[-1].append(part)
            if answered and len(batches) == len(parts):
                raise DeskmateError("No two of its answers fit the model together. Lower its max_tokens.")
            parts = [self._answer(step, item, {**values, ITEMS: Several(batch)}) for batch in batches]
            answered = True
        return parts[0]

    def _search(self, step: Step, item: Item, query: str) -> list[Item]:
        question = Question("", (), query, 0)
        found = self._once(step, question, lambda: self._sources.search(query, step.table.count))
        self._sources.use(found)
        parts = item.parts(step.name, [passage["text"] for passage in found])
        return [replace(part, source=passage["source"]) for part, passage in zip(parts, found, strict=True)]

    def _once(self, step: Step, question: Question, work: Callable[[], Any]) -> Any:
        if self._stop.is_set():
            raise Stopped
        key = hashlib.sha256(json.dumps([step.name, question.instructions, question.text]).encode()).hexdigest()
        if key not in self._kept:
            self._kept[key] = work()
            self._runs.keep(self._run_id, key, self._kept[key])
        return self._kept[key]
