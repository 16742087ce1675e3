"""Projects, as an export carries them."""

from dataclasses import replace

from deskmate.conversations.fact_extras import Row, Text, Time
from deskmate.conversations.projects import Projects
from deskmate.privacy.marks import Privacy
from deskmate.records import Attached, Project
from deskmate.store import Store
from deskmate.store.database import stamp


class ProjectRow(Row):
    name: Text
    created: Time
    instructions: Text = ""
    sources: tuple[tuple[Text, bool], ...] = ()
    local_only: bool = False

    @property
    def identity(self) -> tuple[str, ...]:
        return "project", stamp(self.created)


def pack(store: Store, project: Project, all_marked: bool) -> ProjectRow:
    return ProjectRow(
        name=project.name,
        created=project.created,
        instructions=project.instructions,
        sources=tuple(one[:2] for one in store.sources.of(project.ref)),
        local_only=all_marked or store.marks.has(project.ref),
    )


def unpack(store: Store, space_id: int, row: ProjectRow) -> Project | None:
    """A project that this space has written or read before is left as it now is, or stays deleted."""
    projects = Projects(store, space_id)
    same = next((one for one in projects.all() if one.created == row.created), None)
    project = same or (projects.find(row.name) if row.name else None)
    if store.carried.note(space_id, *row.identity) and not same:
        project = project or store.projects.add(space_id, row.name, "", row.created)
        if row.instructions not in project.instructions:  # A namesake's own stay.
            store.projects.put(replace(project, instructions=f"{project.instructions}\n{row.instructions}".strip()))
        store.sources.put(space_id, project.ref, (Attached(*one) for one in row.sources))
    if project and row.local_only and not (store.marks.has(project.ref) or Privacy(store, space_id).is_marked(None)):
        Privacy(store, space_id).mark(project)
    return project
