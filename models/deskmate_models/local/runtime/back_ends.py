"""Loads the parts of llama.cpp that compute, and proves them.

The installers carry one for each kind of processor and one for GPUs. A build from source has its own linked in.
"""

import ctypes
import os
from contextlib import closing, suppress
from pathlib import Path

import llama_cpp
import numpy as np
from llama_cpp._ggml import libggml_base_path

from ..placement import Gpu, NothingPlainer
from . import ggml
from .cache import Cache
from .vocabulary import Vocabulary

FOLDER = Path(libggml_base_path)
_COMMONEST = "haswell"  # AVX2. A fault that is special to a newer processor ends here, at nearly the same speed.
_TRIAL_TOKENS = 12  # A GPU reads up to eight with the kernels for one.
_LEAST_AGREEMENT = 0.9


def load(gpu: bool, plainer: int = 0) -> str:
    """Call it once, before anything else of llama.cpp, which would look for back ends in the current folder.

    Takes the processor's best, or one so many steps plainer, and returns its name. A linked one has none.
    """
    if not gpu:  # A linked back end reads these, and then keeps away from drivers that may be broken.
        os.environ.update(CUDA_VISIBLE_DEVICES="-1", GGML_DISABLE_VULKAN="1")
    variants = {file.stem.partition("ggml-cpu-")[2]: _open(file) for file in FOLDER.glob("*ggml-cpu-*")}
    ladder = steps({name: library.ggml_backend_score() for name, library in variants.items()}) if variants else [""]
    if plainer >= len(ladder):
        raise NothingPlainer("This computer's processor is too old for a local chat model.")
    if variants:
        for file in (*FOLDER.glob("*ggml-vulkan.*"), *FOLDER.glob("*ggml-metal.*")) if gpu else ():
            with suppress(OSError):  # A computer with no driver lacks the library that it links.
                _register(_open(file))
        _register(variants[ladder[plainer]])
    return ladder[plainer]


def steps(scores: dict[str, int]) -> list[str]:
    """The variants to try, in order. ggml scores one that the processor cannot run as 0."""
    able = sorted(filter(scores.__getitem__, scores), key=scores.__getitem__, reverse=True)
    return [name for name in able if name in (able[0], _COMMONEST, able[-1])]


def _open(file: Path) -> ctypes.CDLL:
    # Not ggml's own loader, which on Windows cannot take every user's name in a path.
    return ctypes.CDLL(str(file))


def _register(library: ctypes.CDLL) -> None:
    library.ggml_backend_init.restype = ctypes.c_void_p
    if registry := library.ggml_backend_init():
        ggml.call("ggml_backend_register", registry)


def prove(model: llama_cpp.llama_model_p, vocabulary: Vocabulary, gpu: bool) -> None:
    """A faulty driver may give nonsense instead of an error. So one token is read in a batch and then alone."""
    tokens = vocabulary.encode(" one two three four" * _TRIAL_TOKENS)[:_TRIAL_TOKENS]
    with closing(Cache(model, 2 * _TRIAL_TOKENS, gpu)) as cache:

        def logits(start: int) -> np.ndarray:
            (row,) = cache.decode(tokens[start:], start, outputs=1)
            return np.ctypeslib.as_array(row, (vocabulary.size,)).copy()

        in_batch = logits(0)
        if not cache.cut(len(tokens) - 1):
            cache.clear()
            cache.decode(tokens[:-1], 0, outputs=0)
        alone = logits(len(tokens) - 1)
    with np.errstate(all="ignore"):
        if not np.corrcoef(in_batch, alone)[0, 1] >= _LEAST_AGREEMENT:  # also where it is not a number
            raise RuntimeError("A short trial gave wrong results.")


class Probe:
    """Hosted in a child process, since asking a broken driver can crash."""

    def gpus(self) -> list[Gpu]:
        load(gpu=True)
        return [gpu for gpu, _ in ggml.gpus()]
