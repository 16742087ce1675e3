from contextlib import closing
from dataclasses import replace

import numpy as np
import psutil
import pytest
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer
from tokenizers import Tokenizer

from deskmate_models import ModelError, catalogue
from deskmate_models.install import Installed, install
from deskmate_models.local.models import Encoders
from deskmate_models.local.runtime import int8

pytestmark = pytest.mark.real


@pytest.fixture(scope="module")
def encoders():
    with closing(Encoders()) as encoders:
        yield encoders


@pytest.fixture(scope="module")
def multilingual():
    return install("embedding", catalogue.stand_in("embedding"))


@pytest.fixture(scope="module")
def english():
    return install("reranker", catalogue.stand_in("reranker"))


def test_a_name_is_known_without_starting_anything(multilingual):
    before, encoders = psutil.Process().children(), Encoders()
    assert encoders.embedder(multilingual).name == multilingual.name
    assert psutil.Process().children() == before


def test_vectors_have_unit_length_and_keep_their_order(encoders, multilingual):
    embedder = encoders.embedder(multilingual)
    texts = ["The cat is asleep on the sofa.", *["Taxes are due \ud83d", ""] * 40, "猫在沙发上睡觉。"]
    vectors = embedder.embed(texts)
    assert (vectors.shape, vectors.dtype) == ((len(texts), 384), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert vectors[0] @ vectors[-1] > 0.8 > vectors[0] @ vectors[1]
    assert embedder.embed([]).shape == (0, 384)


def test_prefixes_are_added(encoders, multilingual):
    entry = replace(multilingual.entry, query_prefix="query: ", passage_prefix="passage: ")
    plain = [encoders.embedder(multilingual).embed([text])[0] for text in ("query: cats", "passage: cats")]
    prefixed = encoders.embedder(replace(multilingual, entry=entry))
    assert prefixed.embed(["cats"], query=True)[0] == pytest.approx(plain[0], abs=1e-4)
    assert prefixed.embed(["cats"])[0] == pytest.approx(plain[1], abs=1e-4)


@pytest.mark.parametrize(("asked", "most"), [(30, 30), (1000, 126)])
def test_spans_fit_and_lose_nothing(encoders, multilingual, asked, most):
    tokenizer = Tokenizer.from_file(str(multilingual.path / "tokenizer.json"))
    tokenizer.no_truncation()
    texts = ["🦩 Flamingos stand on one leg. " * 60, "合同在五月到期。" * 80, ""]
    for text, spans in zip(texts, encoders.embedder(multilingual).fit(texts, asked), strict=True):
        parts = [text[start:end] for start, end in spans]
        assert "".join(parts).replace(" ", "") == text.replace(" ", "")
        assert all(part.endswith((".", "。", "🦩")) for part in parts)
        if parts:
            assert most / 2 < max(len(tokenizer.encode(part, add_special_tokens=False)) for part in parts) <= most


def test_vectors_stay_close_to_those_of_the_plain_model(encoders, multilingual):
    texts = ["Maya lives in Lyon.", "猫在沙发上睡觉。", "The invoice of 3 May is still open. " * 9, "ok"]
    exact = SentenceTransformer(str(multilingual.path), device="cpu").encode(texts, normalize_embeddings=True)
    assert (exact * encoders.embedder(multilingual).embed(texts)).sum(1).min() > 0.99


def test_a_model_that_rounding_would_spoil_is_left_exact(multilingual, monkeypatch):
    monkeypatch.setattr(int8, "_LARGEST_WEIGHT", 1)
    model = SentenceTransformer(str(multilingual.path), device="cpu")
    exact = model.encode("Maya lives in Lyon.")
    int8.quicken(model)
    assert (model.encode("Maya lives in Lyon.") == exact).all()


def test_scores_stay_close_to_those_of_the_plain_model_and_ignore_their_company(encoders, english):
    question, texts = "Where does Maya live?", ["Maya lives in Lyon.", "Maya has a cat.", "Taxes are due. " * 30]
    plain = CrossEncoder(str(english.path), device="cpu", activation_fn=torch.nn.Identity())
    exact = plain.predict([(question, text) for text in texts])
    scores = encoders.reranker(english).score(question, texts)
    assert scores == pytest.approx(exact, abs=0.05 * float(np.ptp(exact)))
    assert scores[:1] == encoders.reranker(english).score(question, texts[:1])


def test_a_reranker_that_rounding_would_spoil_is_left_exact(english, monkeypatch):
    monkeypatch.setattr(int8, "_LARGEST_WEIGHT", 1)
    model, pairs = CrossEncoder(str(english.path), device="cpu"), [("Where does Maya live?", "Maya lives in Lyon.")]
    exact = model.predict(pairs)
    int8.quicken(model)
    assert model.predict(pairs) == exact


def test_scores_are_raw_logits(encoders, english):
    reranker = encoders.reranker(english)
    near, far = reranker.score("Where does Maya live?", ["Maya lives in Lyon.", "Taxes are due. " * 400])
    assert near > 1 and far < -1
    assert reranker.score("anything", []) == []


@pytest.mark.parametrize("in_catalogue", [True, False])
def test_an_english_reranker_does_not_read_chinese(encoders, english, in_catalogue):
    reranker = encoders.reranker(english if in_catalogue else replace(english, entry=None))
    assert reranker.reads("Where is the café? 🦩") and reranker.reads("42")
    assert not reranker.reads("这份合同什么时候到期？")


def test_a_missing_or_damaged_folder(encoders, tmp_path):
    embedder = encoders.embedder(Installed("embedding", "mine", tmp_path / "mine"))
    with pytest.raises(ModelError, match="is missing"):
        embedder.embed(["text"])
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "config.json").write_text("{")
    with pytest.raises(ModelError, match="is damaged"):
        embedder.embed(["text"])
