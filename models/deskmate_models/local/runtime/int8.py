"""Makes an embedder faster on a CPU by computing its linear layers in 8-bit integers.

torch's own dynamic quantization moves vectors to a cosine of 0.96 from the originals, which changes what search finds.
This way keeps them above 0.99, so that they can stand in one index with those from a GPU or another computer.
"""

import warnings

import torch
from sentence_transformers import SentenceTransformer

LEAST_COSINE = 0.99
_LARGEST_WEIGHT = 63  # with one bit more, sums overflow on a processor without VNNI
_SAMPLES = [
    "The tenant must give two months' notice in writing, and the deposit of 1,450 euros is then returned.",
    "where does my sister live?",
    "合同自二〇二五年三月一日起生效，租金每月四千五百元。",
]


def quicken(model: SentenceTransformer) -> None:
    """A model whose vectors would move too far is left as it is."""
    if "fbgemm" not in torch.backends.quantized.supported_engines:
        return
    layers = {name: layer for name, layer in model.named_modules() if type(layer) is torch.nn.Linear}
    exact = model.encode(_SAMPLES, convert_to_tensor=True)
    for name, layer in layers.items():
        model.set_submodule(name, _Linear(layer))
    if torch.cosine_similarity(exact, model.encode(_SAMPLES, convert_to_tensor=True)).mean() < LEAST_COSINE:
        for name, layer in layers.items():
            model.set_submodule(name, layer)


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
