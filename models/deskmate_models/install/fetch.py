"""Choose the files of a repository that a role needs, and bring them into a folder."""

import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..interface import ModelError, OnProgress, Progress, Role
from . import checksums, conversion
from .errors import require_room
from .hub import RemoteFile, Repository
from .kinds import CHAT_SETTINGS, CHAT_WEIGHTS, ENCODER_SETTINGS, ENCODER_WEIGHTS

_GGUF_PART = re.compile(r"-\d+-of-\d+\.gguf$|mmproj")
_PREFERRED_PRECISIONS = ("q4_k_m", "q8_0")


def fetch(
    role: Role, repo: str, file: str | None, staging: Path, report: OnProgress, permit: Callable[[], None]
) -> Path:
    """The GGUF file that was fetched, or else the folder of the model's files."""
    repository = Repository(repo, permit)
    folder = staging / repository.revision
    for earlier in staging.iterdir():
        # Bytes of one revision must not be continued with those of another.
        if earlier != folder and earlier.is_dir():
            shutil.rmtree(earlier)
        elif earlier != folder:
            earlier.unlink()  # of a conversion that was killed

    if role != "chat":
        _require(repository, ENCODER_WEIGHTS)
        files = _matching(repository, ENCODER_SETTINGS) + _matching(repository, ENCODER_WEIGHTS)
    elif gguf := _choose_gguf(repository, file):
        gguf = replace(gguf, saved_as="model.gguf")
        _download(repository, [repository.with_size(gguf)], folder, report)
        return folder / gguf.saved_as
    else:
        _require(repository, CHAT_WEIGHTS)
        settings, weights = _matching(repository, CHAT_SETTINGS), _matching(repository, CHAT_WEIGHTS)
        files = settings + weights
        peak = _size(files) + conversion.room(_size(weights) // conversion.WEIGHT_BYTES)
        require_room(f"download and convert {repo}", peak - checksums.size(folder), staging)
        # Refuse a model that cannot be converted before its weights are fetched.
        _download(repository, settings, folder, lambda progress: report(Progress(f"Checking {repo}")))
        conversion.check(repo, folder, report)
    _download(repository, files, folder, report)
    return folder


def _matching(repository: Repository, pattern: re.Pattern[str]) -> list[RemoteFile]:
    return [repository.with_size(file) for file in repository.files if pattern.fullmatch(file.name)]


def _size(files: list[RemoteFile]) -> int:
    """0 if the hub does not tell."""
    sizes = [file.size for file in files if file.size is not None]
    return sum(sizes) if len(sizes) == len(files) else 0


def _require(repository: Repository, weights: re.Pattern[str]) -> None:
    if not any(weights.fullmatch(file.name) for file in repository.files):
        raise ModelError(f"{repository.name} has no safetensors weights that Deskmate can use.")


def _choose_gguf(repository: Repository, wanted: str | None) -> RemoteFile | None:
    files = [file for file in repository.files if file.name.endswith(".gguf") and not _GGUF_PART.search(file.name)]
    if wanted:
        chosen = [file for file in files if file.name == wanted]
    elif len(files) <= 1:
        return files[0] if files else None
    else:
        chosen = [file for precision in _PREFERRED_PRECISIONS for file in files if precision in file.name.lower()]
    if not chosen:
        names = ", ".join(file.name for file in files) or "none"
        raise ModelError(f"Name a GGUF file of {repository.name}, as {repository.name}/FILE. It has: {names}.")
    return chosen[0]


def _download(repository: Repository, files: list[RemoteFile], folder: Path, report: OnProgress) -> None:
    total = _size(files)
    require_room(f"download {repository.name}", total - checksums.size(folder), folder.parent)
    finished = 0
    for file in files:
        target = folder / file.saved_as
        for arrived in repository.download(file, target):
            report(Progress(f"Downloading {repository.name}", finished + arrived, total, "B"))
        finished += target.stat().st_size
