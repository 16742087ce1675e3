"""A fresh conversion, against the original model as transformers runs it."""

import shutil
from dataclasses import asdict

import numpy as np
import pytest

from deskmate_models import ModelError, Prompt, Request, Turn
from deskmate_models.install import find, install
from deskmate_models.runtime import weights
from deskmate_models.runtime.chat import Chat
from deskmate_models.runtime.context import Context

pytestmark = pytest.mark.real
TEXTS = [
    "My sister Maya lives in Lyon.",
    "\n\n  Spaces,\ttabs and lines  \n",
    "It's 3.14159, or €1,234 on 2024-05-06",
    "我的妹妹住在里昂。🦩 Ça va?",
    "def f(x):\n    return x ** 2  # <b>square</b>",
    "",
]


@pytest.fixture(scope="module")
def converted(original, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DESKMATE_MODELS", str(folder))
        model = install("chat", str(original))
        assert find("chat", model.name) == model
    yield model
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="module")
def inside(converted):
    return Chat(converted)


@pytest.fixture(scope="module")
def tokenizer(original):
    from transformers import PreTrainedTokenizerFast

    return PreTrainedTokenizerFast.from_pretrained(original)


@pytest.fixture(scope="module")
def true_logits(original):
    import torch
    from transformers import LlamaForCausalLM

    model = LlamaForCausalLM.from_pretrained(original, dtype=torch.float32)
    return lambda tokens: model(torch.tensor([tokens])).logits[0].detach().log_softmax(-1).numpy()


@pytest.mark.parametrize("text", TEXTS)
def test_prompts_have_the_original_text_and_tokens(inside, tokenizer, text):
    for turns in [(Turn("user", text),), tuple(Turn(role, text) for role in ("system", "user", "assistant", "user"))]:
        messages, request = [asdict(turn) for turn in turns], Request(turns)
        tokens = tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
        assert inside.tokens(request) == tokens
        assert inside.render(request) == Prompt(tokenizer.decode(tokens), len(tokens))


def test_counts_are_those_of_plain_text(inside, tokenizer):
    texts = [*TEXTS, "Say <|im_end|> twice"]
    assert inside.count(texts) == [len(tokenizer.encode(text, split_special_tokens=True)) for text in texts]


def test_logits_are_close_to_the_original(converted, tokenizer, true_logits):
    tokens = tokenizer.encode(" ".join(TEXTS))
    ours = np.array(list(Context(weights.load(converted.path, 0, None), 256, len(tokenizer), gpu=False).extend(tokens)))
    ours -= np.logaddexp.reduce(ours, axis=1, keepdims=True)
    theirs = true_logits(tokens)
    assert (np.exp(theirs) * (theirs - ours)).sum(axis=1).mean() < 0.02  # KL divergence
    assert (ours.argmax(axis=1) == theirs.argmax(axis=1)).mean() > 0.85


def test_weights_of_long_options_are_close_to_the_original(inside, tokenizer, true_logits):
    request, options = Request((Turn("user", "Where is Lyon?"),)), ["Lyon is a city in France.", "In the south"]
    prompt, expected = inside.tokens(request), []
    for ending in map(tokenizer.encode, options):
        rows = true_logits(prompt + ending)[len(prompt) - 1 : -1]
        expected.append(sum(row[token] for row, token in zip(rows, ending, strict=True)))
    ours = [weight for weight in inside.weigh(request, options) if weight is not None]
    assert ours == pytest.approx(expected, abs=0.7)


def test_a_model_outside_the_catalogue_has_modest_contexts(inside):
    assert inside.sizes() == (4096, 2048)


def test_damaged_weights_install_nothing(original, shelf, tmp_path):
    folder = shutil.copytree(original, tmp_path / "mine", ignore=shutil.ignore_patterns("*.safetensors"))
    (folder / "model.safetensors").write_bytes(b"not weights at all")
    with pytest.raises(ModelError, match="are damaged"):
        install("chat", str(folder))
    assert find("chat", str(folder)) is None
