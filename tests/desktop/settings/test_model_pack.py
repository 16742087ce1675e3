"""A pack is saved in the settings, and installed there and on the first run."""

import shutil
from threading import Event

import pytest

from deskmate.models.pack import unpacker
from deskmate_desktop.settings.models import ModelsSection
from tests.desktop.driving import choose_path, click, words
from tests.desktop.welcome.test_welcome import app, hub, models_dir, served, welcome  # noqa: F401
from tests.models.install.test_pack import NAMES, held


@pytest.fixture
def section(qtbot, space, desk):
    made = ModelsSection(space, desk)
    qtbot.addWidget(made)
    made.show()
    return made


@pytest.fixture
def pack(qtbot, section, models_dir, tmp_path):  # noqa: F811
    """Afterwards the computer has no models, and is offline."""
    section.app.settings.change(**{f"{role}_model": name for role, name in NAMES.items()})
    click(section.pack.save)
    choose_path(qtbot, tmp_path / "stick")
    qtbot.waitUntil(lambda: "Saved as" in words(section.pack))
    shutil.rmtree(models_dir)
    section.app.settings.change(offline=True, **{f"{role}_model": "" for role in NAMES})
    return tmp_path / "stick.pack"


def test_a_first_run_with_no_network_points_to_a_pack_and_installs_it(qtbot, pack, welcome, app):  # noqa: F811
    step = welcome.models
    click(step.go)
    qtbot.waitUntil(lambda: "No network here?" in words(step))
    (cut := pack.with_name("cut.pack")).write_bytes(pack.read_bytes()[:5000])
    click(step.pack)
    choose_path(qtbot, cut)
    qtbot.waitUntil(lambda: "cut.pack is cut short" in words(step) and step.pack.isVisible())
    click(step.pack)
    choose_path(qtbot, pack)
    qtbot.waitUntil(welcome.finish.isVisible)
    assert app.models.ready()


def test_installing_is_cancelled_and_then_done(qtbot, pack, section, models_dir, monkeypatch):  # noqa: F811
    reached, go_on = Event(), Event()
    monkeypatch.setattr(unpacker, "is_gguf", lambda file: reached.set() or go_on.wait(20))
    click(section.pack.install)
    choose_path(qtbot, pack)
    qtbot.waitUntil(reached.is_set)
    click(section.pack.task.cancel)
    go_on.set()
    qtbot.waitUntil(section.pack.install.isEnabled)
    assert held(models_dir) == []
    click(section.pack.install)
    choose_path(qtbot, pack)
    qtbot.waitUntil(
        lambda: all(key in section.items and "In use" in words(section.items[key]) for key in NAMES.items())
    )
    qtbot.waitUntil(lambda: "Now in use" in words(section.pack))
