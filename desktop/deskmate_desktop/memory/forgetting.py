"""Shows what forgetting will remove, and asks."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from deskmate.memory.forgetting import Loss
from deskmate.space import Space
from deskmate_desktop.runner import Runner


def confirm_forgetting(parent: QWidget, space: Space, runner: Runner, make_loss: Callable[[], Loss]) -> None: ...
