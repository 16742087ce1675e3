"""Write a pack, whole or not at all."""

import errno
import hashlib
import io
import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZipFile

import psutil

from deskmate.errors import DeskmateError
from deskmate.files import replacing
from deskmate.models.pack.contents import CHAT, NOTE, TABLE, VERSION, Note, belongs, is_settings, read_settings
from deskmate_models import OnProgress
from deskmate_models.install import Installed, checksums
from deskmate_models.install.errors import DISK_FULL
from deskmate_models.install.folder import PACKED
from deskmate_models.install.kinds import ENCODER_WEIGHTS
from deskmate_models.remote import tokens

FAT_LIMIT = 2**32 - 1
_FAT = ("vfat", "msdos", "fat32", "fat")  # as Linux, macOS and Windows call it
_ORIGIN = re.compile(r"name_or_path$|_file$")  # where transformers notes the folder that a model was saved from

Sources = dict[str, Path | bytes]  # by name in the pack


def write(path: Path, models: Sequence[Installed], report: OnProgress) -> None:
    sources: Sources = {name: source for model in models for name, source in _sources(model).items()}
    if tokens.has_table():
        sources[TABLE] = tokens.table_path()
    size = sum(len(source) if isinstance(source, bytes) else source.stat().st_size for source in sources.values())
    reader = checksums.Reader(f"Writing {path.name}", size, report)
    try:
        _require_room(path.parent, size)
        with replacing(path) as draft, ZipFile(draft, "w") as archive:
            digests = {}
            for name, source in sources.items():
                with (
                    io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream,
                    archive.open(name, "w", force_zip64=True) as target,
                ):
                    digests[name] = reader.digest(stream, copy=target)
            for model in models:
                _require_sound(model, digests)
            names = {model.role: _name(model, digests) for model in models}
            archive.writestr(NOTE, Note(version=VERSION, models=names, sha256=digests).model_dump_json(indent=2))
    except OSError as error:
        if error.errno == errno.EFBIG:
            cause = "its drive takes no file of that size. FAT32 stops at 4 GB: use exFAT, or smaller models"
        elif error.errno in DISK_FULL:
            cause = "its drive has less room than that"
        else:
            cause = f"it could not be saved ({error.strerror})"
        raise DeskmateError(f"{path} was not written. It needs {size / 1e6:,.0f} MB, and {cause}.") from error


def _sources(model: Installed) -> Sources:
    if model.role == "chat":
        return {CHAT: model.path}
    files = checksums.files(model.path)
    safe = {file.parent for name, file in files.items() if ENCODER_WEIGHTS.fullmatch(name)}
    if not safe or any(file.name == "pytorch_model.bin" and file.parent not in safe for file in files.values()):
        raise DeskmateError(f"{model.name} cannot be packed: a pack takes weights only as model.safetensors.")
    sources: Sources = {}
    for name, file in files.items():
        if belongs(packed := f"{model.role}/{name}"):
            sources[packed] = _settings(model, file) if is_settings(name) else file
    return sources


def _settings(model: Installed, file: Path) -> Path | bytes:
    try:
        settings = read_settings(file)
    except ValueError as error:
        raise DeskmateError(f"{model.name} cannot be packed because of {file.name}: {error}.") from error
    if not (model.own and isinstance(settings, dict)):
        return file
    return json.dumps({key: value for key, value in settings.items() if not _ORIGIN.search(key)}, indent=2).encode()


def _require_room(folder: Path, size: int) -> None:
    """Fail as the writing would, without the minutes that it takes to fill a USB stick."""
    if size > FAT_LIMIT:
        drives = [drive for drive in psutil.disk_partitions() if folder.resolve().is_relative_to(drive.mountpoint)]
        if drives and max(drives, key=lambda drive: len(drive.mountpoint)).fstype.lower() in _FAT:
            raise OSError(errno.EFBIG, "")
    if size > shutil.disk_usage(folder).free:
        raise OSError(errno.ENOSPC, "")


def _require_sound(model: Installed, digests: dict[str, str]) -> None:
    """Or the pack's checksums would vouch for the damage."""
    if model.own or not (record := checksums.read(model.path)):
        return
    for file, digest in record[1].items():
        if digests.get(f"{model.role}/{file}" if file else CHAT) != digest:
            raise DeskmateError(
                f"{model.name} has changed since it was installed, and was not packed. "
                f"To mend it: deskmate models download --again {model.role} {model.name}"
            )


def _name(model: Installed, digests: dict[str, str]) -> str:
    """A name that means the same on another computer and in a later catalogue."""
    if entry := model.entry:
        return "/".join(filter(None, [entry.repo, entry.file]))
    if not Path(model.name).is_absolute():
        return model.name
    # An index knows its embedder by name, so other weights must get another one.
    content = "".join(digest for name, digest in digests.items() if name.startswith(model.role))
    title = re.sub(r"[^\w.-]", "-", Path(model.name).name.removesuffix(".gguf"))[:40]
    return f"{PACKED}{title}-{hashlib.sha256(content.encode()).hexdigest()[:12]}"
