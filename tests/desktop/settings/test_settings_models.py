"""The models section, with the real model manager and a hub on the loopback interface."""

from pathlib import Path

import pytest

from deskmate.models.doctor import Checkup, Trial
from deskmate.models.manager import ModelManager
from deskmate_desktop.settings import SettingsPage
from deskmate_models import computer
from deskmate_models.local.placement import Placement, Speed
from tests.desktop.driving import answer, choose_path, click, from_menu, select, words
from tests.desktop.welcome.test_welcome import GGUF, app, hub, models_dir, served  # noqa: F401

NAME = "SmolLM2-135M-Instruct"


@pytest.fixture
def section(qtbot, space, desk, monkeypatch):
    monkeypatch.setattr(computer, "memory", lambda: 5 * 2**30)
    trial = Trial("chat", NAME, True, Placement(), Speed(210, 24.5))
    monkeypatch.setattr(ModelManager, "doctor", lambda *_: Checkup("Linux", 2, 2**33, (), "", "auto", "x", (trial,)))
    page = SettingsPage(space, desk)
    qtbot.addWidget(page)
    page.show()
    qtbot.waitUntil(lambda: bool(page.sections["models"].items))
    yield page.sections["models"]


def test_a_model_is_downloaded_checked_mended_used_and_removed(qtbot, section, served, tmp_path):  # noqa: F811
    assert "Too large" in words(section.items["chat", "Qwen3-4B-Instruct-2507"])
    item = section.items["chat", NAME]
    assert "272 MB, and 145 MB once converted · English only · Apache-2.0" in words(item)
    served.stall_after = 2**18
    click(item.main)
    qtbot.waitUntil(lambda: item.task.line.bar.value() > 0)
    click(item.task.cancel)
    served.go_on.set()
    qtbot.waitUntil(lambda: item.main.text() == "Resume" and item.main.isVisible())
    click(item.main)
    qtbot.waitUntil(lambda: item.main.text() == "Use" and item.more.isVisible())

    path = Path(item.model.path)
    path.write_bytes(GGUF[:-1] + b"x")
    from_menu(item.more, "Check the files")
    qtbot.waitUntil(lambda: "damaged" in words(item) and item.more.isVisible())
    from_menu(item.more, "Download again")
    qtbot.waitUntil(lambda: item.main.text() == "Use" and item.main.isVisible())
    assert path.read_bytes() == GGUF
    click(item.main)
    qtbot.waitUntil(item.state.isVisible)
    assert section.app.settings.read().chat_model == NAME

    (own := tmp_path / "mine.gguf").write_bytes(GGUF)
    from_menu(section.add["chat"], "A GGUF file on this computer…")
    choose_path(qtbot, own)
    qtbot.waitUntil(lambda: ("chat", str(own)) in section.items and section.items["chat", str(own)].isVisible())
    click(section.items["chat", str(own)].main)
    qtbot.waitUntil(item.main.isVisible)
    from_menu(item.more, "Remove…")
    assert path.exists()
    answer(qtbot)
    qtbot.waitUntil(lambda: item.main.text() == "Download")
    assert not path.exists()


def test_the_hardware_choices_are_saved_and_the_report_is_shown(qtbot, section):
    select(section.device, "Processor only")
    select(section.unload, "Never")
    qtbot.waitUntil(lambda: section.app.settings.read().unload_minutes == 0)
    assert section.app.settings.read().device == "cpu"
    click(section.doctor.start)
    qtbot.waitUntil(lambda: "Runs on CPU. Reads 210 and writes 24.5 tokens a second." in words(section.doctor))


def test_a_stand_in_is_marked_and_can_be_kept(qtbot, section):
    section.app.models.download("chat", "SmolLM3-3B")
    section.app.settings.change(offline=True)
    section.refresh()
    item = section.items["chat", "SmolLM3-3B"]
    qtbot.waitUntil(lambda: "Stands in until MiniCPM5-2B can be downloaded." in words(item))
    assert item.main.text() == "Keep"
    click(item.main)
    qtbot.waitUntil(lambda: "Stands in" not in words(item))
    assert section.app.settings.read().chat_model == "SmolLM3-3B"
