"""What an export carries beside its messages: local-only marks, and all else that the user did and nothing can redo.

It rides on the messages, so that a program which knows only those can read the file.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace

from pydantic import ValidationError

from deskmate.conversations import fact_extras, project_extras
from deskmate.conversations.fact_extras import FactsRow, Number, Row, Text
from deskmate.conversations.formats.entry import Entry, LocalOnly, Problem, fold_branches
from deskmate.conversations.project_extras import ProjectRow
from deskmate.conversations.projects import Projects
from deskmate.privacy.gate import UNTRACED
from deskmate.records import Attached, Conversation, Draft, Message, Note, Ref, Summary
from deskmate.store import Store
from deskmate.store.branches import Branches
from deskmate.text import shorten, storable


class SummaryRow(Row):
    """It stands on the last message that it covers, or else on the first."""

    own: Text
    notes: tuple[tuple[Text, float], ...] = ()
    covers: bool = True
    local_only: bool = False

    @property
    def identity(self) -> tuple[str, ...]:
        return "summary", self.own


class CitationRow(Row):
    """For whoever reads the file. An import passes it over."""

    source: Text
    page: int | None = None
    place: Text = ""
    quote: Text
    claim_end: int = 0
    later_ends: tuple[int, ...] = ()


class Extras(Row):
    number: Number | None = None  # by which `facts` knows this message
    learn: bool = True
    citations: tuple[CitationRow, ...] = ()
    pinned: bool = False  # these are its conversation's
    memory: Text = ""
    sources: tuple[tuple[Text, bool], ...] = ()  # each a place, and whether it is switched on
    archived: bool = False
    project: ProjectRow | None = None
    summary: SummaryRow | None = None
    facts: FactsRow | None = None  # the space's, on the last message of all
    projects: tuple[ProjectRow, ...] = ()  # likewise, those that have no conversation in the file


class Packing:
    """One export. Facts belong to the space, so they go only with the `whole` of it."""

    def __init__(self, store: Store, space_id: int, conversations: Sequence[Conversation], whole: bool) -> None:
        self._store = store
        self._space_id = space_id
        self._last = conversations[-1] if conversations else None
        # What is said during the export is left out, since it is not known to be free.
        self._last_id = store.message_entries.postings.revision().last_id
        self._held = store.marks.held([UNTRACED])
        self._pinned = store.conversations.pinned(space_id)
        self._all_marked: LocalOnly = ""
        if Ref("space", space_id) in self._held:
            self._all_marked = "space" if whole else "conversation"
        facts = fact_extras.pack(store, space_id) if whole else FactsRow()
        self.facts = None if facts == FactsRow() else facts
        self._numbered = facts.messages
        self._written: list[tuple[str | bool, ...]] = fact_extras.identities(facts)
        used = {conversation.project_id for conversation in conversations}
        self._projects = {
            one.id: project_extras.pack(store, one, bool(self._all_marked))
            for one in store.projects.all(space_id)
            if whole or one.id in used
        }
        self.empty_projects = tuple(row for project_id, row in self._projects.items() if project_id not in used)
        self._written += [row.identity for row in self._projects.values()]

    def entries(self, conversation: Conversation) -> list[Entry]:
        store = self._store
        every, links = store.messages.every(conversation.id), Branches(store).links(conversation.id)
        every = [message for message in every if message.id in links and message.id <= self._last_id]
        messages = [message for message in every if links[message.id].shown]
        extras = {
            message.id: Extras(
                number=message.id if message.id in self._numbered else None,
                learn=self._learns(message),
                citations=self._citations(message),
            )
            for message in every
        }
        if not messages:  # the stand-in for a space that has only facts, or a conversation that was just deleted
            is_last = self._last in (None, conversation)
            common = Extras(facts=self.facts, projects=self.empty_projects) if is_last else Extras()
            carried = common.model_dump(mode="json", exclude_defaults=True)
            return [Entry(conversation.name, conversation.title, None, self._all_marked, carried)]

        def put(place: int, **values: object) -> None:
            extras[messages[place].id] = extras[messages[place].id].model_copy(update=values)

        put(0, pinned=conversation.id in self._pinned, memory=conversation.memory)
        put(0, archived=conversation.archived, project=self._projects.get(conversation.project_id or 0))
        put(0, sources=tuple(one[:2] for one in store.sources.of(Ref("conversation", conversation.id))))
        if (summary := store.summaries.get(conversation.id)).own:
            covered = sum(message.id <= summary.through for message in messages)
            held = Ref("summary", conversation.id) in self._held and not self._marking(conversation)
            row = SummaryRow(own=summary.own, notes=summary.notes, covers=covered > 0, local_only=held)
            put(max(covered - 1, 0), summary=row)
            self._written.append((conversation.name, *row.identity))
        if conversation == self._last:
            put(-1, facts=self.facts, projects=self.empty_projects)
        marking = self._marking(conversation)
        entries = {
            message.id: Entry(
                conversation.name,
                conversation.title,
                Draft(message.role, message.content, message.time, message.speaker, message.key),
                marking or ("message" if message.ref in self._held else ""),
                extras[message.id].model_dump(mode="json", exclude_defaults=True),
            )
            for message in every
        }
        return fold_branches(entries, {i: link.parent_id for i, link in links.items()}, [m.id for m in messages])

    def done(self) -> None:
        """Importing the file here must not undo what the user changes from now on."""
        with self._store.write():
            for identity in self._written:
                self._store.carried.note(self._space_id, *identity)

    def _marking(self, conversation: Conversation) -> LocalOnly:
        return self._all_marked or ("conversation" if Ref("conversation", conversation.id) in self._held else "")

    def _citations(self, message: Message) -> tuple[CitationRow, ...]:
        receipt = self._store.receipts.get(message.id) if message.role == "assistant" else None
        return tuple(CitationRow.model_validate(asdict(one)) for one in (receipt.citations if receipt else ()))

    def _learns(self, message: Message) -> bool:
        return message.role != "user" or not (
            self._store.pauses.covers(self._space_id, message.id)
            or self._store.tombstones.has(self._space_id, "undone", str(message.id), message.content)
        )


class Unpacking:
    """One import. `unlearn` takes back what a message taught, for good."""

    def __init__(self, store: Store, space_id: int, was_empty: bool, unlearn: Callable[[Message], None]) -> None:
        self._store = store
        self._space_id = space_id
        self._was_empty = was_empty
        self._unlearn = unlearn
        self._numbers: dict[int, int] = {}

    def take(self, place: str, entry: Entry, message_id: int | None, is_new: bool) -> list[Problem]:
        """Call it in the transaction that stores the message, so that no moment finds it unmarked."""
        store, space = self._store, Ref("space", self._space_id)
        message = store.messages.get(message_id, anywhere=True) if message_id else None
        # A space that holds other things is not marked for the sake of what arrives.
        if entry.local_only == "space" and self._was_empty:
            store.marks.add(self._space_id, space)
        marking = "" if entry.local_only == "space" and store.marks.has(space) else entry.local_only
        if message and marking == "message":
            self._hold(message.ref, message.conversation_id)
        elif message and marking:
            store.marks.add(self._space_id, Ref("conversation", message.conversation_id))
        try:
            extras = Extras.model_validate(entry.extras)
        except ValidationError as error:
            fault = error.errors()[0]
            field = shorten(storable(".".join(map(str, fault["loc"]))), 80)
            return [Problem(place, f"what Deskmate added to the message is left out, for '{field}': {fault['msg']}")]
        if message:
            self._apply(entry, extras, message, is_new)
        for row in extras.projects:
            project_extras.unpack(store, self._space_id, row)
        if extras.facts:
            fact_extras.Unpacking(store, self._space_id, extras.facts, self._numbers, marking == "space").run()
            self._numbers = {}  # another export may follow in the same file
        return []

    def _apply(self, entry: Entry, extras: Extras, message: Message, is_new: bool) -> None:
        store, conversation_id = self._store, message.conversation_id
        if extras.number:
            self._numbers[extras.number] = message.id
        if not extras.learn and (is_new or not store.pauses.covers(self._space_id, message.id)):
            self._unlearn(message)
        if extras.pinned and is_new:
            store.conversations.pin(conversation_id, True)
        if extras.memory and is_new:
            store.conversations.choose(conversation_id, "memory", extras.memory)
        if extras.archived and is_new:
            store.conversations.archive(conversation_id, True)
        project = extras.project and project_extras.unpack(store, self._space_id, extras.project)
        if project and is_new and (conversation := store.conversations.get(conversation_id)):
            Projects(store, self._space_id).move(conversation, project.id)
        if extras.sources and is_new:
            sources = (Attached(*one) for one in extras.sources)
            store.sources.put(self._space_id, Ref("conversation", conversation_id), sources)
        if row := extras.summary:
            self._summarise(entry.conversation, row, message)

    def _summarise(self, name: str, row: SummaryRow, last: Message) -> None:
        store, conversation_id = self._store, last.conversation_id
        if store.carried.note(self._space_id, name, *row.identity):
            covered = store.messages.between(conversation_id, before=last.id + 1) if row.covers else []
            in_view = last in covered  # or its notes tell of another branch
            summary = (
                Summary(row.own, tuple(Note(*note) for note in row.notes), last.id) if in_view else Summary(row.own)
            )
            # An edit that was made here, and never exported, is kept too.
            mine = store.summaries.get(conversation_id).own
            if mine and mine not in row.own and not store.carried.knows(self._space_id, name, "summary", mine):
                summary = replace(summary, own=f"{mine}\n{row.own}")
            store.summaries.put(conversation_id, summary, (message.ref for message in covered))
            store.jobs.add("summarise", self._space_id, conversation_id, backlog=True)
        if row.local_only:
            self._hold(Ref("summary", conversation_id), conversation_id)

    def _hold(self, ref: Ref, conversation_id: int) -> None:
        """What made it local-only may have stayed behind, so one mark stands for all such in its conversation."""
        mark = Ref("messages", conversation_id)
        self._store.marks.add(self._space_id, mark)
        self._store.provenance.record(ref, [mark])
