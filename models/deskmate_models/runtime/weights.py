"""Load a GGUF file with llama.cpp, and say why when that fails."""

import ctypes
import os
from pathlib import Path

import llama_cpp

from ..interface import ModelError

_ERROR_LEVEL = 4
_errors: list[str] = []


def _note(level: int, text: bytes, _: object) -> None:
    if level == _ERROR_LEVEL and len(_errors) < 10:
        _errors.append(text.decode(errors="replace").strip())


_on_log = llama_cpp.llama_log_callback(_note)


def load(path: Path) -> llama_cpp.llama_model_p:
    if not path.is_file():
        raise ModelError(f"The chat model's file is missing: {path}")
    llama_cpp.llama_log_set(_on_log, ctypes.c_void_p())
    llama_cpp.llama_backend_init()
    _errors.clear()
    model: llama_cpp.llama_model_p | None = llama_cpp.llama_model_load_from_file(
        os.fsencode(path), llama_cpp.llama_model_default_params()
    )
    if not model:
        cause = _errors[0].split(": ", 1)[-1] if _errors else "no reason given"
        raise ModelError(f"The chat model's file {path} is damaged or of an unsupported kind ({cause}).")
    return model
