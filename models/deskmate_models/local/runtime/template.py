"""Fill a model's own chat template. It is code from a downloaded file, so it runs in Jinja's sandbox.

Templates differ in what they can show: a system turn, tools, calls, reasoning. Each is tried once on sample turns, and
only what the template lacks is written into the turns' text.
"""

import json
import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ...interface import Call, Function, ModelError, Request, Turn
from ...reply_reader import THINK
from .call_syntax import SAMPLE, TAG, CallSyntax, syntax_of
from .context import shared_length

THOUGHT = "reasoning_content"  # in a call's `opaque`
# These tags mark the assistant's words for training, and print nothing.
_TRAINING_TAG = re.compile(r"(\{%-?\s*)(end)?generation(\s*-?%\})")
# The form that most models have been taught, for a template that has none.
_CALL_MARK = "<tool_call>"
_CALL = _CALL_MARK + "\n{}\n</tool_call>"
_RESULT = "<tool_response>\n{}\n</tool_response>"
_TOOLS = (
    "You can use these tools:\n<tools>\n{}\n</tools>\n\nTo use one, write its name and its arguments like this:\n"
    + _CALL.format('{{"name": "NAME", "arguments": {{"KEY": "VALUE"}}}}')
)
_SAID, _REASONED, _RESULTED = "sample_words", "sample_reasoning", "sample_result"
_ASKED = Turn("user", "sample_question")
_AFTER_A_CALL = _ASKED, Turn("assistant", "", (SAMPLE,)), Turn("tool", _RESULTED, (SAMPLE,))
_FUNCTION = Function(
    SAMPLE.name,
    "sample_description",
    {"type": "object", "properties": {key: {"type": "string", "description": key} for key in SAMPLE.arguments}},
)


