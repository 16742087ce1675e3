"""Whatever a context reuses, its logits are those of a fresh read, for every kind of architecture."""

import random
from contextlib import ExitStack, closing
from itertools import count, islice

import llama_cpp
import numpy as np
import pytest

from deskmate_models import ModelError, Stopped, computer
from deskmate_models.local.placement import CHECKPOINTS
from deskmate_models.local.runtime import cache as cache_module
from deskmate_models.local.runtime import cache_file, weights
from deskmate_models.local.runtime import context as context_module
from deskmate_models.local.runtime.context import Context
from tests.models import tiny_models
from tests.models.tiny_models import TURN_END, TURN_START, VOCABULARY_SIZE, WINDOW

SIZE = 4096
FORGETFUL = ["gemma3", "mamba", "qwen35", "lfm2"]
TOLERANCE = 0.01  # Logits are about 1, and the cache rounds to float16.


def only(*architectures):
    return pytest.mark.parametrize("model", architectures, indirect=True)


@pytest.fixture(scope="module", params=["llama", *FORGETFUL])
def model(request, tmp_path_factory):
    path = tiny_models.write(tmp_path_factory.mktemp("tiny") / "model.gguf", request.param)
    weights.footprint(path)  # also takes llama.cpp's log off the terminal
    yield (loaded := weights.load(path, 0, None))
    llama_cpp.llama_model_free(loaded)


def finish(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


class Watched:
    """A context, and what llama.cpp is really asked to do for it."""

    def __init__(self, model, monkeypatch):
        self.model = model
        self.decoded = 0
        self.capacity = 0
        self.refuses = lambda capacity: False
        decode, self._create = llama_cpp.llama_decode, llama_cpp.llama_init_from_model

        def counting(handle, batch):
            self.decoded += batch.n_tokens
            self.capacity = llama_cpp.llama_n_ctx(handle)
            return decode(handle, batch)

        def create(model, settings):
            return None if self.refuses(settings.n_ctx) else self._create(model, settings)

        self._decode = decode
        monkeypatch.setattr(llama_cpp, "llama_decode", counting)
        monkeypatch.setattr(llama_cpp, "llama_init_from_model", create)
        self.context = Context(model, SIZE, VOCABULARY_SIZE, gpu=False)

    def fresh(self, tokens):
        """The logits from a new llama.cpp context of the full size, with nothing of ours between."""
        settings = llama_cpp.llama_context_default_params()
        settings.n_ctx = settings.n_batch = SIZE
        settings.n_ubatch = 64
        settings.n_threads = settings.n_threads_batch = 1
        settings.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        with ExitStack() as stack:
            stack.callback(llama_cpp.llama_free, handle := self._create(self.model, settings))
            array = (llama_cpp.llama_token * len(tokens))(*tokens)
            assert self._decode(handle, llama_cpp.llama_batch_get_one(array, len(tokens))) == 0
            return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(handle, -1), (VOCABULARY_SIZE,)).copy()

    def check(self, logits, tokens):
        np.testing.assert_allclose(logits, self.fresh(tokens), atol=TOLERANCE, equal_nan=False)

    def ask(self, prompt, lane="chat", reply=()):
        """Check the logits after the prompt and after the reply, and return how many of the prompt were read."""
        self.decoded = 0
        self.context.enter(lane, prompt)
        self.check(finish(self.context.predict(prompt)), prompt)
        read = self.decoded
        if reply:
            self.check([*self.context.extend(reply)][-1], [*prompt, *reply])
        return read

    def read(self, prompt, lane="chat", slices=None):
        self.context.enter(lane, prompt)
        with closing(self.context.read(prompt)) as steps:
            list(islice(steps, slices))


@pytest.fixture
def watched(model, monkeypatch):
    monkeypatch.setattr(computer, "threads", lambda: 1)  # More only wait for each other on so small a model.
    watched = Watched(model, monkeypatch)
    with closing(watched.context):
        yield watched


def text(seed, length):
    return list(random.Random(seed).randbytes(length))


def turn(seed, length=40):
    return [TURN_START, *text(seed, length - 2), TURN_END]


SYSTEM = turn("system", 300)  # longer than llama.cpp's smallest sliding cache, so that it has really forgotten
OPENING = [TURN_START, *text("assistant", 3)]


def test_the_tiny_models_remember_enough_to_show_a_fault(watched):
    tail = text(0, WINDOW - 1)
    assert abs(watched.fresh(SYSTEM + tail) - watched.fresh(text(1, 300) + tail)).max() > 5 * TOLERANCE


def test_a_conversation_is_read_once(watched):
    first, reply = SYSTEM + turn(1) + OPENING, text(2, 30)
    assert watched.ask(first, reply=reply) == len(first)
    more = [TURN_END, *turn(3), *OPENING]
    assert watched.ask(first + reply + more) == len(more)


