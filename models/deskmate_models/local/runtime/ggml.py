"""What llama-cpp-python does not bind of ggml: the devices that this build offers, and a GGUF file's layout."""

import os
import re
import sys
from collections import Counter
from ctypes import POINTER, Structure, byref, c_bool, c_char_p, c_int, c_int64, c_size_t, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import llama_cpp
from llama_cpp._ctypes_extensions import load_shared_library
from llama_cpp._ggml import libggml_base_path

from ..placement import Gpu

_GPU, _INTEGRATED_GPU = 1, 2
_K_QUANTS = range(10, 15)  # Q2_K to Q6_K


class _OpenOptions(Structure):
    _fields_ = (("no_alloc", c_bool), ("context", c_void_p))


_SIGNATURES: dict[str, tuple[Any, ...]] = {  # the result, then the arguments
    "ggml_backend_register": (None, c_void_p),
    "ggml_backend_dev_count": (c_size_t,),
    "ggml_backend_dev_get": (c_void_p, c_size_t),
    "ggml_backend_dev_type": (c_int, c_void_p),
    "ggml_backend_dev_description": (c_char_p, c_void_p),
    "ggml_backend_dev_memory": (None, c_void_p, POINTER(c_size_t), POINTER(c_size_t)),
    "ggml_backend_dev_backend_reg": (c_void_p, c_void_p),
    "ggml_backend_reg_name": (c_char_p, c_void_p),
    "gguf_init_from_file": (c_void_p, c_char_p, _OpenOptions),
    "gguf_free": (None, c_void_p),
    "gguf_get_n_tensors": (c_int64, c_void_p),
    "gguf_get_tensor_name": (c_char_p, c_void_p, c_int64),
    "gguf_get_tensor_size": (c_size_t, c_void_p, c_int64),
    "gguf_get_tensor_type": (c_int, c_void_p, c_int64),
}


@cache
def _function(name: str) -> Any:
    # A wheel holds each library under several names, as copies. Asked through llama's, the system finds the one in use.
    # Windows does not look that far, and has one name for each.
    libraries = ("ggml", "ggml-base") if sys.platform == "win32" else ("llama",)
    opened = (load_shared_library(library, libggml_base_path) for library in libraries)
    function = next(library[name] for library in opened if hasattr(library, name))
    function.restype, *function.argtypes = _SIGNATURES[name]
    return function


def call(name: str, *args: object) -> Any:
    result = _function(name)(*args)
    return result.decode(errors="replace") if isinstance(result, bytes) else result


def gpus(kinds: tuple[int, ...] = (_GPU, _INTEGRATED_GPU)) -> list[tuple[Gpu, int]]:
    """Each GPU, with ggml's handle of it."""
    llama_cpp.llama_backend_init()
    found = []
    for index in range(call("ggml_backend_dev_count")):
        handle = call("ggml_backend_dev_get", index)
        if (kind := call("ggml_backend_dev_type", handle)) in kinds:
            free, total = c_size_t(), c_size_t()
            call("ggml_backend_dev_memory", handle, byref(free), byref(total))
            backend = call("ggml_backend_reg_name", call("ggml_backend_dev_backend_reg", handle))
            backend = "Metal" if backend == "MTL" else backend
            name = call("ggml_backend_dev_description", handle)
            found.append((Gpu(backend, name, free.value, total.value, kind == _INTEGRATED_GPU), handle))
    return found


def layer_sizes(path: Path) -> list[int]:
    """Bytes of each layer's weights, in the order of offloading: the output, then last to first."""
    tensors = {name: size for name, size, _ in _tensors(path)}
    blocks: Counter[int] = Counter()
    for name, size in tensors.items():
        if block := re.match(r"blk\.(\d+)\.", name):
            blocks[int(block[1])] += size
    if not blocks:
        return []
    output = tensors.get("output.weight") or tensors.get("token_embd.weight", 0)
    return [output, *(blocks[index] for index in sorted(blocks, reverse=True))]


def is_k_quant(path: Path) -> bool:
    tensors = _tensors(path)
    return 2 * sum(size for _, size, kind in tensors if kind in _K_QUANTS) > sum(size for _, size, _ in tensors)


def _tensors(path: Path) -> list[tuple[str, int, int]]:
    """The name, bytes and type of each."""
    file = call("gguf_init_from_file", os.fsencode(path), _OpenOptions(True, None))
    if not file:
        return []  # loading the file will say what is wrong with it
    try:
        indexes = range(call("gguf_get_n_tensors", file))
        columns = ([call(f"gguf_get_tensor_{what}", file, i) for i in indexes] for what in ("name", "size", "type"))
        return list(zip(*columns, strict=True))
    finally:
        call("gguf_free", file)
