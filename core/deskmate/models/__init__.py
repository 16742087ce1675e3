"""The models that a data folder uses, and the care of those on this computer."""

from deskmate.models.loaded import LocalModels, Models

__all__ = ["LocalModels", "Models"]
