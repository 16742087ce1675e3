"""Local time."""

from datetime import datetime


def local(time: datetime) -> datetime:
    """The same moment in this computer's zone. A time without a zone is taken to be in it."""
    try:
        return time.astimezone()
    except OSError:  # Windows knows no zone before 1970, so today's stands in
        zone = datetime.now().astimezone().tzinfo
        return time.astimezone(zone) if time.tzinfo else time.replace(tzinfo=zone)
