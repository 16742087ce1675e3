import re

import lock
import project
import pytest
from shell import SetupError


def test_the_lock_covers_all_that_the_project_asks_for():
    needed = {project.name_of(line) for line in project.requirements(dev=True) if ";" not in line}
    assert needed - project.pins().keys() == set(), "run python3 packaging/lock.py"


def test_the_lock_holds_plain_versions_only():
    assert [pin for pin in project.pins().values() if not re.fullmatch(r"[a-z0-9-]+==[\w.]+", pin)] == []


def test_locking_follows_extras_and_markers_and_drops_local_labels(tmp_path, monkeypatch):
    packages = {
        "toy_app": ("1.0+cpu", ["Toy.Fast; extra == 'fast'", "toy-stray; extra == 'docs'", "toy-old; os_name == 'x'"]),
        "toy_fast": ("2.0", ["toy-app"]),
        "toy_stray": ("3.0", []),
    }
    for name, (version, requires) in packages.items():
        folder = tmp_path / f"{name}-{version}.dist-info"
        folder.mkdir()
        lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {line}" for line in requires)]
        (folder / "METADATA").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(tmp_path)

    assert lock.installed_versions(["toy-app[fast]"]) == {"toy-app": "1.0", "toy-fast": "2.0"}
    with pytest.raises(SetupError, match="toy-old is not installed"):
        lock.installed_versions(["toy-old"])
    with pytest.raises(SetupError, match=r"holds 2\.0"):
        lock.installed_versions(["toy-fast>=3"])
