import errno

from ..interface import ModelError, Stopped

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
USE_A_PACK = "With no network, bring a model pack from another computer: deskmate models unpack FILE"


class DownloadError(ModelError):
    """A model could not be fetched. What has arrived is kept for the next try."""


class Cancelled(ModelError, Stopped):
    """The work was cancelled from elsewhere, so whoever waited for it needs to be told."""
