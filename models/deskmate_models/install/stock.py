"""Look after the models that are installed, or on their way. Nothing here touches the network."""

from dataclasses import dataclass
from typing import get_args

from .. import catalogue
from ..interface import ModelError, OnProgress, Role
from . import checksums
from .folder import Installed, models_folder
from .staging import Workshop


@dataclass(frozen=True)
class Stock:
    size: int  # bytes in place
    arrived: int  # bytes of an unfinished download
    downloading: bool


def installed() -> list[Installed]:
    """The models that were downloaded or converted, under the names that they were asked for by."""
    return [
        Installed(role, record[0], place, catalogue.lookup(record[0]))
        for role in get_args(Role)
        for place in sorted((models_folder() / role).glob("*"))
        if (record := checksums.read(place))
    ]


def stock(model: Installed) -> Stock:
    if model.own:
        return Stock(checksums.size(model.path), 0, False)
    workshop = Workshop(model.path)
    return Stock(checksums.size(model.path), checksums.size(workshop.folder), workshop.busy)


def verify(model: Installed, report: OnProgress) -> list[str] | None:
    """What has changed since the model was installed, or None if there are no checksums to tell by."""
    return None if model.own else checksums.faults(model.path, report)


def cancel(model: Installed) -> bool:
    return not model.own and Workshop(model.path).cancel()


def remove(model: Installed) -> None:
    """Delete the model and any unfinished download of it. A file of the user's own is left alone."""

    def refuse() -> None:
        raise ModelError(f"{model.name} is being downloaded. Cancel that first.")

    if model.own:
        return
    with Workshop(model.path).alone(refuse) as folder:
        model.move_out(folder)
        checksums.record_of(model.path).unlink(missing_ok=True)
