"""The files and passages that a run has read. None that is local-only may reach a remote model."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypedDict

from deskmate.disk import trail_of
from deskmate.library.search import DocumentSearch
from deskmate.privacy.chat_models import ModelAccess
from deskmate.privacy.gate import Guard, LocalOnly
from deskmate.records import Ref
from deskmate.settings import SettingsFile
from deskmate.text import storable


class Hit(TypedDict):
    text: str
    source: str
    passage: int
    document: int


class Sources:
    def __init__(
        self, guard: Guard, access: ModelAccess, search: DocumentSearch, settings: SettingsFile, files: Sequence[Path]
    ) -> None:
        self._remote = access.outlet is not None
        self._guard = guard
        self._access = access
        self._search = search
        self._settings = settings
        # A file may be renamed, and then marked, while the run goes on.
        self._trails = {file: trail_of(file) for file in files if self._remote}
        self._found: dict[Ref, str] = {}

    def search(self, query: str, count: int) -> list[Hit]:
        """The passages that bear on the query. For a remote model, those that are local-only are left out."""
        passages = [found.passage for found in self._search.find(query, count) if found.relevant]
        hits = [Hit(text=p.text, source=p.source, passage=p.id, document=p.document_id) for p in passages]
        held = self._guard.held(ref for hit in hits for ref in _refs(hit)) if self._remote else set()
        return [hit for hit in hits if held.isdisjoint(_refs(hit))]

    def use(self, hits: Iterable[Hit]) -> None:
        self._found |= {ref: hit["source"] for hit in hits for ref in _refs(hit)}

    def declare(self) -> None:
        """Comes before each question, since the user may mark a file while the run goes on.

        Any output may rest on any source, so each request carries them all.
        """
        if outlet := self._access.outlet:
            self._settings.read().require_online(f"reach {outlet.profile.name}")
            self._guard.check(())
            refs = dict(self._found)
            for file, trail in self._trails.items():
                refs |= dict.fromkeys(self._guard.sources_of(file, trail), storable(str(file)))
            if held := self._guard.held(refs):
                raise LocalOnly(f"{refs[min(held)]} is local-only, so the workflow cannot use a remote model on it.")
            self._access.carry(refs)


def _refs(hit: Hit) -> list[Ref]:
    return [Ref("passage", hit["passage"]), Ref("document", hit["document"])]
