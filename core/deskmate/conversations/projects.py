"""The projects of one space. Their sources are kept as a chat's are, by `chat.sources`."""

from dataclasses import replace
from datetime import datetime

from deskmate.errors import DeskmateError
from deskmate.privacy.marks import Privacy
from deskmate.privacy.project_removal import ProjectRemoval
from deskmate.records import Conversation, Project
from deskmate.settings import MAX_WISHES
from deskmate.store import Store
from deskmate.text import fold, storable

MAX_NAME = 100  # characters


class Projects:
    def __init__(self, store: Store, space_id: int) -> None:
        self._store = store
        self._space_id = space_id

    def all(self) -> list[Project]:
        """By name."""
        return self._store.projects.all(self._space_id)

    def get(self, project_id: int | None) -> Project | None:
        project = self._store.projects.get(project_id)
        return project if project and project.space_id == self._space_id else None

    def find(self, name: str) -> Project | None:
        return next((one for one in self.all() if fold(one.name) == fold(name)), None)

    def create(self, name: str) -> Project:
        with self._store.write():
            return self._store.projects.add(self._space_id, self._free(name), "", datetime.now())

    def rename(self, project: Project, name: str) -> None:
        with self._store.write():
            self._store.projects.put(replace(self._current(project.id), name=self._free(name, project.id)))

    def instruct(self, project: Project, instructions: str) -> None:
        if len(instructions) > MAX_WISHES:
            raise DeskmateError(f"A project's instructions may hold {MAX_WISHES:,} characters.")
        with self._store.write():
            self._store.projects.put(replace(self._current(project.id), instructions=storable(instructions)))

    def move(self, conversation: Conversation, project_id: int | None) -> None:
        """Into a project, or out of any. In a local-only one it gets a mark, which it keeps if it leaves."""
        with self._store.write():
            project = self._current(project_id) if project_id else None
            self._store.projects.assign(conversation.id, project_id)
            if project and self._store.marks.has(project.ref):
                Privacy(self._store, self._space_id).mark(conversation)

    def delete(self, project: Project) -> None:
        """Its name and instructions are erased. Its conversations and documents stay."""
        ProjectRemoval(self._store, self._space_id).erase(project)

    def _current(self, project_id: int) -> Project:
        if project := self.get(project_id):
            return project
        raise DeskmateError("The project has been deleted.")

    def _free(self, name: str, own_id: int = 0) -> str:
        name = " ".join(storable(name).split())
        if not 0 < len(name) <= MAX_NAME:
            raise DeskmateError(f"A project's name must hold between 1 and {MAX_NAME} characters.")
        if (other := self.find(name)) and other.id != own_id:
            raise DeskmateError(f"There is already a project called '{other.name}'.")
        return name
