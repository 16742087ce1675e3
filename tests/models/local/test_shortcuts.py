"""Guessed tokens, kept readings and fewer threads save time, and change no word."""

import os
from collections import namedtuple
from dataclasses import replace
from types import SimpleNamespace

import gguf
import llama_cpp
import numpy as np
import pytest

from deskmate_models import Request, Turn, computer
from deskmate_models.install import Installed
from deskmate_models.local.runtime import cache_file, free_cores, weights
from deskmate_models.local.runtime.chat import Chat
from deskmate_models.local.runtime.guesses import Costs
from deskmate_models.local.runtime.sampling import Sampler
from tests.models import tiny_models

SOURCE = "The tenant gives two months of notice, and the deposit of 1,450 euros is then returned. "
LONG = Request((Turn("user", SOURCE * 4),), max_tokens=4, temperature=0)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(computer, "threads", lambda: 1)

    def make(architecture="llama"):
        if not (path := tmp_path / f"{architecture}.gguf").exists():
            tiny_models.write(path, architecture)
        return Chat(Installed("chat", "tiny", path, None))

    return make


@pytest.fixture
def batches(monkeypatch):
    sizes, decode = [], llama_cpp.llama_decode
    monkeypatch.setattr(
        llama_cpp, "llama_decode", lambda own, batch: sizes.append(batch.n_tokens) or decode(own, batch)
    )
    return sizes


@pytest.fixture
def filed(tmp_path):
    (tmp_path / "prompts").mkdir()
    return replace(LONG, cache_file=tmp_path / "prompts" / "1")


def words(chat, request):
    return "".join(piece for piece in chat.respond(request) if isinstance(piece, str))


@pytest.mark.parametrize("architecture", ["llama", "gemma3", "qwen35"])
def test_right_and_wrong_guesses_leave_the_same_logits(load, batches, monkeypatch, architecture):
    def write():
        reply, seen = iter(b"The deposit of 1,450 euros is kept, and the tenant gives two weeks of notice."), []
        monkeypatch.setattr(Sampler, "choose", lambda _, logits, greedy: seen.append(logits) or next(reply))
        chat = load(architecture)
        batches.clear()
        words(chat, Request((Turn("user", SOURCE),), max_tokens=70))
        return seen, len(batches)

    monkeypatch.setattr(Costs, "favour_guessing", lambda _: True)
    guessed, fewer = write()
    monkeypatch.setattr(Costs, "favour_guessing", lambda _: False)
    plain, steps = write()
    assert max(abs(one - other).max() for one, other in zip(guessed, plain, strict=True)) < 0.01
    assert fewer < 0.7 * steps if architecture == "llama" else fewer == steps  # The others cannot take a guess back.


@pytest.mark.parametrize(("seconds", "goes_on"), [(1.5, True), (3.2, False)])
def test_guessing_is_tried_and_goes_on_only_where_it_is_cheap(seconds, goes_on):
    costs = Costs()
    for plain, guessed in (9, 20), (1, seconds):
        costs.note(0, plain)
        assert costs.favour_guessing()
        costs.note(3, guessed)
    assert costs.favour_guessing() == goes_on


@pytest.mark.parametrize(
    ("features", "k_quant", "repacked"),
    [("AVX2", True, False), ("AVX2", False, True), ("AVX2 = 1 | AVX512", True, True), ("NEON", True, True)],
)
def test_weights_are_repacked_unless_that_is_known_to_lose(monkeypatch, tmp_path, features, k_quant, repacked):
    monkeypatch.setattr(llama_cpp, "llama_print_system_info", lambda: f"CPU : {features} = 1 |".encode())
    kind = gguf.GGMLQuantizationType["Q4_K" if k_quant else "Q4_0"]
    writer = gguf.GGUFWriter(path := tmp_path / "model.gguf", "llama")
    writer.add_tensor("weight", np.zeros((4, 144), np.uint8), raw_dtype=kind)
    for step in writer.write_header_to_file, writer.write_kv_data_to_file, writer.write_tensors_to_file, writer.close:
        step()
    assert weights._gains_by_repacking(path) == repacked


