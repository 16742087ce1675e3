"""Who would answer the next message, with what memory and where, and what else could be chosen."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from deskmate.app import App
from deskmate.errors import DeskmateError
from deskmate.records import Conversation, Project, Spent
from deskmate.services import Destination, plug_in_names
from deskmate.space import Space
from deskmate_desktop.chat.stretch import Home
from deskmate_desktop.theme.core_texts import translated


@dataclass(frozen=True)
class Setup:
    assistants: dict[str, tuple[str, str]]  # by name: the title and the description
    presets: list[str]
    profiles: dict[str, str]  # by name: the model
    local_model: str
    assistant: str
    memory: str
    destination: Destination | str  # or why there is none
    spent: Spent
    project: Project | None


def read_setup(app: App, space: Space, home: Home, conversation: Conversation | None, chosen: dict[str, Any]) -> Setup:
    known = home.conversations.current(conversation) if conversation else None
    settings, assistants = app.settings.read(), app.assistants.all()
    assistant = chosen.get("assistant") or (known and known.assistant) or assistants[0].name
    its_memory = next((one.memory for one in assistants if one.name == assistant), "")
    destination: Destination | str
    try:
        destination = home.chats.destination(known, **chosen)
    except DeskmateError as error:
        destination = translated(str(error))
    return Setup(
        {one.name: (one.title or one.name, one.description) for one in assistants},
        [*space.presets(), *plug_in_names()],
        {profile.name: profile.server.model for profile in app.profiles.all()},
        app.models.standing_in("chat") or PurePath(settings.chat_model).name,
        assistant,
        chosen.get("memory") or (known and known.memory) or its_memory or settings.memory,
        destination,
        home.conversations.spent(known) if known else Spent(),
        space.projects.get(known.project_id if known else chosen.get("project_id")),
    )
