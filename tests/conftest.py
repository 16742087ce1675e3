import os
from types import SimpleNamespace

import pytest
from hypothesis import settings

from deskmate.app import App
from deskmate.models.profiles import Profiles
from tests.scripted import ScriptedModels
from tests.standin import StandIn

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # There the offscreen platform finds no font by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%SystemRoot%\Fonts"))
os.environ["DESKMATE_WARM"] = "0"  # No test takes over the user's models, or leaves any behind.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

REAL_MODELS = {
    "chat": "HuggingFaceTB/SmolLM2-135M-Instruct",
    "embedding": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "reranker": "cross-encoder/ms-marco-MiniLM-L6-v2",
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a throwaway data folder, and a throwaway place for its backups."""
    monkeypatch.setenv("DESKMATE_BACKUPS", str(tmp_path / "backups"))
    monkeypatch.setenv("DESKMATE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def power(monkeypatch):
    """The computer is plugged in, until a test sets `power.power_plugged`."""
    battery = SimpleNamespace(power_plugged=True)
    monkeypatch.setattr("psutil.sensors_battery", lambda: battery, raising=False)
    return battery


@pytest.fixture
def models():
    return ScriptedModels()


@pytest.fixture
def app(models):
    with App(models=models) as opened:
        yield opened


@pytest.fixture
def space(app):
    return app.space()


@pytest.fixture
def real_app():
    with App() as opened:
        for role, name in REAL_MODELS.items():
            opened.use_model(role, name)
        yield opened


@pytest.fixture
def server(home):
    """A stand-in for a remote model, set up as the default profile."""
    with StandIn() as started:
        home.mkdir(mode=0o700, exist_ok=True)
        Profiles(home).change(None, url=started.url, model="stand-in")
        yield started
