import subprocess
import sys

import pytest

from deskmate_models import catalogue, computer


@pytest.mark.parametrize(
    ("gigabytes", "name"), [(3.8, "MiniCPM5-2B"), (6, "MiniCPM5-2B"), (7.6, "Qwen3-4B-Instruct-2507")]
)
def test_the_default_chat_model_follows_the_memory(monkeypatch, gigabytes, name):
    monkeypatch.setattr(computer, "memory", lambda: gigabytes * 2**30)
    assert catalogue.default("chat") == name


@pytest.mark.parametrize("role", ["chat", "embedding", "reranker", "speech"])
def test_each_role_has_a_default_and_another_to_fall_back_on(role):
    default, stand_in = catalogue.lookup(catalogue.default(role)), catalogue.lookup(catalogue.stand_in(role))
    assert default != stand_in
    assert default.role == stand_in.role == role


@pytest.mark.parametrize(
    ("gigabytes", "names"),
    [(6, ["SmolLM3-3B", "SmolLM2-360M-Instruct"]), (16, ["MiniCPM5-2B", "SmolLM3-3B", "SmolLM2-360M-Instruct"])],
)
def test_the_order_of_the_chat_stand_ins(monkeypatch, gigabytes, names):
    monkeypatch.setattr(computer, "memory", lambda: gigabytes * 2**30)
    assert [entry.name for entry in catalogue.stand_ins("chat")] == names


def test_an_entry_answers_to_its_name_and_its_repository():
    for entry in catalogue.entries():
        assert catalogue.lookup(entry.name.upper()) is catalogue.lookup(entry.repo) is entry


def test_the_parent_imports_nothing_heavy():
    script = (
        "import sys, deskmate_models.local.models; from deskmate_models.install import find; find('chat', 'a/b');"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "torch", "llama_cpp", "huggingface_hub"}.isdisjoint(loaded)
