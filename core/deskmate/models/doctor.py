"""A report on this computer and on how the models really run on it."""

import platform
from dataclasses import dataclass, replace
from threading import Event

from deskmate.models.choices import standing_in, wanted
from deskmate.models.loaded import ROLES, Models
from deskmate.settings import SettingsFile
from deskmate_models import ModelError, OnProgress, Progress, Role, Stopped
from deskmate_models.local.placement import Gpu, Placement, Speed


@dataclass(frozen=True)
class Trial:
    role: Role
    name: str
    installed: bool
    placement: Placement | None = None
    speed: Speed | None = None  # of the chat model
    error: str = ""
    stands_in_for: str = ""  # the default, while that cannot be had


@dataclass(frozen=True)
class Checkup:
    system: str
    threads: int
    memory: int  # bytes
    gpus: tuple[Gpu, ...]  # that the installed build of llama.cpp can use
    gpu_error: str
    device: str  # the setting
    folder: str
    models: tuple[Trial, ...]


def examine(settings: SettingsFile, models: Models, on_progress: OnProgress, stop: Event | None) -> Checkup:
    from deskmate_models import catalogue, computer
    from deskmate_models.install import models_folder
    from deskmate_models.local.models import gpus as find_gpus

    on_progress(Progress("Looking for GPUs"))
    try:
        gpus, gpu_error = tuple(find_gpus(stop)), ""
    except ModelError as error:
        gpus, gpu_error = (), str(error)
    trials = []
    for role in ROLES:
        trial = _try(models, role, wanted(settings, role), on_progress, stop)
        trials.append(replace(trial, stands_in_for=catalogue.default(role)) if standing_in(settings, role) else trial)
    return Checkup(
        f"{platform.system()} {platform.release()}, {platform.machine()}",
        computer.threads(),
        computer.memory(),
        gpus,
        gpu_error,
        settings.read().device,
        str(models_folder()),
        tuple(trials),
    )


def _try(models: Models, role: Role, name: str, on_progress: OnProgress, stop: Event | None) -> Trial:
    on_progress(Progress(f"Trying the {role} model"))
    try:
        result = models.trial(role, stop)
    except Stopped:
        raise
    except ModelError as error:
        return Trial(role, name, installed=True, error=str(error))
    return Trial(role, name, True, *result) if result else Trial(role, name, installed=False)
