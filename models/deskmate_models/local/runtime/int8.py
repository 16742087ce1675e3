"""Makes a search model faster and smaller on a CPU by computing its linear layers in 8-bit integers.

torch's own dynamic quantization moves vectors to a cosine of 0.96 from the originals, which changes what search finds.
This way keeps them above 0.99, so that they can stand in one index with those from a GPU or another computer.
A reranker's scores keep their scale, and so its stored threshold holds.
ONNX Runtime is no help: exact, it is hardly faster than torch, and its 8-bit form moves vectors as far as torch's.
"""

import itertools
import warnings
from contextlib import suppress
from typing import Any

import torch

LEAST_COSINE = 0.99
MOST_SHIFT = 0.03  # of a score on average, as a share of the way from the lowest to the highest
_LARGEST_WEIGHT = 63  # with one bit more, sums overflow on a processor without VNNI
_LEAST_WIDTH = 16  # A narrower layer gives the score itself, and costs nothing.
_SAMPLES = [
    "The tenant must give two months' notice in writing, and the deposit of 1,450 euros is then returned.",
    "where does my sister live?",
    "合同自二〇二五年三月一日起生效，租金每月四千五百元。",
]
_PAIRS = list(itertools.product(["How much notice must the tenant give?", "租金是多少？"], _SAMPLES))


def quicken(model: Any) -> None:
    """An embedder whose vectors would move too far is left as it is, and so is a reranker whose scores would."""
    if "fbgemm" not in torch.backends.quantized.supported_engines:
        return
    linear = ((name, layer) for name, layer in model.named_modules() if type(layer) is torch.nn.Linear)
    layers = {name: layer for name, layer in linear if layer.out_features >= _LEAST_WIDTH}
    exact = _trial(model)
    for name, layer in layers.items():
        model.set_submodule(name, _Linear(layer))
    with suppress(AttributeError):  # Some models reach into a layer for its weights.
        if _is_close(exact, _trial(model)):
            return
    for name, layer in layers.items():
        model.set_submodule(name, layer)


def _trial(model: Any) -> torch.Tensor:
    """Scores, or a vector in each row."""
    if hasattr(model, "predict"):
        return torch.as_tensor(model.predict(_PAIRS, activation_fn=torch.nn.Identity())).flatten()
    return torch.as_tensor(model.encode(_SAMPLES))


def _is_close(exact: torch.Tensor, rounded: torch.Tensor) -> bool:
    if exact.dim() == 1:
        return bool((rounded - exact).abs().mean() <= MOST_SHIFT * (exact.max() - exact.min()))
    return bool(torch.cosine_similarity(exact, rounded).mean() >= LEAST_COSINE)


class _Linear(torch.nn.Module):
    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        weights = layer.weight.detach()
        scales = weights.abs().amax(1).clamp_min(1e-8).double() / _LARGEST_WEIGHT
        with warnings.catch_warnings(action="ignore"):  # torch means to move these types to another package
            rounded = torch.quantize_per_channel(weights, scales, torch.zeros_like(scales).long(), 0, torch.qint8)
        self._bias = torch.zeros(len(weights)) if layer.bias is None else layer.bias.detach()
        # What enters a narrowing layer is huge for a few tokens. Under one scale, the others would round to nothing.
        self._by_token = layer.in_features > layer.out_features
        self._packed = torch.ops.quantized.linear_prepack(rounded, None if self._by_token else self._bias)

    def forward(self, values: torch.Tensor) -> torch.Tensor:
        if not self._by_token:
            return self._times(values)
        scales = torch.maximum(values.amax(-1, keepdim=True), -values.amin(-1, keepdim=True)).clamp_min(1e-6)
        return torch.addcmul(self._bias, self._times(values / scales), scales)

    def _times(self, values: torch.Tensor) -> torch.Tensor:
        product: torch.Tensor = torch.ops.quantized.linear_dynamic(values, self._packed, reduce_range=False)
        return product
