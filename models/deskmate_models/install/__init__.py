"""Find models on this computer, and fetch the ones that are missing."""

from .errors import DownloadError, Refused
from .folder import Installed, find, install, locate, models_folder

__all__ = ["DownloadError", "Installed", "Refused", "find", "install", "locate", "models_folder"]
