"""Find models on this computer, and fetch the ones that are missing."""

from .errors import DownloadError
from .shelf import Installed, find, install, locate, models_folder

__all__ = ["DownloadError", "Installed", "find", "install", "locate", "models_folder"]
