"""The choice between CPU and GPU. Every GPU here is a stand-in."""

import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event, Timer

import gguf
import pytest

from deskmate_models import ModelError, Stopped
from deskmate_models.local.model_process import ModelProcess
from deskmate_models.local.placement import RESERVE, Footprint, Gpu, Placement, choose, place
from deskmate_models.local.runtime import ggml, weights
from deskmate_models.process import Child
from tests.models import tiny_models


@pytest.fixture(autouse=True)
def hosted_is_importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)


def gpu(room, integrated=False):
    return Gpu("CUDA", "card", RESERVE + room, 2 * RESERVE, integrated)


@pytest.mark.parametrize(("room", "layers"), [(-5, 0), (29, 0), (30, 1), (49, 2), (50, 3), (999, 3)])
def test_as_many_layers_as_fit(room, layers):
    assert choose([gpu(room)], [30, 10, 10]) == (gpu(room) if layers else None, layers)


def test_the_best_gpu_is_a_dedicated_one_with_room():
    shared = gpu(999, integrated=True)
    assert choose([shared, gpu(10), gpu(20)], [10] * 3) == (gpu(20), 2)
    assert choose([shared, gpu(5)], [10] * 3) == (shared, 3)


def test_devices_are_read_from_the_real_build():
    ((processor, handle),) = ggml.gpus(kinds=(0,))
    assert (processor.backend, bool(handle)) == ("CPU", True)
    assert processor.total > 2**28


LAYER_TOKEN = 2 * tiny_models.KEY_HEADS * tiny_models.HEAD * 2  # key and value, as float16


@pytest.mark.parametrize(
    ("architecture", "growing_layers", "state"),
    [
        ("llama", 2, 0),
        ("gemma3", 1, 5 * 256 * LAYER_TOKEN),  # a window is rounded up to 256 tokens
        ("mamba", 0, 2 * 64 * (3 + 16) * 4),
        ("qwen35", 1, 3 * (3 * 96 + 16 * 32) * 4),
        ("lfm2", 0, 256 * LAYER_TOKEN + 2 * 32 * 4),
    ],
)
def test_only_layers_that_see_the_whole_context_cost_memory_by_the_token(tmp_path, architecture, growing_layers, state):
    path = tiny_models.write(tmp_path / "模型.gguf", architecture, trained_length=12345)
    stored = sum(tensor.n_bytes for tensor in gguf.GGUFReader(path).tensors)
    # llama.cpp reports to a hundredth of a megabyte.
    expected = Footprint(stored, growing_layers * LAYER_TOKEN, pytest.approx(state, abs=5300), 12345)
    assert weights.footprint(path) == expected


def test_a_file_is_planned_from_its_own_layers_and_length(tmp_path, monkeypatch):
    path = tiny_models.write(tmp_path / "model.gguf", trained_length=2048)
    output, block = 4 * 260 * 32, 4 * 32 * (2 + 2 * 32 + 2 * 16 + 3 * 64)
    assert ggml.layer_sizes(path) == [output, block, block]
    for missing, layers in (0, 2), (1, 1):
        card = gpu(output + block + 2 * 2048 * LAYER_TOKEN - missing)
        monkeypatch.setattr(ggml, "gpus", lambda card=card: [(card, 42)])
        assert weights.plan(path, gpu=True) == (Placement("CUDA", "card", layers, 3), 42, 2048)
    path.write_bytes(b"GGUF damaged")
    with pytest.raises(ModelError, match="is damaged or of an unsupported kind"):
        weights.plan(path, gpu=True)


GB = 2**30
QWEN_4B = Footprint(2_500_000_000, 147_456, 0, 262_144)
QWEN_LAYERS = [QWEN_4B.weights // 37] * 37


@pytest.mark.parametrize(
    ("model", "memory", "length"),
    [
        (QWEN_4B, 7.5, 8192),
        (QWEN_4B, 16, 24_576),
        (QWEN_4B, 32, 71_680),
        (QWEN_4B, 256, 262_144),
        (replace(QWEN_4B, weights=9 * GB), 8, 8192),
        (replace(QWEN_4B, trained_length=2048), 4, 2048),
        (Footprint(2_500_000_000, 20_480, 150_000_000, 131_072), 7.5, 8192),
        (Footprint(2_500_000_000, 20_480, 150_000_000, 131_072), 16, 131_072),
        (Footprint(GB, 0, 50_000_000, 2**20), 8, 2**20),
    ],
)
def test_the_context_is_the_models_own_as_far_as_memory_allows(model, memory, length):
    assert place(model, [], int(memory * GB), []) == (Placement(), None, length)


@pytest.mark.parametrize(
    ("total", "free", "layers", "length"),
    [(1, 1, 0, 71_680), (4, 4, 20, 8192), (12, 12, 37, 23_552), (12, 11, 37, 23_552), (12, 6, 19, 23_552)],
)
def test_a_gpu_caps_the_context_by_its_total_memory(total, free, layers, length):
    card = Gpu("CUDA", "card", free * GB, total * GB)
    placement, chosen, planned = place(QWEN_4B, QWEN_LAYERS, 32 * GB, [card])
    assert (placement.layers, chosen, planned) == (layers, card if layers else None, length)


def placed(on_gpu, on_cpu, notices, gpu=True):
    return closing(ModelProcess("the model", "hosted:Loading", on_gpu, on_cpu, gpu=gpu, on_notice=notices.append))


@pytest.mark.parametrize("allowed", [True, False])
def test_a_working_gpu_is_used_if_allowed(allowed):
    with placed("load", "load", notices := [], allowed) as model:
        assert (model.loaded().call("on_gpu"), notices) == (allowed, [])


@pytest.mark.parametrize(("fate", "cause"), [("crash", "exit code 7"), ("fail", "out of device memory")])
def test_a_failing_gpu_gives_way_to_the_cpu_with_one_notice(fate, cause):
    with placed(fate, "load", notices := []) as model:
        model.start()
        assert model.place().backend == "CPU"
        model.rest(0)
        assert model.loaded().call("on_gpu") is False
    (notice,) = notices
    assert "runs on the CPU" in notice
    assert cause in notice


@pytest.mark.parametrize(("on_gpu", "on_cpu"), [("damaged", "load"), ("crash", "damaged")])
def test_a_damaged_model_is_not_blamed_on_the_gpu(on_gpu, on_cpu):
    with placed(on_gpu, on_cpu, notices := []) as model, pytest.raises(ModelError, match="It is damaged"):
        model.place()
    assert notices == []


def test_stop_works_while_a_model_loads():
    Timer(0.2, (stop := Event()).set).start()
    with placed("hang", "load", []) as model, pytest.raises(Stopped):
        model.place(stop=stop)


def test_only_an_idle_child_rests():
    with closing(Child("it", "hosted:Hosted")) as child:
        first = child.call("pid")
        child.rest(3600)
        with closing(child.stream("endless")) as stream:
            next(stream)
            child.rest(0)
        assert child.call("pid") == first
        child.rest(0)
        assert not child.running
        assert child.call("pid") != first


def test_children_have_telemetry_and_the_hub_switched_off(monkeypatch):
    names = ("HF_HUB_DISABLE_TELEMETRY", "ORT_DISABLE_TELEMETRY", "HF_HUB_OFFLINE")
    for name in names:
        monkeypatch.setenv(name, "0")
    with closing(Child("it", "os:environ.copy")) as child:
        assert [child.call("get", name) for name in names] == ["1"] * 3