@pytest.mark.parametrize("length", [1, 5, 300])
def test_regenerating_reads_one_token(watched, length):
    prompt = SYSTEM + turn(1) + OPENING
    watched.ask(prompt, reply=text(2, length))
    assert watched.ask(prompt, reply=text(3, length)) == 1


def test_weighing_returns_to_its_stem_for_each_option(watched):
    watched.ask(stem := SYSTEM + turn(1) + OPENING)
    watched.decoded = 0
    for option in (text(seed, 3) for seed in range(4)):
        list(watched.context.read(stem))
        watched.check([*watched.context.extend(option)][-1], stem + option)
    assert watched.decoded <= 4 * 3 + 1


def test_a_rewritten_turn_is_read_from_its_start(watched):
    history = list(SYSTEM)
    watched.read(history)
    for number in range(CHECKPOINTS + 1):
        watched.read(history)
        with_sources = turn(f"sources {number}", 100) + OPENING
        assert watched.ask(history + with_sources, reply=text(number, 20)) == len(with_sources)
        history += (kept := turn(f"user {number}") + turn(f"reply {number}"))
        watched.decoded = 0
        watched.read(history)
        assert watched.decoded <= len(kept)
    assert watched.ask(SYSTEM + turn("another conversation")) <= 40


def test_a_turn_rewritten_after_several_tool_calls_does_not_cost_the_history(watched):
    history = SYSTEM + turn(1, 200) + turn(2, 200)
    prompt = history + turn("with sources")
    for step in range(5):
        watched.ask(prompt + OPENING, reply=text(step, 10))
        prompt += turn(f"call {step}") + turn(f"result {step}")
    assert watched.ask(history + turn("plain")) <= 40


def test_examples_are_read_once_for_many_texts(watched):
    examples = SYSTEM + turn(1) + turn(2) + turn(3) + turn(4)
    watched.ask(examples + turn("first", 300) + OPENING)
    for seed in range(CHECKPOINTS + 1):
        assert watched.ask(examples + turn(f"text {seed}", 60) + OPENING) <= 60 + len(OPENING)


def test_prompts_that_part_within_a_turn_are_soon_read_from_there(watched):
    document = text("document", 400)
    counts = [watched.ask(document + turn(seed, 300)) for seed in range(3)]
    assert counts[-1] <= 300


# A sliding cache has 256 cells, so its window is whole up to a cut of about 232.
@pytest.mark.parametrize("cut", [1, 2, WINDOW, 231, 232, 233, 234, 290, 600])
@pytest.mark.parametrize("copied", [False, True])
def test_a_cut_anywhere(watched, cut, copied):
    watched.ask(whole := text(0, 600), reply=[7])
    if copied:
        watched.ask(text(1, 30), lane="other")
    watched.ask(whole[:-cut] + text(2, 3))


@only("llama", "gemma3")
def test_a_short_cut_needs_no_checkpoint_where_the_window_is_whole(watched):
    watched.ask(whole := text(0, 600))
    assert watched.ask(whole[:-50] + text(1, 3)) == 3


def test_a_lane_comes_back_with_its_checkpoints(watched):
    lanes = {name: turn(name, 300) + turn(1) for name in ("chat", "title", "facts")}
    for name, start in lanes.items():
        watched.ask(start + turn(2, 100) + OPENING, name, reply=text(3, 30))
    for name, start in lanes.items():
        assert watched.ask(start + turn(2, 100) + OPENING, name) == 1
    for name, start in lanes.items():
        assert watched.ask(start + turn(4), name) <= 40


def test_a_lane_borrows_from_another_and_leaves_it_whole(watched):
    watched.ask(first := SYSTEM + turn(1, 100), "first")
    watched.ask(text(0, 50), "second")
    assert watched.ask(SYSTEM + turn(2), "third") <= 40
    assert watched.ask(first, "first") == 1


def stashed_bytes(context):
    return sum(len(kept.state) + sum(map(len, kept.reading.checkpoints.values())) for kept in context._stash.values())


@only(*FORGETFUL)
def test_checkpoints_count_towards_the_stash_and_go_before_the_lane(watched, monkeypatch):
    prompt = SYSTEM + turn(1) + turn(2) + OPENING
    watched.ask(prompt)
    watched.ask(text(0, 30), "other")
    monkeypatch.setattr(context_module, "_STASHED_BYTES", limit := stashed_bytes(watched.context) - 1)
    watched.ask(prompt)
    watched.ask(text(0, 30), "other")
    assert 0 < stashed_bytes(watched.context) <= limit
    assert watched.ask([*prompt, 7]) == 1


