"""Which build of llama.cpp suits this computer. A toolkit alone is not enough: a driver must show a GPU."""

from __future__ import annotations

import os
import platform
import shutil
import sys

import shell
from shell import SetupError

VARIABLE = "DESKMATE_BACKEND"
CPU = "cpu"
CMAKE_ARGS = {
    CPU: "-DGGML_METAL=OFF",
    "cuda": "-DGGML_CUDA=ON",
    "metal": "-DGGML_METAL=ON",
    "vulkan": "-DGGML_VULKAN=ON",
}


def asked() -> str:
    name = os.environ.get(VARIABLE, "").strip().lower()
    if name not in ("", "auto", *CMAKE_ARGS):
        raise SetupError(f"{VARIABLE} is '{name}', but must be one of auto, {', '.join(CMAKE_ARGS)}.")
    return "" if name == "auto" else name


def choose() -> str:
    if name := asked():
        return name
    if sys.platform == "darwin":
        return "metal" if platform.machine() == "arm64" else CPU
    nvidia = "GPU " in (shell.output("nvidia-smi", "-L") or "")
    if nvidia and shutil.which("nvcc"):
        return "cuda"
    # Vulkan also lists software renderers, whose type is CPU.
    devices = shell.output("vulkaninfo", "--summary") or ""
    vulkan = "DISCRETE_GPU" in devices or "INTEGRATED_GPU" in devices
    if vulkan and shutil.which("glslc"):
        return "vulkan"
    if nvidia or vulkan:
        toolkit = "the CUDA toolkit (nvcc)" if nvidia else "the Vulkan SDK (glslc)"
        shell.say(f"This computer has a GPU but not {toolkit}, so the chat model will run on the CPU.")
    return CPU
