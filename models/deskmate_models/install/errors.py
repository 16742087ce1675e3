from ..interface import ModelError


class DownloadError(ModelError):
    """A model could not be fetched. What has arrived is kept for the next try."""
