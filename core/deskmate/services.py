"""The services of a space, and the values that they take and give. The window knows the core by these names alone."""

from deskmate.assistants.folder import Listing
from deskmate.assistants.form import AssistantForm
from deskmate.assistants.quick import QUICK_ASSISTANTS, QuickMessage, TakenText
from deskmate.backups import Backup, Backups
from deskmate.chat.events import (
    Calling,
    Destination,
    Event,
    Notice,
    Observed,
    Planned,
    Preview,
    Reading,
    Reply,
    Routed,
    Stored,
    Text,
    Thinking,
)
from deskmate.chat.growth import COLOURS, MAX_TURNS, ticks
from deskmate.chat.plan import AUTO
from deskmate.chat.reply import RemoteFailed
from deskmate.chat.sources import ChatSource, ChatSources, Owner, place_of
from deskmate.chat.summaries import Comparison, DocumentSummary, Point, Side
from deskmate.conversations.conversations import Conversations, Page
from deskmate.conversations.hits import Hit
from deskmate.conversations.transfer import PartlyImported, Transfer
from deskmate.disk import RECORDINGS, is_folder, is_recording, is_url
from deskmate.extraction import Row, write_rows
from deskmate.extraction.tables import Column, flatten, schema_of, trace
from deskmate.footnotes import LAST, MARK, Footnote, definition, footnoted, marked
from deskmate.library.citations import citation_of
from deskmate.library.grid import Grid, Grids, count_rows
from deskmate.library.library import Added, Library, Status
from deskmate.library.pages import Leaf, Opened
from deskmate.library.readers import Locked
from deskmate.library.readers.formats import FORMATS
from deskmate.library.readers.sound import Sound
from deskmate.library.scope import Scope
from deskmate.library.search import DocumentSearch
from deskmate.library.speech import DICTATION_SECONDS, Speech
from deskmate.markup import FORMULA_STARTS
from deskmate.memory.facts import Facts
from deskmate.memory.facts.facts import Change, Edge
from deskmate.memory.facts.sentences import spoken
from deskmate.memory.presets import plug_in_names
from deskmate.models.doctor import Checkup, Trial
from deskmate.models.loaded import FIRST_ROLES, ROLES
from deskmate.models.manager import Model, ModelManager, Verdict
from deskmate.models.profiles import Profile, checked_key
from deskmate.privacy.forgetting import Forgetting
from deskmate.privacy.loss import Loss
from deskmate.privacy.marks import Mark
from deskmate.store.database import DamagedError
from deskmate.store.runs import Run
from deskmate.tools.mcp_config import McpServer
from deskmate.tools.tool import Tool
from deskmate.upkeep.backlog import Backlog, BacklogStatus, rounded
from deskmate.workflows import Result, Resumed, RunEvent, Trouble, Workflow, Working, save

__all__ = [
    "AUTO",
    "COLOURS",
    "DICTATION_SECONDS",
    "FIRST_ROLES",
    "FORMATS",
    "FORMULA_STARTS",
    "LAST",
    "MARK",
    "MAX_TURNS",
    "QUICK_ASSISTANTS",
    "RECORDINGS",
    "ROLES",
    "Added",
    "AssistantForm",
    "Backlog",
    "BacklogStatus",
    "Backup",
    "Backups",
    "Calling",
    "Change",
    "ChatSource",
    "ChatSources",
    "Checkup",
    "Column",
    "Comparison",
    "Conversations",
    "DamagedError",
    "Destination",
    "DocumentSearch",
    "DocumentSummary",
    "Edge",
    "Event",
    "Facts",
    "Footnote",
    "Forgetting",
    "Grid",
    "Grids",
    "Hit",
    "Leaf",
    "Library",
    "Listing",
    "Locked",
    "Loss",
    "Mark",
    "McpServer",
    "Model",
    "ModelManager",
    "Notice",
    "Observed",
    "Opened",
    "Owner",
    "Page",
    "PartlyImported",
    "Planned",
    "Point",
    "Preview",
    "Profile",
    "QuickMessage",
    "Reading",
    "RemoteFailed",
    "Reply",
    "Result",
    "Resumed",
    "Routed",
    "Row",
    "Run",
    "RunEvent",
    "Scope",
    "Side",
    "Sound",
    "Speech",
    "Status",
    "Stored",
    "TakenText",
    "Text",
    "Thinking",
    "Tool",
    "Transfer",
    "Trial",
    "Trouble",
    "Verdict",
    "Workflow",
    "Working",
    "checked_key",
    "citation_of",
    "count_rows",
    "definition",
    "flatten",
    "footnoted",
    "is_folder",
    "is_recording",
    "is_url",
    "marked",
    "place_of",
    "plug_in_names",
    "rounded",
    "save",
    "schema_of",
    "spoken",
    "ticks",
    "trace",
    "write_rows",
]
