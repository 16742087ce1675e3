"""The small questions. Each one continues the JSON written so far, so the model never reads the text twice."""

from threading import Event

from deskmate.assistant.extraction.source import literal
from deskmate.files import packaged
from deskmate.shots import shots
from deskmate_models import ChatModel, Request, Turn

LANE = "extract"
VALUE_TOKENS = 120
_CLOSERS = ",}]"


def turns(outline: str, text: str) -> tuple[Turn, ...]:
    prompt = packaged("assistant/extraction/prompts.toml")["fields"]
    examples = [(prompt["ask"].format(outline=fields, text=shown), answer) for fields, shown, answer in prompt["shown"]]
    return shots(prompt["task"], examples, prompt["ask"].format(outline=outline, text=text))


class Asker:
    def __init__(self, model: ChatModel, outline: str, text: str, stop: Event | None) -> None:
        self._model = model
        self._turns = turns(outline, text)
        self._stop = stop

    def weigh(self, written: str, options: list[str]) -> list[float]:
        return self._model.weigh(Request(self._turns, prefill=written, lane=LANE), options, self._stop)

    def write(self, written: str, rules: str, quote: str) -> str:
        """A value under the rule `value`, between `quote`s. Its end is let through as JSON spells it, in one token."""
        # A space or a bracket belongs to the token that follows it.
        prefill = written.rstrip(" [")
        opening = written[len(prefill) :] + quote
        grammar = f"root ::= {literal(opening)} value {literal(quote)} [,}}\\]]+\n{rules}"
        ends = tuple(quote + closer for closer in _CLOSERS)
        request = Request(self._turns, VALUE_TOKENS, prefill=prefill, grammar=grammar, stop_texts=ends, lane=LANE)
        return "".join(self._model.stream(request, self._stop)).lstrip(" [").removeprefix(quote).removesuffix(quote)