def test_a_chat_goes_on_after_another_and_after_a_restart(load, batches, filed):
    chat = load()
    expected = words(chat, filed)
    assert not filed.cache_file.exists()
    words(chat, Request((Turn("user", "Other."),), max_tokens=1, cache_file=filed.cache_file.with_name("2")))
    for model in chat, load():
        batches.clear()
        assert words(model, filed) == expected
        assert batches[0] == 1


@pytest.mark.parametrize("fault", ["cut", "changed", "empty", "another model's"])
def test_a_file_that_cannot_serve_is_passed_over(load, batches, filed, tmp_path, fault):
    chat, file = load(), filed.cache_file
    expected = words(chat, filed)
    list(chat.save())
    saved = file.read_bytes()
    middle = len(saved) // 2
    spoilt = {"cut": saved[:middle], "changed": saved[:middle] + b"\1" * 99 + saved[middle + 99 :], "empty": b""}
    file.write_bytes(spoilt.get(fault, saved))
    if fault not in spoilt:
        os.utime(tmp_path / "llama.gguf", (1, 1))
    chat = load()
    batches.clear()
    assert words(chat, filed) == expected
    assert sum(batches) > len(SOURCE) * 4


def test_nothing_is_saved_once_its_folder_has_been_wiped(load, filed):
    chat = load()
    words(chat, filed)
    filed.cache_file.parent.rmdir()
    list(chat.save())
    assert not filed.cache_file.parent.exists()


def test_a_chat_without_a_file_is_not_saved_in_the_last_ones(load, filed):
    chat = load()
    words(chat, filed)
    words(chat, Request((Turn("user", "A secret. " * 40),), max_tokens=1))
    list(chat.save())
    assert b"secret" not in bytes(token % 256 for token in cache_file.tokens_in(filed.cache_file, chat._identity))


def test_the_oldest_files_make_room(load, filed, monkeypatch):
    chat = load()
    words(chat, filed)
    saved, folder = chat._main.saved(), filed.cache_file.parent
    monkeypatch.setattr(cache_file, "FOLDER_BYTES", 2.5 * len(saved.state))
    for number in 1, 2, 3:
        cache_file.write(folder / str(number), "model", saved)
        os.utime(folder / str(number), (number, number))
    assert sorted(file.name for file in folder.iterdir()) == ["2", "3"]


def test_an_unfinished_turn_is_read_ahead(load, batches):
    chat = load()
    list(chat.read_ahead(LONG))
    batches.clear()
    words(chat, replace(LONG, turns=(Turn("user", SOURCE * 4 + "How much?"),), max_tokens=1))
    assert sum(batches) < 40


@pytest.mark.parametrize(("idle", "own", "threads"), [(4, 0, 4), (0, 4, 4), (1, 2, 3), (0.2, 2, 2), (0, 0.3, 1)])
def test_the_threads_fit_the_cores_that_others_leave(monkeypatch, idle, own, threads):
    seconds = iter(range(1, 9))
    monkeypatch.setattr(computer, "threads", lambda: 4)
    monkeypatch.setattr(free_cores, "time", SimpleNamespace(monotonic=lambda: 9, sleep=lambda seconds: None))
    monkeypatch.setattr(free_cores, "_sample", lambda: free_cores._Sample(now := next(seconds), idle * now, own * now))
    with free_cores.FreeCores() as given:
        assert given == threads


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux lists them in files")
def test_slow_cores_and_second_threads_are_not_counted(tmp_path):
    assert computer._fast_cores(tmp_path) == 0
    (tmp_path / "cpu_core").mkdir()
    (tmp_path / "cpu_core/cpus").write_text("0-3,6\n")
    for cpu in range(12):
        (folder := tmp_path / f"system/cpu/cpu{cpu}/topology").mkdir(parents=True)
        (folder / "core_id").write_text(f"{cpu // 2}\n")
    assert computer._fast_cores(tmp_path) == 3


@pytest.mark.parametrize("listed", [0, 4])
def test_processors_of_which_the_system_tells_nothing_count_as_free(monkeypatch, listed):
    """Some sandboxes give only zeros, and some containers number the processors anew."""
    monkeypatch.setattr(computer, "threads", lambda: 4)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2, 3}, raising=False)
    monkeypatch.setattr("psutil.cpu_times", lambda percpu: [namedtuple("Times", "user idle")(0, 0)] * listed)
    with free_cores.FreeCores() as given:
        assert given == 4
