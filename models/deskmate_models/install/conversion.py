"""Decide whether a model can be converted to GGUF, and have a child process do it."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any

from ..interface import ModelError, OnProgress, Progress
from ..process import Child

USE_A_GGUF = "Choose a GGUF file of this model instead."


def llama_config(name: str, folder: Path) -> dict[str, Any]:
    """The model's config.json, provided that the converter can follow all of it."""
    try:
        config = dict(json.loads((folder / "config.json").read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{name} has no readable config.json: {error}") from error
    architecture = ", ".join(config.get("architectures") or [config.get("model_type", "unknown")])
    if architecture != "LlamaForCausalLM":
        raise ModelError(f"{name} has the architecture {architecture}, and only Llama can be converted. {USE_A_GGUF}")
    rope = config.get("rope_scaling") or config.get("rope_parameters") or {}
    unsupported = {
        "scaled positions": rope.get("rope_type", rope.get("type", "default")) != "default",
        "biases": config.get("attention_bias") or config.get("mlp_bias"),
        "quantized weights": config.get("quantization_config"),
        "an activation other than SiLU": config.get("hidden_act", "silu") != "silu",
    }
    for feature, used in unsupported.items():
        if used:
            raise ModelError(f"{name} uses {feature}, which cannot be converted. {USE_A_GGUF}")
    return {"rope_theta": rope.get("rope_theta", 10_000)} | config


def convert(name: str, folder: Path, target: Path, report: OnProgress) -> None:
    config = llama_config(name, folder)
    label = f"Converting {name}"
    report(Progress(label))
    child = Child(f"the converter of {name}", "deskmate_models.runtime.converter:Converter", name, folder, config)
    with closing(child):
        for done, total in child.stream("write", target):
            report(Progress(label, done, total))
