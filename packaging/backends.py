"""Which builds of llama.cpp suit this computer. A toolkit alone is not enough: a driver must show a GPU."""

from __future__ import annotations

import os
import platform
import re
import shlex
import shutil
import sys
from typing import NamedTuple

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
# Each by name: their defaults depend on SOURCE_DATE_EPOCH.
X86_EXTENSIONS = ("SSE42", "AVX", "AVX2", "BMI2", "FMA", "F16C")
# For the compiler: a native build ignores ggml's own GGML_AMX_* options.
NO_AMX = "-mno-amx-tile -mno-amx-int8 -mno-amx-bf16"


class Build(NamedTuple):
    """One way to compile llama.cpp. The name stands for the rest, in messages and in the cache."""

    name: str
    backend: str = CPU
    cmake_args: str = ""
    compiler_flags: str = ""


NATIVE = Build(CPU)


def builds(backend: str) -> list[Build]:
    """The builds to try, from the fastest to the plainest."""
    x86 = platform.machine() in ("x86_64", "AMD64")
    header = _native_header() if x86 else ""
    # Some GCCs declare that ldtilecfg reads one pointer, and so drop most of ggml's AMX configuration.
    bad_amx = "#define __AMX_INT8__" in header and re.search(r"ldtilecfg.*const void \*\*", header)
    found = [
        Build(f"{name}-no-amx", name, compiler_flags=NO_AMX) if bad_amx else Build(name, name)
        for name in dict.fromkeys((backend, CPU))
    ]
    if x86 and (not header or "#define __AVX2__" in header):
        found.append(Build("avx2", cmake_args=generic(extensions=True)))
    return [*found, Build("baseline", cmake_args=generic(extensions=False))]


def generic(*, extensions: bool) -> str:
    """CMake's arguments for a build that uses nothing special to this processor: at most AVX2 and its peers."""
    names = X86_EXTENSIONS if platform.machine() in ("x86_64", "AMD64") else ()
    return " ".join(["-DGGML_NATIVE=OFF", *(f"-DGGML_{name}={'ON' if extensions else 'OFF'}" for name in names)])


def _native_header() -> str:
    """The compiler's intrinsics and macros for this processor. Empty without GCC or Clang."""
    if sys.platform == "win32":
        return ""
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    return shell.output(*compiler, "-march=native", "-E", "-dD", "-include", "immintrin.h", "-xc++", os.devnull) or ""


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
