"""What the user may choose for a message, and the plan of its reply that comes of that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Protocol

from deskmate.chat.documents import Documents
from deskmate.library.scope import Scope
from deskmate.models.profiles import Profile
from deskmate.records import Attached, Block, Conversation, MemoryPart
from deskmate.settings import Settings
from deskmate.tools.tool import Tool
from deskmate_models import Call

AUTO = "auto"  # in place of an assistant's name: the router picks one for each message


@dataclass(frozen=True)
class Choices:
    """What the user may choose for one message."""

    assistant: str | None = None
    memory: str | None = None
    # A profile's name, True for the conversation's or else the default profile, or False for the local model.
    remote: str | bool | None = None
    keep_remote: bool = False  # for the conversation's later messages too
    max_tokens: int | None = None
    documents_only: bool = False
    scope: Scope | None = None  # its places stand in for the conversation's sources
    sources: Sequence[Attached] = ()  # that a new conversation begins with
    project_id: int | None = None  # that a new conversation is in
    thorough: bool = False  # read more of the documents, and all of a long text
    tools: Sequence[str] | None = None
    strategy: str | None = None
    approve: Callable[[Call], bool] | None = None
    reasoning: bool | None = None
    styled: bool = True  # as the user wants to be answered
    alone: bool = False  # with no memory, documents or tools, and the conversation does not keep `assistant`


@dataclass(frozen=True)
class Plan:
    """How one reply is to be made."""

    parts: Sequence[MemoryPart]
    settings: Settings
    reply_tokens: int
    documents: Documents | None = None
    documents_only: bool = False
    thorough: bool = False
    summarise: bool = False
    remote: Profile | None = None
    assistant: str = ""  # its name
    routed: bool = False
    instructions: str = ""  # in place of Deskmate's own
    wishes: tuple[Block, ...] = ()  # the user's standing instructions, which follow those
    examples: tuple[tuple[str, str], ...] = ()  # each a message and its reply, the best first
    tools: tuple[Tool, ...] = ()
    strategy: str = "steps"  # or "plan", or "self-ask"
    approve: Callable[[Call], bool] | None = None  # asks the user; without it, a tool that must ask is refused
    temperature: float | None = None  # None for what the model's makers advise
    reasoning: bool | None = None  # None leaves it to the model
    begun: str = ""  # the words of a cut reply, to go on from


class Planner(Protocol):
    def check(self, choices: Choices) -> None:
        """Refuse unknown names. It starts no model and no server."""

    def plan(self, conversation: Conversation, text: str, choices: Choices, stop: Event | None = None) -> Plan: ...

    def profile(self, conversation: Conversation, choices: Choices) -> Profile | None:
        """The remote model that a message may go to. The router is not asked, and may yet keep the message here."""
