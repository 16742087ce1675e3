"""Erases a project's name and instructions, from receipts, the log and backups too."""

from collections.abc import Sequence

from deskmate.records import Project
from deskmate.store import Store
from deskmate.store.database import stamp
from deskmate.store.deletions import Deletion


class ProjectRemoval:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def erase(self, project: Project) -> None:
        store = self._store
        with store.write():
            deletion = store.deletions.begin(self._space_id)
            deletion.add("project", stamp(project.created))
            self.remove([project])
            store.deletions.add(deletion)
            store.wipes.owe()
        store.wipes.finish()

    def repeat(self, deletion: Deletion) -> bool:
        """In the database of a backup. Returns whether anything went."""
        gone = [one for one in self._store.projects.all(self._space_id) if deletion.has("project", stamp(one.created))]
        self.remove(gone)
        return bool(gone)

    def remove(self, projects: Sequence[Project]) -> None:
        store = self._store
        for project in projects:
            made = store.provenance.made_from(project.ref)
            for reply_id in (ref.id for ref in made if ref.kind == "receipt"):
                store.receipts.redact(reply_id, {project.ref})
            store.sent.redact(ref.id for ref in made if ref.kind == "request")
            store.projects.remove(project.id)
