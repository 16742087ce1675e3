"""Copies of all that cannot be rebuilt, kept outside the data folder."""

from deskmate.backups.backups import Backups
from deskmate.store.copies import Backup

__all__ = ["Backup", "Backups"]
