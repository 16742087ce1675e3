"""The converter came with Deskmate, and it runs no code of a model's, loads no pickle and reaches no network."""

import json
import subprocess
import sys
import zipfile
from importlib import metadata

import numpy as np
import pytest
from safetensors.numpy import save_file

from deskmate_models import ModelError
from deskmate_models.install import install
from deskmate_models.local.runtime.converter import ARCHIVE, Converter


def test_the_converter_is_that_of_the_installed_runtime_and_has_its_licence():
    with zipfile.ZipFile(ARCHIVE) as archive:
        assert archive.comment.decode().startswith(f"llama-cpp-python=={metadata.version('llama-cpp-python')} --hash")
        assert archive.read("LICENSE").startswith(b"MIT License")


def test_a_missing_converter_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("deskmate_models.local.runtime.converter.ARCHIVE", tmp_path / "gone.zip")
    with pytest.raises(ModelError, match="Install Deskmate again"):
        Converter("model", tmp_path)


def test_a_tokenizer_of_the_models_own_is_not_run(models_dir, tmp_path, monkeypatch):
    """For this architecture, the converter asks transformers to trust the model's code."""
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    (folder := tmp_path / "mine").mkdir()
    shape = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 1}
    files = {
        "config.json": {"architectures": ["QWenLMHeadModel"], "vocab_size": 8, **shape},
        "tokenizer_config.json": {"auto_map": {"AutoTokenizer": ["own.Tokenizer", None]}, "chat_template": "Hello"},
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    save_file({"lm_head.weight": np.zeros((8, 32), np.float32)}, folder / "model.safetensors")
    with pytest.raises(ModelError, match="needs code of its own"):
        install("chat", str(folder))
    assert not (tmp_path / "ran").exists()


def test_pickled_weights_are_not_converted(models_dir, tmp_path):
    (folder := tmp_path / "mine").mkdir()
    for name in ("config.json", "pytorch_model.bin", "other.safetensors"):
        (folder / name).write_text("{}")
    with pytest.raises(ModelError, match=r"has no model\.safetensors"):
        install("chat", str(folder))


CONFINED = """
import os, pickle, sys, torch, urllib.request
from collections import OrderedDict
from pathlib import Path
from transformers.dynamic_module_utils import get_class_from_dynamic_module
from deskmate_models import ModelError
from deskmate_models.local.runtime.converter import Converter

folder = Path(sys.argv[1])
torch.save({}, folder / "weights.pt")
(folder / "own.py").write_text("class Own: pass")
Converter("model", folder)
for attempt in (
    lambda: torch.load(folder / "weights.pt", weights_only=True),
    lambda: pickle.loads(pickle.dumps(OrderedDict())),
    lambda: get_class_from_dynamic_module("own.Own", folder),
    lambda: urllib.request.urlopen(os.environ["HF_ENDPOINT"] + "/api/models/owner/model"),
):
    try:
        attempt()
    except ModelError as error:
        print(str(error).split("without ")[1].split(",")[0])
"""


def test_what_the_converters_process_refuses(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    refused = subprocess.check_output([sys.executable, "-c", CONFINED, tmp_path], text=True).splitlines()
    assert refused == ["loading a pickle", "loading a pickle", "running its own code", "the network"]
    assert hub.requests == []
