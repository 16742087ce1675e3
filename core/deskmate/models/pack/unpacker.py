"""Install from a pack. All of it is checked in a staging folder before any model is put in its place."""

import errno
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from zipfile import ZIP_STORED, BadZipFile, ZipFile

from deskmate.errors import DeskmateError, explain
from deskmate.models.loaded import FIRST_ROLES, ROLES
from deskmate.models.pack import contents
from deskmate.models.pack.contents import CHAT, NOTE, TABLE, Note
from deskmate_models import ModelError, OnProgress, Progress
from deskmate_models.install import Installed, checksums, models_folder
from deskmate_models.install.errors import DISK_FULL
from deskmate_models.install.folder import installed_as
from deskmate_models.install.kinds import ENCODER_WEIGHTS, is_gguf
from deskmate_models.install.staging import Staging
from deskmate_models.remote import tokens


class _Refused(Exception):
    """The message follows the pack's name."""


def _damaged(cause: object) -> _Refused:
    return _Refused(f"is damaged or was altered ({cause}). Copy it again")


def unpack(path: Path, report: OnProgress) -> list[Installed]:
    def waiting() -> None:
        report(Progress("Waiting for another installation"))

    try:
        with _opened(path) as archive, ExitStack() as held:
            note = _note(archive)
            models = _models(note)
            folder = held.enter_context(Staging(models_folder() / "pack" / "unpacking").alone(waiting))
            held.callback(shutil.rmtree, folder, ignore_errors=True)
            shutil.rmtree(folder)  # what an unpacking that was killed has left
            folder.mkdir()
            _extract(archive, note, folder, f"Unpacking {path.name}", report)
            # A model that is here already may be running, and Windows cannot replace it then.
            new = [m for m in models if not m.path.exists() or checksums.take(m.name, m.path, report) != _sums(m, note)]
            stagings = [held.enter_context(Staging(model.path).alone(waiting)) for model in new]
            for model in new:  # if one has no place, none is installed
                model.path.parent.mkdir(parents=True, exist_ok=True)
            if TABLE in note.sha256:
                tokens.table_path().parent.mkdir(exist_ok=True)
                (folder / TABLE).replace(tokens.table_path())
            for model, staging in zip(new, stagings, strict=True):
                model.move_in(folder / (CHAT if model.role == "chat" else model.role), _sums(model, note), staging)
    except _Refused as error:
        raise DeskmateError(f"{path} {error}. Nothing was installed.") from error
    except OSError as error:
        if error.errno in DISK_FULL:
            raise DeskmateError(
                f"Could not install {path}: it needs {path.stat().st_size / 1e6:,.0f} MB, "
                f"and the disk that holds {models_folder()} has less room than that."
            ) from error
        raise DeskmateError(f"Could not install {path}: {explain(error)}") from error
    return models


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            if any(item.header_offset < 0 for item in archive.infolist()):  # as when bytes are missing in the middle
                raise BadZipFile
            yield archive
    except (BadZipFile, EOFError, RuntimeError, UnicodeError) as error:
        with path.open("rb") as file:
            # A ZIP file lists its contents at its end, but each file's name also stands before its bytes.
            if CHAT.encode() not in file.read(100):
                raise _Refused("is not a Deskmate model pack") from error
        raise _Refused("is cut short or damaged. Copy it again") from error


def _note(archive: ZipFile) -> Note:
    if NOTE not in archive.namelist():
        raise _Refused("is not a Deskmate model pack")
    try:
        with archive.open(NOTE) as file:
            # A later format may compress its files, but never its note.
            if archive.getinfo(NOTE).compress_type != ZIP_STORED:
                raise ValueError
            values = json.loads(file.read(contents.MAX_SETTINGS))
        if values["version"] > contents.VERSION:
            raise _Refused("was written by a newer Deskmate. Update Deskmate to install it")
        note = Note.model_validate(values)
    except (KeyError, TypeError, ValueError) as error:
        raise _damaged(f"{NOTE} cannot be read") from error
    for item in archive.infolist():
        if item.filename != NOTE and not (contents.belongs(item.filename) and item.compress_type == ZIP_STORED):
            raise _damaged(f"{item.filename[:200]!r} does not belong in a pack")
    if sorted(archive.namelist()) != sorted([NOTE, *note.sha256]):
        raise _damaged("its files are not the ones that it lists")
    if note.sha256.get(TABLE, tokens.TABLE_SHA256) != tokens.TABLE_SHA256:
        raise _damaged(f"{TABLE} is not tiktoken's table")
    return note


def _models(note: Note) -> list[Installed]:
    weights = [name for name in note.sha256 if name == CHAT or ENCODER_WEIGHTS.fullmatch(name.partition("/")[2])]
    roles = [role for role in ROLES if role in FIRST_ROLES or role in note.models]
    for role in roles:
        if role not in note.models or not any(name.startswith(role) for name in weights):
            raise _damaged(f"it has no {role} model")
    try:
        return [installed_as(role, note.models[role]) for role in roles]
    except ModelError as error:
        raise _damaged(str(error).rstrip(".")) from error


def _extract(archive: ZipFile, note: Note, folder: Path, label: str, report: OnProgress) -> None:
    """Each entry becomes a plain file, whatever its attributes say, so there are no links to follow."""
    size = sum(item.file_size for item in archive.infolist() if item.filename != NOTE)
    if size > shutil.disk_usage(folder).free:
        raise OSError(errno.ENOSPC, "")
    reader = checksums.Reader(label, size, report)
    for name, digest in note.sha256.items():
        (file := folder / name).parent.mkdir(parents=True, exist_ok=True)
        with archive.open(name) as source, file.open("xb") as target:
            if reader.digest(source, copy=target) != digest:
                raise _damaged(f"{name} has the wrong checksum")
            target.flush()
            os.fsync(target.fileno())
        if name == CHAT and not is_gguf(file):
            raise _damaged(f"{name} is not a GGUF file")
        if contents.is_settings(name):
            try:
                contents.read_settings(file)
            except ValueError as error:
                raise _Refused(f"is refused because of {name}: {error}") from error


def _sums(model: Installed, note: Note) -> dict[str, str]:
    """The model's checksums, as they are recorded for one that was downloaded."""
    if model.role == "chat":
        return {"": note.sha256[CHAT]}
    return {name.partition("/")[2]: digest for name, digest in note.sha256.items() if name.startswith(model.role)}
