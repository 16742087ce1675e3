"""Fill a model's own chat template. It is code from a downloaded file, so it runs in Jinja's sandbox."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ..interface import ModelError, Turn

# These tags mark the assistant's words for training, and print nothing.
_TRAINING_TAG = re.compile(r"(\{%-?\s*)(end)?generation(\s*-?%\})")


class ChatTemplate:
    def __init__(self, source: str, variables: Mapping[str, object]) -> None:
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

    def fill(self, turns: Sequence[Turn], *, open_reply: bool) -> str:
        messages = [{"role": turn.role, "content": turn.content} for turn in turns]
        try:
            return self._template.render(messages=messages, add_generation_prompt=open_reply)
        except TemplateError as error:
            raise ModelError(f"The model's chat template refused this conversation: {error}") from error


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


def _to_json(value: object, **options: Any) -> str:
    return json.dumps(value, **{"ensure_ascii": False, **options})
