"""The public Python API. Whatever a release offers here keeps working, so it stays small."""

import atexit
import sys
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, TypeVar, Unpack, overload

from deskmate.app import App
from deskmate.chat.events import Answer, Event, Reply
from deskmate.errors import DeskmateError
from deskmate.library.indexer import Added
from deskmate.library.scope import Scope
from deskmate.models.calls import ModelCall, describe
from deskmate.records import Fact, MemoryPart, Message, Passage
from deskmate.tools.tool import tool_of
from deskmate_models import Call

if TYPE_CHECKING:
    from pydantic import BaseModel

Data = TypeVar("Data", bound="BaseModel")
Function = TypeVar("Function", bound=Callable[..., object])


class ChatOptions(TypedDict, total=False):
    conversation: str  # its name; without one, each message starts a new conversation
    assistant: str
    memory: str | Sequence[str]  # a list, or names with commas between
    tools: str | Sequence[str]
    strategy: str
    approve: Callable[[Call], bool]
    remote: str | bool
    max_tokens: int
    reasoning: bool
    thorough: bool


class Deskmate:
    """One space of a data folder. With `verbose`, each model call is printed, or handed to that function."""

    def __init__(
        self,
        folder: str | Path | None = None,
        *,
        space: str | None = None,
        verbose: bool | Callable[[ModelCall], None] = False,
    ) -> None:
        self._app = App(folder, on_call=_print if verbose is True else verbose or None)
        try:
            self._space = self._app.space(space)
        except BaseException:
            self._app.close()
            raise
        self._app.start_backups()
        atexit.register(self._back_up)  # for a script that never closes it

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        atexit.unregister(self._back_up)
        try:
            self._back_up()
        finally:
            self._app.close()

    def stream(self, text: str, **options: Unpack[ChatOptions]) -> Generator[Event, None, None]:
        """Send a message and yield its reply as events, the last of which is a `Reply`. Closing it stops the reply."""
        choices = _choices(options)
        return self._space.chats.send(choices.pop("conversation", None), text, **choices)

    def chat(
        self, text: str, *, on_event: Callable[[Event], object] | None = None, **options: Unpack[ChatOptions]
    ) -> Reply:
        """Send a message and wait for its reply."""
        with closing(self.stream(text, **options)) as events:
            for event in events:
                if on_event:
                    on_event(event)
                if isinstance(event, Reply):
                    return event
        raise DeskmateError("The reply was stopped.")

    def add(self, *sources: str | Path) -> list[Added]:
        """Add files, folders and URLs. One that fails does not stop the rest."""
        return list(self._space.library.add(sources))

    def search(
        self, text: str, count: int = 5, *, sender: str = "", since: date | None = None, until: date | None = None
    ) -> list[Passage]:
        """`sender` keeps to e-mail from that name or address. The days are those of sending, or of a file's change."""
        first, last = (day.date() if isinstance(day, datetime) else day for day in (since, until))
        scope = Scope(since=first, until=last, senders=(sender,) if sender else ())
        return [found.passage for found in self._space.search.find(text, count, scope)]

    def ask(self, text: str) -> Answer:
        """Answer from the documents alone."""
        return self._space.ask(text)

    @overload
    def extract(self, text: str, schema: type[Data], *, remote: str | bool = False) -> Data: ...

    @overload
    def extract(self, text: str, schema: Mapping[str, Any] | str | Path, *, remote: str | bool = False) -> Any: ...

    def extract(
        self, text: str, schema: type[Data] | Mapping[str, Any] | str | Path, *, remote: str | bool = False
    ) -> Any:
        """Data from a text, under a Pydantic model, a JSON Schema, its file, or a ready-made schema's name."""
        from pydantic import ValidationError

        from deskmate.extraction import load_schema

        form = load_schema(schema.model_json_schema() if isinstance(schema, type) else schema)
        data = self._space.extractor.text(text, form, remote=remote)
        try:
            return schema.model_validate(data, strict=False) if isinstance(schema, type) else data
        except ValidationError as error:
            raise DeskmateError(f"What the text states does not pass the model's own checks: {error}") from error

    def recall(self, text: str, count: int = 5) -> list[Message]:
        return [found.message for found in self._space.recall.find(text, count)]

    def facts(self, *, include_ended: bool = False) -> list[Fact]:
        return self._space.facts.all(include_ended)

    def summary(self, conversation: str) -> str:
        return self._space.conversations.summary(self._space.conversations.get(conversation)).text

    def update_memory(self) -> None:
        """Learn the facts and write the summaries that are queued."""
        self._app.upkeep.finish()

    def register_tool(self, function: Function, *, changes: bool = False, outside: bool = False) -> Function:
        """Offer a typed function under its name. One that `changes` things or reaches `outside` needs approval."""
        self._space.register_tool(tool_of(function, changes=changes, outside=outside))
        return function

    def register_memory(self, name: str, part: MemoryPart) -> None:
        """Offer a memory part, which `memory` can then list like a preset."""
        self._space.register_part(name, part)

    def _back_up(self) -> None:
        self._app.back_up_if_due(lambda progress: None)


def _choices(options: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := options.keys() - ChatOptions.__optional_keys__:
        raise TypeError(f"There is no option {min(unknown)!r}. Known: {', '.join(ChatOptions.__annotations__)}.")
    choices = {name: value for name, value in options.items() if value is not None}
    if choices.get("max_tokens", 1) < 1:
        raise DeskmateError("max_tokens must be 1 or more.")
    if isinstance(tools := choices.get("tools"), str):
        choices["tools"] = tools.replace(",", " ").split()
    if not isinstance(memory := choices.get("memory", ""), str):
        choices["memory"] = ",".join(memory) or "none"
    return choices


def _print(call: ModelCall) -> None:
    print(describe(call), file=sys.stderr)
