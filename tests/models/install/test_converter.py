"""A fresh conversion, against the original model as transformers runs it."""

import json
import shutil
from types import SimpleNamespace

import gguf
import numpy as np
import psutil
import pytest

from deskmate_models import ModelError, Prompt, Request, Stopped, Turn
from deskmate_models.install import conversion, find, install
from deskmate_models.local.runtime import weights
from deskmate_models.local.runtime.chat import Chat
from deskmate_models.local.runtime.context import Context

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
        messages, request = [{"role": turn.role, "content": turn.content} for turn in turns], Request(turns)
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


def test_damaged_weights_install_nothing(original, models_dir, tmp_path):
    folder = shutil.copytree(original, tmp_path / "mine", ignore=shutil.ignore_patterns("*.safetensors"))
    (folder / "model.safetensors").write_bytes(b"not weights at all")
    with pytest.raises(ModelError, match="are damaged"):
        install("chat", str(folder))
    assert find("chat", str(folder)) is None


def setting(model, key):
    return gguf.GGUFReader(model.path).fields[key].contents()


def test_a_tiny_model_keeps_eight_bits(converted):
    assert setting(converted, "general.file_type") == gguf.LlamaFileType.MOSTLY_Q8_0


@pytest.fixture
def published(hub, original, tmp_path):
    """SmolLM3's architecture with random weights, on the hub."""
    from transformers import SmolLM3Config, SmolLM3ForCausalLM

    folder = shutil.copytree(original, tmp_path / "published", ignore=shutil.ignore_patterns("*.safetensors"))
    shape = {"hidden_size": 256, "intermediate_size": 256, "num_hidden_layers": 2, "num_attention_heads": 4}
    config = SmolLM3Config(vocab_size=49152, pad_token_id=2, bos_token_id=1, eos_token_id=2, **shape)
    SmolLM3ForCausalLM(config).bfloat16().save_pretrained(folder)
    (folder / "generation_config.json").write_text('{"temperature": 0.6, "top_p": 0.95}')
    hub.files = {file.name: file.read_bytes() for file in folder.iterdir()}
    return folder


def test_a_stopped_conversion_keeps_the_download_and_the_next_gives_four_bits(published, hub, models_dir, monkeypatch):
    def stop(progress):
        if progress.label.startswith("Converting") and progress.total:
            raise Stopped

    monkeypatch.setattr(conversion, "_TINY", 10**6)
    before = psutil.Process().children()
    with pytest.raises(Stopped):
        install("chat", "owner/model", stop)
    assert psutil.Process().children() == before
    assert [file.name for file in models_dir.rglob("converted*")] == []

    hub.downloads.clear()
    model = install("chat", "owner/model", (seen := []).append)
    assert hub.downloads == []
    done = [progress.done for progress in seen if progress.label.startswith("Converting")]
    assert (done, done[-1]) == (sorted(done), 100)
    assert setting(model, "general.file_type") == gguf.LlamaFileType.MOSTLY_Q4_K_M
    assert [setting(model, f"general.sampling.{key}") for key in ("temp", "top_p")] == pytest.approx([0.6, 0.95])
    assert Chat(model).count(["Hello"]) == [1]
    assert not list(models_dir.rglob("*.safetensors"))


def test_an_unknown_tokenizer_is_refused_before_the_weights_are_fetched(published, hub):
    tokenizer = json.loads(hub.files["tokenizer.json"])
    tokenizer["model"]["merges"] = tokenizer["model"]["merges"][:5]
    hub.files["tokenizer.json"] = json.dumps(tokenizer).encode()
    with pytest.raises(ModelError, match="does not know its tokenizer"):
        install("chat", "owner/model")
    assert "model.safetensors" not in dict(hub.downloads)


def test_a_local_folder_needs_room_for_its_conversion(original, models_dir, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=400 * 10**6))
    with pytest.raises(ModelError, match="needs 413 MB, and the disk has 400 MB free"):
        install("chat", str(original))
