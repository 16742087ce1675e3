"""Choosing llama.cpp's back ends, and falling back.

Two tests need a build with a GPU. Mesa's software device serves, if `GGML_VK_VISIBLE_DEVICES=0` asks for it.
"""

import json
import os
import shutil
import subprocess
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from deskmate_models import ModelError, Request, Turn, Usage
from deskmate_models.install import Installed
from deskmate_models.local import models
from deskmate_models.local.model_process import ModelProcess
from deskmate_models.local.placement import NothingPlainer
from deskmate_models.local.runtime import back_ends, ggml
from deskmate_models.local.runtime import cache as cache_module
from deskmate_models.local.runtime.chat import Chat
from tests.models import tiny_models

STORY = Request((Turn("user", "Tell a long story about a fox."),), max_tokens=24)
# Back ends round differently, which can tip a close choice, as in a story.
PLANET = Request((Turn("user", "What is the largest planet in our solar system?"),), max_tokens=12)
CITIES = Request(
    (Turn("user", "Name three cities in France."),),
    schema={"type": "array", "items": {"enum": ["Paris", "Lyon", "里昂"]}, "minItems": 3, "maxItems": 3},
)
gpus = cache(models.gpus)


@pytest.fixture(autouse=True)
def hosted_is_importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)


@pytest.mark.parametrize(
    ("scores", "steps"),
    [
        ({"x64": 1, "sse42": 5, "haswell": 64, "icelake": 900, "zen4": 1500}, ["zen4", "haswell", "x64"]),
        ({"x64": 1, "sse42": 5, "haswell": 64, "zen4": 0}, ["haswell", "x64"]),
        ({"x64": 1, "sse42": 5, "haswell": 0}, ["sse42", "x64"]),
        ({"apple_m1": 3, "apple_m4": 0}, ["apple_m1"]),
        ({"haswell": 0}, []),
    ],
)
def test_variants_are_tried_from_the_best_that_the_processor_runs(scores, steps):
    assert back_ends.steps(scores) == steps


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_one_variant_is_loaded_and_the_gpu_only_if_it_is_wanted_and_has_a_driver(tmp_path, monkeypatch):
    for number, (name, score) in enumerate({"vulkan": 0, "cpu-x64": 1, "cpu-haswell": 64, "cpu-zen4": 0}.items(), 1):
        source = f"int ggml_backend_score() {{return {score};}} long ggml_backend_init() {{return {number};}}"
        command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / f"libggml-{name}.so"]
        subprocess.run(command, input=source, text=True, check=True)
    (tmp_path / "libggml-metal.so").write_text("This one cannot be opened.")
    registered = []
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(back_ends, "FOLDER", tmp_path)
    monkeypatch.setattr(ggml, "call", lambda name, registry: registered.append(registry))
    assert [back_ends.load(True), back_ends.load(False), back_ends.load(False, 1)] == ["haswell", "haswell", "x64"]
    assert registered == [1, 3, 3, 2]
    with pytest.raises(NothingPlainer):
        back_ends.load(False, 2)


@pytest.mark.parametrize("architecture", ["llama", "gemma3", "mamba"])
@pytest.mark.parametrize("nonsense", [np.nan, 0, "noise"])
def test_a_back_end_that_gives_nonsense_fails_its_trial(tmp_path, monkeypatch, architecture, nonsense):
    chat = Chat(Installed("chat", "tiny", tiny_models.write(tmp_path / "tiny.gguf", architecture)))
    back_ends.prove(chat._model, chat._vocabulary, gpu=False)
    decode = cache_module.Cache.decode

    def spoilt(self, tokens, start, outputs):
        rows = decode(self, tokens, start, outputs)
        if outputs and len(tokens) > 1:
            logits = np.ctypeslib.as_array(rows[0], (tiny_models.VOCABULARY_SIZE,))
            logits[:] = np.random.default_rng(0).normal(size=len(logits)) if nonsense == "noise" else nonsense
        return rows

    monkeypatch.setattr(cache_module.Cache, "decode", spoilt)
    with pytest.raises(RuntimeError, match="wrong results"):
        back_ends.prove(chat._model, chat._vocabulary, gpu=False)


def stepping(notices, *fates):
    return closing(ModelProcess("it", "hosted:Stepping", fates, gpu=True, on_notice=notices.append, plainer=2))


@pytest.mark.parametrize("fates", [("crash", "load", "load"), ("fail", "crash", "load")])
def test_code_that_fails_on_this_processor_gives_way_to_plainer_code(fates):
    with stepping(notices := [], *fates) as model:
        assert model.loaded().call("step") == fates.index("load")
    assert ["runs more slowly" in notice for notice in notices] == [True]


def test_with_nothing_plainer_the_failure_itself_is_told():
    with stepping(notices := [], "crash") as model, pytest.raises(ModelError, match="exit code 7"):
        model.place()
    assert notices == []


@pytest.fixture
def offloaded(monkeypatch):
    def make(installed, layers, failure=None, notices=None):
        def process(label, _, *args, **options):
            return ModelProcess(label, "offloaded:Offloaded", layers, failure, *args, **options)

        monkeypatch.setattr(models, "ModelProcess", process)
        return closing(models.LocalChat(installed, on_notice=([] if notices is None else notices).append))

    return make


@pytest.mark.parametrize(("request_", "token"), [(STORY, 9), (CITIES, 4)])
def test_the_cpu_goes_on_from_the_token_at_which_the_gpu_crashed(offloaded, tmp_path, request_, token):
    tiny = Installed("chat", "tiny", tiny_models.write(tmp_path / "tiny.gguf"))  # unquantized, so no choice is close
    with offloaded(tiny, 99, ("crash", token), notices := []) as failing:
        *pieces, usage = failing.respond(request_)
        assert failing.place().backend == "CPU"
        *expected, whole = failing.respond(request_)
    assert (pieces, usage) == (expected, whole)
    assert isinstance(usage, Usage)
    assert request_ is STORY or len(json.loads("".join(pieces))) == 3
    assert ["runs on the CPU" in notice for notice in notices] == [True]


@pytest.fixture
def real_gpu():
    if not gpus():
        pytest.skip("needs a GPU")


@pytest.mark.real
def test_all_some_and_no_layers_on_the_gpu_give_the_same_words(real_gpu, offloaded, tiny_chat):
    replies = {}
    for layers in 99, 12, 0:
        with offloaded(tiny_chat, layers) as chat:
            replies[chat.place().layers] = "".join(chat.stream(PLANET))
    assert list(replies) == [31, 12, 0]
    assert set(replies.values()) == {replies[0]} != {""}


@pytest.mark.real
def test_an_error_of_the_gpu_goes_back_to_the_cpu_too(real_gpu, offloaded, tiny_chat):
    with offloaded(tiny_chat, 99, ("error", 5), notices := []) as failing:
        assert "".join(failing.stream(PLANET)) == "".join(failing.stream(PLANET))
    assert ["llama.cpp error -3" in notice for notice in notices] == [True]
