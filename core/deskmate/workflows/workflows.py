"""The workflows of one space: finding them, and running them on files."""

import hashlib
import json
from collections.abc import Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Event

from deskmate import disk
from deskmate.definitions import definitions_in, name_key
from deskmate.errors import EXPECTED, DeskmateError, explain
from deskmate.extraction import Extractor
from deskmate.library.search import DocumentSearch
from deskmate.library.transcripts import Transcript
from deskmate.models.profiles import Profile
from deskmate.privacy.chat_models import ChatModels
from deskmate.settings import SettingsFile
from deskmate.store import Store
from deskmate.store.runs import Run
from deskmate.text import storable
from deskmate.upkeep.runner import Upkeep
from deskmate.workflows import results
from deskmate.workflows.definition import Workflow, load
from deskmate.workflows.items import Item
from deskmate.workflows.results import RunEvent, Trouble, Working
from deskmate.workflows.runner import Runner
from deskmate.workflows.sources import Sources

SHIPPED = Path(__file__).parent / "shipped"


@dataclass(frozen=True)
class _Order:
    """What `run` was asked for, checked."""

    workflow: Workflow
    named: str  # what finds the workflow again
    paths: list[str]
    variables: dict[str, str]
    profile: Profile | None
    out: Path | None
    afresh: bool


class Workflows:
    def __init__(
        self,
        store: Store,
        space_id: int,
        chat_models: ChatModels,
        extractor: Extractor,
        search: DocumentSearch,
        settings: SettingsFile,
        upkeep: Upkeep,
    ) -> None:
        self.folder = settings.path.parent / "workflows"
        self._store = store
        self._space_id = space_id
        self._chat_models = chat_models
        self._extractor = extractor
        self._search = search
        self._settings = settings
        self._upkeep = upkeep

    def all(self) -> dict[str, Workflow | DeskmateError]:
        """Each by its name, or what is wrong with its file."""
        found: dict[str, Workflow | DeskmateError] = {}
        for name, path in self._files().items():
            try:
                found[name] = load(path)
            except EXPECTED as error:
                found[name] = DeskmateError(explain(error))
        return found

    def get(self, name: str | Path) -> Workflow:
        """By name, or by the path of its file."""
        files = self._files()
        if isinstance(name, str) and (key := name_key(name)) in files:
            return load(files[key])
        if (path := disk.absolute(name)).is_file():
            return load(path)
        if known := files.get(name_key(str(name)).removesuffix(".toml")):
            return load(known)
        raise DeskmateError(f"There is no workflow or file '{name}'. Known: {', '.join(files)}.")

    def unfinished(self) -> list[Run]:
        """The newest first. To resume one, `run` its workflow, paths and variables."""
        return self._store.runs.all(self._space_id)

    def discard(self, run: Run) -> None:
        self._store.runs.remove(run.id)

    def run(
        self,
        name: str | Path,
        paths: Iterable[str | Path] = (),
        variables: Mapping[str, str] | None = None,
        *,
        remote: str | bool = False,
        out: str | Path | None = None,
        afresh: bool = False,
        stop: Event | None = None,
    ) -> Generator[RunEvent, None, None]:
        """A faulty call is refused at once. The events end with a `Result`, or raise `Stopped` once `stop` is set.

        The same call resumes a run that did not end, unless the workflow or a file has changed.
        """
        workflow = self.get(name)
        places = list(dict.fromkeys(map(disk.absolute, paths)))
        if workflow.takes_files != bool(places):
            need = "needs a file or folder to work on" if workflow.takes_files else "does not use files"
            raise DeskmateError(f"The workflow {workflow.name} {need}.")
        for missing in filter(disk.is_missing, places):
            message = self._store.documents.find(self._space_id, storable(str(missing)))
            if not (message and message.mailbox_id):
                raise DeskmateError(f"There is no file or folder {missing}.")
        target = None if out is None else disk.absolute(out)
        if target:
            results.check_target(workflow, target, self._store.db.path)
            if target.resolve() in (place.resolve() for place in places):
                raise DeskmateError(f"{target} is one of the files to work on. Save to another.")
        named = workflow.name if workflow.path in self._files().values() else str(workflow.path)
        values = _filled(workflow, variables or {})
        order = _Order(
            workflow, named, list(map(str, places)), values, self._chat_models.profile(remote), target, afresh
        )
        return self._run(order, stop or Event())

    def _run(self, order: _Order, stop: Event) -> Generator[RunEvent, None, None]:
        workflow, runs = order.workflow, self._store.runs
        items: dict[Path, Item] = {}
        for path, item in self._read(order, stop):
            items[path] = item
            yield Working("files", 0, len(workflow.steps), len(items), 0)
        files = list(items.values())
        troubles = [Trouble(file.source, file.error) for file in files if file.error]
        if order.paths and len(troubles) == len(files):
            cause = f"{troubles[0].source}: {troubles[0].message}" if troubles else "The only one is the file to save."
            raise DeskmateError(f"No file could be read. {cause}")
        yield from troubles
        read = json.dumps([workflow.digest, [(file.source, file.value) for file in files]])
        identity = (
            self._space_id,
            order.named,
            order.paths,
            order.variables,
            hashlib.sha256(read.encode()).hexdigest(),
        )
        with self._upkeep.aside(), self._chat_models.open(order.profile, "workflow", stop) as access:
            readable = [path for path, item in items.items() if not item.error]
            sources = Sources(self._chat_models.guard, access, self._search, self._settings, readable)
            sources.declare()
            if order.afresh:
                runs.remove(runs.open(*identity))
            run_id = runs.open(*identity)
            runs.note_files(run_id, (file.source for file in files))
            running = Runner(runs, run_id, access.model, sources, order.variables, stop)
            for event in running.run(workflow, files):
                if isinstance(event, Trouble):
                    troubles.append(event)
                yield event
        result = results.gather(workflow, running.lists, troubles)
        if order.out:  # before the outputs go, so that a full disk loses no work
            results.save(result, order.out)
        runs.remove(run_id)
        yield result

    def _read(self, order: _Order, stop: Event) -> Iterator[tuple[Path, Item]]:
        """A result that an earlier run saved among the files is not one of them."""
        for position, (file, text) in enumerate(self._extractor.read_files(order.paths, stop)):
            if order.out is None or file.resolve() != order.out.resolve():
                item = Item(text, {"files": position}, storable(str(file)))
                if isinstance(text, Transcript):
                    item = replace(item, value=text.text, transcript=text)
                elif isinstance(text, DeskmateError):
                    item = replace(item, value=None, error=str(text))
                yield file, item

    def _files(self) -> dict[str, Path]:
        """The user's file takes the place of a shipped one of its name."""
        return dict(sorted((definitions_in(SHIPPED) | definitions_in(self.folder)).items()))


def _filled(workflow: Workflow, given: Mapping[str, str]) -> dict[str, str]:
    values = dict(workflow.variables)
    names = {name_key(name): name for name in values}
    for name, value in given.items():
        if name_key(name) not in names:
            raise DeskmateError(f"{workflow.name} has no variable '{name}'. Known: {', '.join(values) or 'none'}.")
        values[names[name_key(name)]] = storable(value)
    if empty := [name for name, value in values.items() if not value.strip()]:
        raise DeskmateError(f"{workflow.name} needs a value for its variable '{empty[0]}'.")
    return values
