"""A message on its way, and what has come of its reply."""

import threading
from dataclasses import dataclass, field

from deskmate.records import Conversation, Message, Step
from deskmate.services import Calling, Event, Observed, Planned, Reading, Reply, Routed, Stored, Text, Thinking
from deskmate_models import Call

POLL_SECONDS = 0.05


@dataclass
class Approval:
    """A question from the worker, which waits for the answer."""

    call: Call
    allowed: bool = False
    decided: threading.Event = field(default_factory=threading.Event)

    def decide(self, allowed: bool) -> None:
        if not self.decided.is_set():
            self.allowed = allowed
            self.decided.set()

    def wait(self, stop: threading.Event) -> bool:
        while not self.decided.wait(POLL_SECONDS):
            if stop.is_set():
                return False
        return self.allowed and not stop.is_set()


@dataclass(eq=False)
class Address:
    """The chat that a message is for. Until a new one is stored, only the visit tells it from another."""

    conversation: Conversation | None
    visit: int
    incognito: bool

    def is_same_chat(self, other: "Address") -> bool:
        if self.conversation and other.conversation and not (self.incognito or other.incognito):
            return self.conversation.id == other.conversation.id
        return self.visit == other.visit


@dataclass(eq=False)
class Exchange(Address):
    unsaved: str = ""  # the user's words, until they are safe on disk
    question: Message | None = None
    old: Message | None = None  # the reply that is being written again
    go_on: bool = False  # or is being continued, in its place
    reply: Message | None = None  # once it is stored
    text: str = ""
    reasoning: str = ""
    assistant: str = ""  # the router's choice
    tasks: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    reading: Reading | None = None
    calling: Call | None = None
    approval: Approval | None = None
    stop: threading.Event = field(default_factory=threading.Event)

    def hear(self, event: Event) -> None:
        match event:
            case Stored(message):
                self.question, self.unsaved = message, ""
            case Text(text):
                self.text += text
            case Thinking(text):
                self.reasoning += text
            case Routed(assistant):
                self.assistant = assistant
            case Reading():
                self.reading = event
            case Planned(tasks):
                self.tasks = tasks
            case Calling(call):
                self.calling = call
            case Observed(step):
                self.steps += (step,)
                self.calling = self.approval = None
            case Reply(message):
                self.reply = message


@dataclass(frozen=True)
class Failure:
    reason: str
    question: Message | None = None  # if it can be answered again
    remote: bool = False  # the local model could still answer
