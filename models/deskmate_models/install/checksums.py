"""What each installed model was called, and what its files held when it was installed."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from ..interface import OnProgress, Progress

_BLOCK = 2**23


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


def write(name: str, made: Path, record: Path, report: OnProgress) -> None:
    record.write_text(json.dumps({"name": name, "sha256": _digests(name, made, report)}), encoding="utf-8")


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
    found = _digests(name, place, report)
    return [
        f"{file or place.name} {'has changed' if file in found else 'is missing'}"
        for file in wanted
        if found.get(file) != wanted[file]
    ]


def _digests(name: str, path: Path, report: OnProgress) -> dict[str, str]:
    digests, done, total = {}, 0, size(path)
    for key, file in files(path).items():
        digest = hashlib.sha256()
        with file.open("rb") as stream:
            while block := stream.read(_BLOCK):
                digest.update(block)
                done += len(block)
                report(Progress(f"Checking {name}", done, total, "B"))
        digests[key] = digest.hexdigest()
    return digests