def test_a_stopped_read_goes_on_from_where_it_was(watched):
    prompt = SYSTEM + turn(1, 100) + OPENING
    watched.read(prompt, slices=3)
    done = watched.decoded
    assert 0 < done < len(prompt)
    watched.ask(text(0, 30), "other")
    assert watched.ask(prompt) == len(prompt) - done


@pytest.mark.parametrize("steps", [1, 12, 25])
def test_a_stop_within_a_slice_spoils_nothing(watched, monkeypatch, steps):
    watched.ask(SYSTEM + turn(1))
    prompt, asked = SYSTEM + turn(1) + turn(2, 100) + OPENING, count(1)
    with monkeypatch.context() as patch, pytest.raises(Stopped):
        patch.setattr(cache_module, "is_cancelled", lambda: next(asked) >= steps)
        watched.read(prompt)
    assert watched.ask(prompt) <= 100 + len(OPENING) + 1


def test_a_saved_reading_goes_on_in_another_context(watched, tmp_path):
    watched.ask(history := SYSTEM + turn(1, 800) + turn(2), reply=text(3, 30))
    cache_file.write(tmp_path / "1", "model", watched.context.saved())
    watched.context.close()
    prompt = history + turn(4)
    watched.context.consider(cache_file.read(tmp_path / "1", "model"), prompt)
    assert watched.ask(prompt) <= 41


@only("llama", "phi3", *FORGETFUL)
def test_it_grows_without_reading_again_and_gives_the_memory_back(watched):
    watched.ask(start := SYSTEM + turn(1, 700))
    small = watched.capacity
    assert small < SIZE
    watched.decoded = 0
    watched.check([*watched.context.extend(reply := text(2, 50))][-1], start + reply)
    assert watched.decoded == 50
    assert watched.ask(start + reply + turn(3, 1100)) == 1100
    assert watched.capacity == SIZE
    assert watched.ask(SYSTEM + turn(4)) <= 40
    assert watched.capacity == (1024 if small == 1024 else SIZE)  # phi3 starts at half, and so never shrinks


def test_a_long_lane_comes_back_to_a_context_that_has_shrunk(watched):
    watched.ask(long := turn(0, 2100), "long")
    watched.ask(text(1, 30), "short")
    assert watched.capacity == 1024
    assert watched.ask(long, "long") == 1


@only("llama")
def test_it_holds_its_size_and_no_more(watched):
    watched.ask(full := text(0, SIZE))
    with pytest.raises(ModelError, match="holds 4,096 tokens"):
        list(watched.context.extend([7]))
    assert watched.ask(full) == 1


def test_a_refusal_to_grow_loses_nothing(watched):
    watched.refuses = lambda capacity: capacity > 1024
    with pytest.raises(ModelError, match="could not make room for 2,048 tokens"):
        watched.ask(long := SYSTEM + turn(1, 800))
    assert watched.ask(SYSTEM + turn(2)) <= 40
    watched.refuses = lambda capacity: False
    assert watched.ask(long) <= 800


@only("llama")
def test_it_does_not_grow_into_memory_that_is_not_there(watched, monkeypatch):
    monkeypatch.setattr(computer, "spare_memory", lambda: 100_000)
    with pytest.raises(ModelError, match="Memory may have run out"):
        watched.ask(SYSTEM + turn(1, 800))
    assert watched.ask(SYSTEM + turn(2)) <= 40


@only("qwen35")
def test_it_works_again_after_even_its_old_memory_was_refused(watched):
    watched.refuses = lambda capacity: True
    for _ in range(2):
        with pytest.raises(ModelError, match="could not make room"):
            watched.ask(SYSTEM + turn(1, 800))
    watched.refuses = lambda capacity: False
    watched.ask(SYSTEM + turn(2))


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_these(watched, seed):
    choices = random.Random(seed)
    prompts, asked, read = [SYSTEM], 0, 0
    for step in range(30):
        earlier = choices.choice(prompts[-4:])
        cut = choices.choice([0, 0, 1, choices.randrange(2 * WINDOW), choices.randrange(len(earlier))])
        prompt = earlier[: max(1, len(earlier) - cut)]
        for part in range(choices.randrange(3)):
            prompt = (prompt + turn(f"{seed} {step} {part}", choices.choice([3, 40, 40, 500])))[:1300]
        lane, reply = choices.choice("abc"), text(step, choices.choice([0, 2, 40]))
        if choices.random() < 0.3:
            watched.read(prompt, lane, slices=choices.choice([None, 1, 5]))
        else:
            asked, read = asked + len(prompt), read + watched.ask(prompt, lane, reply)
        prompts.append(prompt + reply)
        assert len(watched.context._held.checkpoints) <= CHECKPOINTS
    assert read < 0.8 * asked
