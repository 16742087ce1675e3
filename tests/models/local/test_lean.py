import subprocess
import sys

import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers

from deskmate_models.local.runtime import encoders, lean

TEXTS = [
    "The rent is due on the first day of each month.",
    "def f():\n    return  [1, 2]   # two\n\n\tpass ",
    " Revenue: 1,450 % (see p. 3) \u00a0 合同在五月到期。 🦩",
    "",
]


@pytest.mark.parametrize("kind", [torch.float32, torch.float16, torch.bfloat16])
def test_word_vectors_come_from_the_file_unchanged(tmp_path, kind):
    stored = torch.randn(30_000, 4).to(kind)
    save_file({"a lookalike": stored.flip(0), "bias": torch.ones(3), "words": stored}, tmp_path / "model.safetensors")
    model = torch.nn.Sequential(torch.nn.Embedding.from_pretrained(stored.float()))
    lean.leave_words_on_disk(model, tmp_path)
    ids = torch.tensor([[29_999, 7, 7], [0, 12_345, 7]])
    assert list(model.parameters()) == []
    assert torch.equal(model(ids), stored.float()[ids])
    assert torch.equal(model[0].weight, stored.float())
    with pytest.raises(IndexError):
        model(torch.tensor([30_000]))


def test_a_table_that_no_file_holds_stays_in_memory(tmp_path):
    save_file({"words": torch.randn(30_000, 4)}, tmp_path / "model.safetensors")
    model = torch.nn.Sequential(table := torch.nn.Embedding(30_000, 4))
    lean.leave_words_on_disk(model, tmp_path)
    assert model[0] is table


def test_what_only_training_needs_is_imported_on_first_use():
    program = """
import gc, sys
from deskmate_models.local.runtime import encoders
assert gc.isenabled() and not {"scipy", "sklearn"} & sys.modules.keys()
from sentence_transformers.util.tensor import coo_matrix
assert coo_matrix([[0, 5]]).nnz == 1
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "steps",
    [
        {"pre_tokenizer": pre_tokenizers.ByteLevel(add_prefix_space=False)},
        {"pre_tokenizer": pre_tokenizers.Metaspace()},
        {"pre_tokenizer": pre_tokenizers.BertPreTokenizer()},
        {"normalizer": normalizers.Sequence([normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")])},
    ],
)
def test_counting_word_by_word_gives_the_tokenizers_own_count(steps):
    tokenizer = Tokenizer(models.BPE(unk_token="?"))
    for name, step in steps.items():
        setattr(tokenizer, name, step)
    tokenizer.train_from_iterator(TEXTS, trainers.BpeTrainer(special_tokens=["?"], show_progress=False))
    count = encoders._counter(tokenizer)
    assert list(map(count, TEXTS)) == [len(tokenizer.encode(text)) for text in TEXTS]
