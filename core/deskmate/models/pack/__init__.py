"""A model pack: the models in one file, for a computer with no network. docs/models.md gives the format."""

from deskmate.models.pack.packer import write
from deskmate.models.pack.unpacker import unpack

__all__ = ["unpack", "write"]
