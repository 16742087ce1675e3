"""The choice between CPU and GPU. Every GPU here is a stand-in."""

from contextlib import closing
from pathlib import Path
from threading import Event, Timer

import gguf
import numpy as np
import pytest

from deskmate_models import ModelError, Stopped
from deskmate_models.placed import Placed
from deskmate_models.placement import RESERVE, Gpu, Placement, choose
from deskmate_models.process import Child
from deskmate_models.runtime import ggml, weights


@pytest.fixture(autouse=True)
def hosted_is_importable(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))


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


def test_a_layer_counts_its_weights_and_its_cache(tmp_path, monkeypatch):
    writer = gguf.GGUFWriter(path := tmp_path / "模型.gguf", "llama")
    writer.add_embedding_length(64)
    writer.add_head_count(8)
    writer.add_head_count_kv(2)
    for name, floats in {"token_embd": 80, "blk.0.a": 8, "blk.0.b": 8, "blk.1.a": 32}.items():
        writer.add_tensor(f"{name}.weight", np.zeros(floats, np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    cache = 100 * 2 * 2 * 8 * 2  # tokens, key and value, heads, width, bytes
    assert ggml.layer_sizes(path, 100) == [320, 128 + cache, 64 + cache]
    monkeypatch.setattr(ggml, "gpus", lambda: [(gpu(500 + cache), 42)])
    assert weights.plan(path, 100, gpu=True) == (Placement("CUDA", "card", 2, 3), 42)
    path.write_bytes(b"GGUF damaged")
    assert weights.plan(path, 100, gpu=True) == (Placement(), None)


def placed(on_gpu, on_cpu, notices, gpu=True):
    return closing(Placed("the model", "hosted:Loading", on_gpu, on_cpu, gpu=gpu, on_notice=notices.append))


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
