"""What Windows and macOS do otherwise, played on any system."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest

from deskmate import files
from deskmate.clock import local
from tests.core.library.helpers import add, write


class WindowsTime(datetime):
    def astimezone(self, tz=None):
        if tz is None:
            raise OSError(22, "Invalid argument")
        return super().astimezone(tz)


def test_a_time_before_1970_has_a_zone():
    assert local(WindowsTime(1965, 3, 1, 12, tzinfo=UTC)) == datetime(1965, 3, 1, 12, tzinfo=UTC)
    noon = local(WindowsTime(1965, 3, 1, 12))
    assert (noon.hour, noon.tzinfo is not None) == (12, True)


@pytest.mark.parametrize(("refusals", "left"), [(2, b"new"), (9, b"old")])
def test_a_file_that_is_being_read_is_waited_for_but_not_for_ever(tmp_path, monkeypatch, refusals, left):
    def replace(draft, path, real=Path.replace, tries=iter(range(99))):  # noqa: B008
        if next(tries) < refusals:
            raise PermissionError(13, "Access is denied")
        return real(draft, path)

    (folder := tmp_path / "own").mkdir()
    (path := folder / "settings.json").write_bytes(b"old")
    monkeypatch.setattr(files, "RETRIES", 3)
    monkeypatch.setattr(Path, "replace", replace)
    with suppress(PermissionError), files.replacing(path) as file:
        file.write(b"new")
    assert [file.read_bytes() for file in folder.iterdir()] == [left]


def test_a_wildcard_that_the_shell_left_is_expanded(cli, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": "Otters.", "b.txt": "Crows.", "c.md": "Bees.", "[c].md": "Ants."})
    rows = cli("add", folder / "*.txt", folder / "[c].md", "--json").rows
    assert [Path(row["source"]).name for row in rows] == ["a.txt", "b.txt", "[c].md"]


def test_a_mark_holds_a_document_that_was_added_under_another_name_of_the_file(space, tmp_path):
    """A hard link stands for another letter case."""
    added = write(tmp_path / "in", {"Tax.txt": "The refund was 310 euros."}) / "Tax.txt"
    add(space, added)
    (typed := tmp_path / "tax.txt").hardlink_to(added)
    space.privacy.mark(typed)
    assert space.privacy.holds_any([str(added)])
