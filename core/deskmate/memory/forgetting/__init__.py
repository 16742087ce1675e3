"""Removes things together with everything that was made from them. What will go is worked out, and shown, first."""

from deskmate.memory.forgetting.forgetting import Forgetting
from deskmate.memory.forgetting.loss import Loss

__all__ = ["Forgetting", "Loss"]
