"""Which backups make way for new ones."""

from collections.abc import Callable, Sequence

from deskmate.store.copies import Backup, Reason

# Of each kind, the newest in each of so many periods stays. Periods with no backup do not count, so a long absence
# costs none. Kinds that are not named here stay until the user deletes them.
KEPT: tuple[tuple[Reason, Callable[[Backup], object], int], ...] = (
    ("automatic", lambda backup: backup.time.date(), 3),
    ("automatic", lambda backup: backup.time.isocalendar()[:2], 4),
    ("update", lambda backup: backup.path, 2),
)


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    kept: set[Backup] = set()
    for reason, period, count in KEPT:
        newest: dict[object, Backup] = {}
        for backup in newest_first:
            if backup.reason == reason:
                newest.setdefault(period(backup), backup)
        kept.update(list(newest.values())[:count])
    rotating = {reason for reason, _, _ in KEPT}
    return [backup for backup in newest_first if backup.reason in rotating and backup not in kept]
