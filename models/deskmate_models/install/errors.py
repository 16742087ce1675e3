import errno

from ..interface import ModelError, Stopped

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)


class DownloadError(ModelError):
    """A model could not be fetched. What has arrived is kept for the next try."""


class Cancelled(ModelError, Stopped):
    """The work was cancelled from elsewhere, so whoever waited for it needs to be told."""