class ChatTemplate:
    """`veil` keeps the names of control tokens in outside text from being taken for those tokens."""

    def __init__(self, source: str, variables: Mapping[str, object], veil: Callable[[str], str]) -> None:
        # The settings and helpers are the ones that template authors get from transformers.
        environment = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        environment.filters["tojson"] = _to_json
        helpers = {"raise_exception": _refuse, "strftime_now": lambda form: datetime.now().strftime(form)}
        try:
            self._template = environment.from_string(_TRAINING_TAG.sub(r"\1\2with\3", source), {**helpers, **variables})
        except TemplateError as error:
            raise ModelError(f"The model's chat template is damaged: {error}") from error
        self._veil = veil
        self._slot = f"text{secrets.token_hex(8)}n"
        self._takes_system = _SAID in self._try([Turn("system", _SAID), _ASKED])
        self.thought_marks = self._thought_marks()
        listing = self._try([_ASKED], [_FUNCTION])
        own = self._own_syntax() if _FUNCTION.description in listing else None
        self._writes_calls = own is not None
        self._lists_tools = self._writes_calls or (_FUNCTION.description in listing and _CALL_MARK in listing)
        self._user_follows_tool = bool(self._try([*_AFTER_A_CALL, _ASKED], [_FUNCTION]))
        self.syntax = own or CallSyntax(_written(SAMPLE), _CALL_MARK)

    def fill(self, request: Request, reasoning: bool) -> str:
        """The prompt, up to where the model goes on."""
        text = self._fill(request, reasoning)
        if not reasoning and self.is_thinking(text):  # It has no switch, so its reasoning is closed for it.
            text += f"{self.thought_marks[1]}\n\n"
        return text + self._veil(request.prefill)

    def opening(self, request: Request, reasoning: bool) -> str:
        """How the prompt begins once the user has said more. Some templates write a turn otherwise while it is last."""
        *turns, last = request.turns
        begun = last.content if last.role == "user" else ""
        turns += [Turn("user", begun + self._slot)] if begun else [last, Turn("user", self._slot)]
        later = replace(request, turns=tuple(turns))
        return self._fill(later, reasoning).partition(self._slot)[0]

    def is_thinking(self, prompt: str) -> bool:
        return prompt.rstrip().endswith(self.thought_marks[0])

    def _fill(self, request: Request, reasoning: bool) -> str:
        functions = [Function(**self._veiled(function.declared())) for function in request.functions]
        turns = [
            Turn(turn.role, self._veil(turn.content), tuple(Call(**self._veiled(asdict(call))) for call in turn.calls))
            for turn in request.turns
        ]
        if functions and not self._lists_tools:
            listed = Turn("system", _TOOLS.format("\n".join(_to_json(function.declared()) for function in functions)))
            place = int(turns[0].role == "system")
            turns, functions = [*turns[:place], listed, *turns[place:]], []
        if not self._writes_calls:
            turns = [_as_text(turn) for turn in turns]
        if not self._takes_system:
            turns = [replace(turn, role="user") if turn.role == "system" else turn for turn in turns]
        # A template acts on words such as /think and </think> in a turn, so it gets to see only a slot for each text.
        texts: list[str] = []

        def slot(match: re.Match[str]) -> str:
            texts.append(match[0])
            return f"{self._slot}{len(texts) - 1}x"

        turns = [replace(turn, content=re.sub(r"(?s)\S(?:.*\S)?", slot, turn.content)) for turn in self._merged(turns)]
        try:
            filled = self._render(turns, functions, reasoning)
        except (TemplateError, TypeError, ValueError) as error:
            raise ModelError(f"The model's chat template refused this conversation: {error}") from error
        return re.sub(rf"{self._slot}(\d+)x", lambda match: texts[int(match[1])], filled)

    def _merged(self, turns: Sequence[Turn]) -> list[Turn]:
        """Some templates refuse two turns in a row from one role, or the user's after a tool's."""
        joined = [("system", "system"), ("user", "user"), *([] if self._user_follows_tool else [("tool", "user")])]
        merged: list[Turn] = []
        for turn in turns:
            if merged and (merged[-1].role, turn.role) in joined:
                earlier = merged.pop()
                turn = replace(earlier, content=f"{earlier.content}\n\n{turn.content}")
            merged.append(turn)
        return merged

    def _veiled(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return {self._veiled(key): self._veiled(part) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [self._veiled(part) for part in value]
        return self._veil(value) if isinstance(value, str) else value

    def _render(
        self, turns: Sequence[Turn], functions: Sequence[Function], reasoning: bool, open_reply: bool = True
    ) -> str:
        tools = (
            {"tools": [{"type": "function", "function": each.declared()} for each in functions]} if functions else {}
        )
        return self._template.render(
            messages=[_message(turn) for turn in turns],
            add_generation_prompt=open_reply,
            enable_thinking=reasoning,
            **tools,
        )

    def _try(self, turns: Sequence[Turn], functions: Sequence[Function] = (), open_reply: bool = True) -> str:
        with suppress(TemplateError, TypeError, ValueError):
            return self._render(turns, functions, True, open_reply)
        return ""

    def _added_by(self, turn: Turn) -> str:
        """What an assistant's turn adds to the prompt that asked for it."""
        asked, answered = self._try([_ASKED], [_FUNCTION]), self._try([_ASKED, turn], [_FUNCTION], open_reply=False)
        asked, answered = (text.rpartition(_ASKED.content)[2] for text in (asked, answered))
        shared = asked[: shared_length(asked, answered)]
        return answered[len(re.sub(r"<[^>]*$", "", shared)) :]

    def _thought_marks(self) -> tuple[str, str]:
        turn = Turn("assistant", "", (replace(SAMPLE, opaque={THOUGHT: _REASONED}),))
        opening, _, rest = self._added_by(turn).partition(_REASONED)
        closing = TAG.match(rest.lstrip())
        return (opening.strip(), closing[0]) if closing and opening.strip() else THINK

    def _own_syntax(self) -> CallSyntax | None:
        if _RESULTED not in self._try(_AFTER_A_CALL, [_FUNCTION]):
            return None
        return syntax_of(self._added_by(_AFTER_A_CALL[1]).rpartition(self.thought_marks[1])[2])


def _message(turn: Turn) -> dict[str, Any]:
    message: dict[str, Any] = {"role": turn.role, "content": turn.content}
    if turn.role == "tool":
        return message | {"tool_call_id": turn.calls[0].id, "name": turn.calls[0].name}
    if turn.calls:
        message["tool_calls"] = [
            {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": call.arguments}}
            for call in turn.calls
        ]
        if thought := turn.calls[0].opaque.get(THOUGHT):
            message[THOUGHT] = thought
    return message


def _as_text(turn: Turn) -> Turn:
    if turn.role == "tool":
        return Turn("user", _RESULT.format(turn.content))
    return Turn(turn.role, "\n".join(filter(None, [turn.content, *map(_written, turn.calls)])))


def _written(call: Call) -> str:
    return _CALL.format(_to_json({"name": call.name, "arguments": call.arguments}))


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


def _to_json(value: object, **options: Any) -> str:
    return json.dumps(value, **{"ensure_ascii": False, **options})
