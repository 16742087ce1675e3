"""What each installed model was called, and what its files held when it was installed."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import IO

from ..interface import OnProgress, Progress

_BLOCK = 2**23


class Reader:
    """Takes the SHA-256 of one stream after another, and reports them as one piece of work."""

    def __init__(self, label: str, total: int, report: OnProgress) -> None:
        self._label, self._total, self._report = label, total, report
        self._done = 0

    def digest(self, stream: IO[bytes], copy: IO[bytes] | None = None) -> str:
        digest = hashlib.sha256()
        while block := stream.read(_BLOCK):
            digest.update(block)
            if copy:
                copy.write(block)
            self._done += len(block)
            self._report(Progress(self._label, self._done, self._total, "B"))
        return digest.hexdigest()


def files(path: Path) -> dict[str, Path]:
    """The files of a model, which is one file or a folder."""
    if path.is_file():
        return {"": path}
    return {file.relative_to(path).as_posix(): file for file in sorted(path.rglob("*")) if file.is_file()}


def size(path: Path) -> int:
    total = 0
    for file in files(path).values():
        with suppress(FileNotFoundError):  # a download under way renames its files
            total += file.stat().st_size
    return total


def record_of(place: Path) -> Path:
    return place.parent.parent / "checksums" / place.parent.name / f"{place.name}.json"


def write(name: str, digests: dict[str, str], record: Path) -> None:
    record.write_text(json.dumps({"name": name, "sha256": digests}), encoding="utf-8")


def read(place: Path) -> tuple[str, dict[str, str]] | None:
    try:
        record = json.loads(record_of(place).read_bytes())
        return str(record["name"]), dict(record["sha256"])
    except (OSError, ValueError, KeyError, TypeError):
        return None


def faults(place: Path, report: OnProgress) -> list[str] | None:
    """How the files differ from their record, or None without a record."""
    if not (record := read(place)):
        return None
    name, wanted = record
    found = take(name, place, report)
    return [
        f"{file or place.name} {'has changed' if file in found else 'is missing'}"
        for file in wanted
        if found.get(file) != wanted[file]
    ]


def take(name: str, path: Path, report: OnProgress) -> dict[str, str]:
    reader, digests = Reader(f"Checking {name}", size(path), report), {}
    for key, file in files(path).items():
        with file.open("rb") as stream:
            digests[key] = reader.digest(stream)
    return digests
