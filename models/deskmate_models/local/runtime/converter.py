"""Drives llama.cpp's converter and quantizer. Each is hosted in a child process that does nothing else."""

import ctypes
import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from ... import computer
from ...install.conversion import USE_A_GGUF
from ...install.kinds import CHAT_WEIGHTS
from ...interface import ModelError

ARCHIVE = Path(__file__).with_name("llama-converter.zip")  # made by hatch_build.py
_QUANTIZER_BUFFER = 2**27  # bytes; its own limit is 8 GB
_ERROR_LEVEL = 4


class Converter:
    def __init__(self, name: str, folder: Path) -> None:
        if not ARCHIVE.is_file():
            raise ModelError(f"{name} cannot be converted, since {ARCHIVE} is missing. Install Deskmate again.")
        self._name = name
        self._folder = folder
        sys.path[:0] = [str(ARCHIVE), str(ARCHIVE / "gguf-py")]
        _confine(name)
        self._gguf, self._conversion = import_module("gguf"), import_module("conversion")

    def check(self) -> None:
        """Refuse a model by its settings and its tokenizer, which need no weights."""
        with self._plain_errors():
            kind = self._kind()
            try:
                model = self._model(kind, Path(os.devnull))
            except ModelError:
                raise
            except Exception:  # a few architectures look at their weights first, so the conversion must tell
                return
            model.set_vocab()

    def parameters(self) -> int:
        from safetensors import SafetensorError, safe_open

        if not (paths := [path for path in self._folder.iterdir() if CHAT_WEIGHTS.fullmatch(path.name)]):
            raise ModelError(f"{self._folder} has no model.safetensors, whole or in parts.")
        try:
            files: list[Any] = [safe_open(path, "pt") for path in paths]
        except SafetensorError as error:
            raise ModelError(f"The weights of {self._name} in {self._folder} are damaged: {error}") from error
        return sum(math.prod(file.get_slice(key).get_shape()) for file in files for key in file.offset_keys())

    def write(self, target: Path) -> None:
        """A GGUF file of 16-bit weights. One tensor at a time is in memory."""
        import torch

        with self._plain_errors(), torch.inference_mode():
            self._model(self._kind(), target).write()

    def _kind(self) -> Any:
        conversion = self._conversion
        settings = conversion.ModelBase.load_hparams(self._folder, is_mistral_format=False)
        architecture = conversion.get_model_architecture(settings, conversion.ModelType.TEXT)
        try:
            kind = conversion.get_model_class(architecture)
        except NotImplementedError:
            raise ModelError(f"{self._name} has the architecture {architecture}, which llama.cpp lacks.") from None
        if not self._gguf.SpecialVocab(self._folder).chat_template:
            raise ModelError(f"{self._name} has no chat template, so it is not a chat model.")
        return kind

    def _model(self, kind: Any, target: Path) -> Any:
        return kind(self._folder, self._gguf.LlamaFileType.MOSTLY_F16, target, model_name=Path(self._name).name)

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (ModelError, MemoryError):
            raise
        except Exception as error:
            cause = " ".join(str(error).split()).rstrip(".")[:300] or type(error).__name__
            if "trust_remote_code" in str(error):
                cause = "it needs code of its own, which Deskmate never runs"
            elif "pre-tokenizer" in cause:
                cause = "llama.cpp does not know its tokenizer"
            elif isinstance(error, KeyError):
                cause = f"its settings lack something ({cause})"
            raise ModelError(f"{self._name} cannot be converted: {cause}. {USE_A_GGUF}") from error


def _confine(name: str) -> None:
    """For some architectures the converter would run a model's own code, load its pickles or download more."""
    import torch
    from transformers import AutoTokenizer, dynamic_module_utils

    def refuse(need: str) -> NoReturn:
        raise ModelError(f"{name} cannot be converted without {need}, which Deskmate does not allow. {USE_A_GGUF}")

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("socket.connect", "socket.getaddrinfo"):
            refuse("the network")
        # This process is sent its paths as pickles.
        if event == "pickle.find_class" and arguments[0].partition(".")[0] != "pathlib":
            refuse("loading a pickle")

    load_tokenizer: Any = AutoTokenizer.from_pretrained
    replacements: list[tuple[object, str, object]] = [
        # Many models that offer code of their own do without it.
        (AutoTokenizer, "from_pretrained", lambda *a, **k: load_tokenizer(*a, **k | {"trust_remote_code": False})),
        (dynamic_module_utils, "get_cached_module_file", lambda *a, **k: refuse("running its own code")),
        (torch, "load", lambda *a, **k: refuse("loading a pickle")),
    ]
    for replacement in replacements:
        setattr(*replacement)
    sys.addaudithook(audit)


class Quantizer:
    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, source: Path, target: Path, precision: str) -> None:
        import llama_cpp

        errors: list[bytes] = []
        note = llama_cpp.llama_log_callback(
            lambda level, text, _: errors.append(text) if level == _ERROR_LEVEL else None
        )
        llama_cpp.llama_log_set(note, ctypes.c_void_p())
        options = llama_cpp.llama_model_quantize_default_params()
        options.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{precision}")
        options.nthread, options.max_buf_size = computer.threads(), _QUANTIZER_BUFFER
        if llama_cpp.llama_model_quantize(os.fsencode(source), os.fsencode(target), ctypes.pointer(options)):
            cause = errors[-1].decode(errors="replace").strip() if errors else "llama.cpp gave no reason"
            raise ModelError(f"{self._name} cannot be quantized: {cause}. {USE_A_GGUF}")
