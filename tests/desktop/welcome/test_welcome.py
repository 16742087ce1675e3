"""The first run, with the real model manager and a hub on the loopback interface."""

from dataclasses import replace

import pytest

from deskmate.app import App
from deskmate.models import LocalModels
from deskmate_desktop.shell.preferences import Preferences
from deskmate_desktop.welcome import Welcome
from deskmate_models import catalogue
from tests.desktop.driving import choose_path, click, select, words
from tests.desktop.shell.test_narrow_window import HALF, cut_off
from tests.models.conftest import hub, models_dir  # noqa: F401

GGUF = b"GGUF" + bytes(2**21)


@pytest.fixture
def app(hub, models, monkeypatch):  # noqa: F811
    # Every chat model is one GGUF here, so that nothing is converted.
    entries = [replace(e, file="model.gguf") if e.role == "chat" else e for e in catalogue.entries()]
    monkeypatch.setattr(catalogue, "entries", lambda: tuple(entries))
    hub.files = {"model.gguf": GGUF, "config.json": b"{}", "model.safetensors": b"weights"}
    monkeypatch.setattr(LocalModels, "embedder", lambda self: models.embedder())  # the hub's weights are no model
    with App() as opened:
        yield opened


@pytest.fixture
def served(request):
    return request.getfixturevalue("hub")


@pytest.fixture
def welcome(qtbot, space, desk):
    made = Welcome(space, desk)
    qtbot.addWidget(made)
    made.show()
    qtbot.waitUntil(made.models.go.isVisible)
    return made


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_it_fits_half_of_a_small_screen(qtbot, app, open_window, language):
    Preferences(app.home).set("language", language)
    window = open_window(app)
    window.resize(*HALF)
    qtbot.waitUntil(lambda: window.welcome.models.go.isVisible() and window.welcome.width() == HALF[0])
    assert cut_off(window.welcome) == []


def test_first_run_downloads_resumes_and_brings_a_folder_and_a_history(qtbot, window, app, space, served, lease):
    welcome = window.welcome
    step = welcome.models
    qtbot.waitUntil(step.go.isVisible)
    assert all(catalogue.default(role) in words(item) for role, item in step.items.items())
    assert (served.requests, app.models.ready()) == ([], False)

    served.stall_after = 2**18
    click(step.go)
    qtbot.waitUntil(lambda: step.task.line.bar.value() > 0)
    click(step.task.cancel)
    qtbot.waitUntil(lambda: step.go.isVisible() and step.go.text().startswith("Resume"))
    assert not step.task.isVisible()

    served.go_on.set()
    click(step.go)
    qtbot.waitUntil(welcome.finish.isVisible)
    assert app.models.ready()
    assert served.downloads[1][1] > 0

    click(welcome.choose_folder)
    choose_path(qtbot, lease.parent)
    qtbot.waitUntil(lambda: "background: 1" in words(welcome.folder))
    assert [(one.source, one.state) for one in space.library.all()] == [(str(lease), "queued")]
    assert space.library.watched() == [lease.parent]

    (history := lease.parent.with_name("history.json")).write_text('[{"type": "human", "data": {"content": "Hi"}}]')
    click(welcome.importer.choose)
    choose_path(qtbot, history)
    qtbot.waitUntil(lambda: "imported: 1" in words(welcome.importer))
    with qtbot.waitSignal(window.ready):
        click(welcome.finish)
    assert window.workspace.chat.isVisible()


def test_a_refused_default_gets_a_stand_in_which_is_no_choice(qtbot, welcome, app, served):
    step, default = welcome.models, catalogue.lookup(catalogue.default("chat"))
    served.statuses[default.repo] = 404
    click(step.go)
    qtbot.waitUntil(step.stand_in.isVisible)
    assert f"{default.name} could not be downloaded" in step.advice.text()
    assert "let SmolLM3-3B stand in" in step.advice.text()
    assert "once converted · English only" in step.advice.text()

    click(step.stand_in)
    qtbot.waitUntil(welcome.finish.isVisible)
    settings = app.settings.read()
    assert (settings.chat_model, settings.embedding_model) == ("", catalogue.default("embedding"))
    assert (app.models.standing_in("chat"), app.models.ready()) == ("SmolLM3-3B", True)


def test_a_dropped_connection_is_only_tried_again(qtbot, welcome, served):
    step, served.cut_after = welcome.models, 0
    click(step.go)
    qtbot.waitUntil(lambda: step.go.isVisible() and step.go.text() == "Try again")
    assert not step.stand_in.isVisible()


def test_an_own_file_replaces_the_chat_download(qtbot, welcome, app, served, tmp_path):
    step, path = welcome.models, tmp_path / "模型.gguf"
    path.write_text("Not a model.")
    click(step.own)
    choose_path(qtbot, path)
    qtbot.waitUntil(lambda: "not a GGUF" in words(step) and step.own.isVisible())
    assert not step.stand_in.isVisible()

    path.write_bytes(GGUF)
    click(step.own)
    choose_path(qtbot, path)
    qtbot.waitUntil(step.states["chat"].isVisible)
    click(step.go)
    qtbot.waitUntil(welcome.finish.isVisible)
    assert app.settings.read().chat_model == str(path)
    assert "model.gguf" not in dict(served.downloads)


def test_offline_nothing_is_asked_of_the_hub(qtbot, welcome, app, served):
    app.settings.change(offline=True)
    click(welcome.models.go)
    qtbot.waitUntil(lambda: "offline" in words(welcome) and welcome.models.later.isVisible())
    assert served.requests == []
    with qtbot.waitSignal(welcome.done):
        click(welcome.models.later)


def test_the_language_can_be_chosen_first(welcome, desk):
    select(welcome.language, "繁體中文")
    assert desk.preferences.get("language", "") == "zh_TW"
