"""Where the installed program runs its chat model, and how fast."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from deskmate_models.install import Installed
from deskmate_models.local.models import LocalChat
from deskmate_models.local.placement import Placement
from installer.trial.root import DATA, Root, expect

SOFTWARE_GPU = "GGML_VK_VISIBLE_DEVICES=0"
LEAST_SPEED = 0.9
ROUNDS = 3


def through_lavapipe(folder: Path) -> list[str]:
    """The variables for Mesa's software device, from a folder such as conda-forge's `mesa-lavapipe` makes.

    Debian 12's own is six times slower, so that Deskmate gives it up as hung.
    """
    (driver,) = folder.glob("share/vulkan/icd.d/lvp*.json")
    return [SOFTWARE_GPU, f"VK_ICD_FILENAMES={driver}"]


def _chat_file(root: Root) -> tuple[Path, Installed]:
    """As we see it, and as the program does."""
    (file,) = (root / DATA).rglob("*.gguf")
    return file, Installed("chat", file.name, Path("/", file.relative_to(root.folder)))


def _placement(root: Root, *variables: str) -> Placement:
    with root.as_python(*variables), closing(LocalChat(_chat_file(root)[1])) as chat:
        return chat.place()


def device(root: Root) -> str:
    """With no Vulkan library at all, unless the whole trial goes through Vulkan."""
    if SOFTWARE_GPU not in root.variables:
        placed = _placement(root)
        expect(placed.backend == "CPU" and placed.device, "a variant for this processor", placed)
        return str(placed)
    root.apt("install", "libvulkan1")
    placed, unasked = _placement(root), _placement(root, "env", "--unset=GGML_VK_VISIBLE_DEVICES")
    expect(placed.backend == "Vulkan" and placed.layers, "layers on Vulkan", placed)
    expect(unasked.backend == "CPU", "no software device unless it is asked for", unasked)
    return str(placed)


def speed(root: Root) -> str:
    """Against the build in .venv, which is compiled for this processor. Keep the computer otherwise idle."""
    file, inside = _chat_file(root)
    with closing(LocalChat(Installed("chat", file.name, file), gpu=False)) as native:
        native.place()
        with root.as_python(), closing(LocalChat(inside, gpu=False)) as frozen:
            rounds = [(frozen.measure(), native.measure()) for _ in range(ROUNDS)]
    seen = []
    for work in "reading", "writing":
        ours, theirs = (max(getattr(one, work) for one in side) for side in zip(*rounds, strict=True))
        seen.append(f"{work} {ours:.1f} against {theirs:.1f} tokens a second, {ours / theirs:.2f}")
        expect(ours >= LEAST_SPEED * theirs, f"at least {LEAST_SPEED} of the speed", seen)
    return "; ".join(seen)
