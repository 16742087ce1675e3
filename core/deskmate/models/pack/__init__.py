"""A model pack: the three models in one file, for a computer with no network. docs/models.md gives the format."""

from deskmate.models.pack.reading import unpack
from deskmate.models.pack.writing import write

__all__ = ["unpack", "write"]
