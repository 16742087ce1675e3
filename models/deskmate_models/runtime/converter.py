"""Convert Llama-architecture safetensors to a GGUF file with Q8_0 weights."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from ..install.conversion import USE_A_GGUF
from ..interface import ModelError

_Q8_0 = gguf.GGMLQuantizationType.Q8_0
# A GGUF names the way that text is split before merging. These are llama.cpp's names for tokenizer.json's steps.
_SPLITTERS = {("Digits", "ByteLevel"): "smollm", ("ByteLevel",): "gpt-2"}


class Converter:
    def __init__(self, name: str, folder: Path, config: dict[str, Any]) -> None:
        self._name = name
        self._folder = folder
        self._config = config
        self._heads: int = config["num_attention_heads"]
        self._key_heads: int = config.get("num_key_value_heads") or self._heads

    def write(self, target: Path) -> Iterator[tuple[int, int]]:
        """Write the file, yielding how many tensors are done and how many there are."""
        writer = gguf.GGUFWriter(target, "llama")
        self._add_shape(writer)
        self._add_tokenizer(writer)
        try:
            yield from self._add_tensors(writer)
        except SafetensorError as error:
            raise ModelError(f"The weights of {self._name} in {self._folder} are damaged: {error}") from error
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
        writer.close()

    def _add_shape(self, writer: gguf.GGUFWriter) -> None:
        config = self._config
        head_size = config.get("head_dim") or config["hidden_size"] // self._heads
        writer.add_name(Path(self._name).name)
        writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
        writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
        writer.add_vocab_size(config["vocab_size"])
        writer.add_context_length(config["max_position_embeddings"])
        writer.add_block_count(config["num_hidden_layers"])
        writer.add_embedding_length(config["hidden_size"])
        writer.add_feed_forward_length(config["intermediate_size"])
        writer.add_head_count(self._heads)
        writer.add_head_count_kv(self._key_heads)
        writer.add_key_length(head_size)
        writer.add_value_length(head_size)
        writer.add_rope_dimension_count(head_size)
        writer.add_rope_freq_base(float(config["rope_theta"]))
        writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    def _add_tokenizer(self, writer: gguf.GGUFWriter) -> None:
        tokenizer = json.loads((self._folder / "tokenizer.json").read_bytes())
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre(self._splitter(tokenizer))

        size = self._config["vocab_size"]
        texts = [f"[PAD{token}]" for token in range(size)]
        kinds = [gguf.TokenType.UNUSED] * size
        for text, token in tokenizer["model"]["vocab"].items():
            texts[token], kinds[token] = text, gguf.TokenType.NORMAL
        for added in tokenizer["added_tokens"]:
            texts[added["id"]] = added["content"]
            kinds[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        writer.add_token_list(texts)
        writer.add_token_types(kinds)

        special = gguf.SpecialVocab(self._folder, load_merges=True, n_vocab=size)
        if not special.chat_template:
            raise ModelError(f"{self._name} has no chat template, so it is not a chat model.")
        special.add_to_gguf(writer, quiet=True)

    def _splitter(self, tokenizer: dict[str, Any]) -> str:
        first = tokenizer.get("pre_tokenizer") or {}
        steps = first.get("pretokenizers", [first])
        name = _SPLITTERS.get(tuple(step.get("type") for step in steps))
        usual = all(
            step.get("individual_digits", True) and step.get("use_regex", True) and not step.get("add_prefix_space")
            for step in steps
        )
        if not name or not usual or tokenizer.get("normalizer") or "merges" not in tokenizer["model"]:
            raise ModelError(f"{self._name} has a kind of tokenizer that cannot be converted. {USE_A_GGUF}")
        return name

    def _add_tensors(self, writer: gguf.GGUFWriter) -> Iterator[tuple[int, int]]:
        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, self._config["num_hidden_layers"])
        # Read through torch, because numpy has no bfloat16.
        files: list[Any] = [safe_open(path, "pt") for path in sorted(self._folder.glob("*.safetensors"))]
        tensors = [(file, key) for file in files for key in file.offset_keys() if not key.endswith("inv_freq")]
        for done, (file, key) in enumerate(tensors, 1):
            name = names.get_name(key, try_suffixes=(".weight",))
            if name is None:
                raise ModelError(f"{self._name} has a tensor, {key}, that a Llama model does not. {USE_A_GGUF}")
            weights = file.get_tensor(key).float().numpy()
            if name.endswith("attn_q.weight"):
                weights = _interleave(weights, self._heads)
            elif name.endswith("attn_k.weight"):
                weights = _interleave(weights, self._key_heads)
            if weights.ndim == 2 and weights.shape[1] % gguf.GGML_QUANT_SIZES[_Q8_0][0] == 0:
                writer.add_tensor(name, gguf.quantize(weights, _Q8_0), raw_dtype=_Q8_0)
            else:
                writer.add_tensor(name, weights)
            yield done, len(tensors)


def _interleave(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Transformers rotates the two halves of a head against each other, and llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
