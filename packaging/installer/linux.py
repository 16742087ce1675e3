"""Packs the frozen folder as a Debian package and as a portable archive."""

from __future__ import annotations

import os
import platform
import re
import shutil
from pathlib import Path

import shell
from shell import SetupError

from installer.release import BUNDLED_LIBRARIES, HERE, NOTICES, PROGRAMS, Release, output, scratch

# What no link reveals: the certificates for downloads, Chinese text, a GPU, and opening links and folders.
ALSO_DEPENDS = "ca-certificates"
RECOMMENDS = "fonts-noto-cjk, libvulkan1, mesa-vulkan-drivers | vulkan-icd, xdg-utils"
OPTIONAL = {"libvulkan.so.1"}  # comes with a GPU's driver, and without it the CPU does the work
DESCRIPTION = "Models run locally, and are downloaded on first use or installed from a model pack."


def deb(folder: Path, release: Release) -> Path:
    """It owns nothing in a home folder and has no scripts, so no upgrade or removal can touch the user's data."""
    root = scratch("deb") / "deskmate"
    shutil.copytree(folder, root / "opt/deskmate", symlinks=True, copy_function=os.link)
    for source, place in {
        HERE / "deskmate.desktop": "usr/share/applications/deskmate.desktop",
        HERE / "deskmate.svg": "usr/share/icons/hicolor/scalable/apps/deskmate.svg",
        HERE / "deskmate.png": "usr/share/icons/hicolor/512x512/apps/deskmate.png",
        folder / "LICENSE": "usr/share/doc/deskmate/copyright",
        folder / NOTICES: f"usr/share/doc/deskmate/{NOTICES}",
    }.items():
        (root / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, root / place)
    for name in "usr/bin", "DEBIAN":
        (root / name).mkdir()
    for program in PROGRAMS:
        (root / "usr/bin" / program).symlink_to(f"/opt/deskmate/{program}")
    shell.must("chmod", "-R", "u=rwX,go=rX", root)

    architecture = (shell.output("dpkg", "--print-architecture") or "").strip()
    size = sum(file.lstat().st_size for file in root.rglob("*"))
    text = control(release, architecture, _linked_packages(folder), size)
    (root / "DEBIAN/control").write_text(text, encoding="utf-8")
    path = output(f"deskmate_{release.version}_{architecture}.deb")
    # xz would be a little smaller, and take several times as long to pack and to install.
    shell.must("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", root, path)
    return path


def control(release: Release, architecture: str, depends: list[str], size: int) -> str:
    fields = {
        "Package": "deskmate",
        "Version": release.version,
        "Architecture": architecture,
        "Maintainer": release.maintainer,
        "Installed-Size": str(size // 1024),
        "Section": "utils",
        "Priority": "optional",
        "Depends": ", ".join([ALSO_DEPENDS, *depends]),
        "Recommends": RECOMMENDS,
        "Description": f"local desktop assistant with memory\n {release.summary}\n {DESCRIPTION}",
    }
    return "".join(f"{name}: {value}\n" for name, value in fields.items())


def _linked_packages(folder: Path) -> list[str]:
    """The packages that hold what our files link directly.

    dpkg-shlibdeps takes minutes over this, and mistakes torch's own libgomp for the system's, which llama.cpp needs.
    """
    libraries: set[Path] = set()
    native = [*(folder / name for name in PROGRAMS), *folder.rglob("*.so"), *folder.rglob("*.so.*")]
    for file in native:
        direct = re.findall(r"NEEDED\s+(\S+)", shell.output("objdump", "--private-headers", file) or "")
        direct = [name for name in direct if name not in BUNDLED_LIBRARIES and name not in OPTIONAL]
        places = dict(re.findall(r"(\S+) => (\S+)", shell.output("ldd", file) or ""))
        libraries |= {Path(places[name]) for name in direct if places.get(name, "").startswith(("/lib", "/usr/lib"))}
        if lost := {name for name in direct if places.get(name) == "not"} - {each.name for each in native}:
            raise SetupError(f"{file} links {', '.join(lost)}, which this computer lacks. Install it, and build again.")
    # By the end of the path, as dpkg knows some under /lib and some under /usr/lib.
    owners = shell.output("dpkg-query", "--search", *(f"*/{each.parent.name}/{each.name}" for each in libraries))
    if owners is None:
        raise SetupError(f"One of these libraries is in no Debian package: {' '.join(map(str, libraries))}")
    return [_at_least(name) for name in sorted(set(re.findall(r"(?m)^([\w.+-]+)(?::\w+)?: /", owners)))]


def _at_least(package: str) -> str:
    """These two keep their names while they gain symbols, which our files may use."""
    if package not in ("libc6", "libstdc++6"):
        return package
    version = shell.output("dpkg-query", "--show", "--showformat=${source:Upstream-Version} ", package) or ""
    return f"{package} (>= {version.split()[0]})"


def archive(folder: Path, release: Release) -> Path:
    name = f"deskmate-{release.version}"
    top = scratch("archive") / name
    shutil.copytree(folder, top, symlinks=True, copy_function=os.link)
    for file in "deskmate.desktop", "deskmate.svg":
        shutil.copyfile(HERE / file, top / file)
    path = output(f"{name}-linux-{platform.machine()}.tar.gz")
    shell.must("tar", "--create", "--gzip", "--owner=0", "--group=0", "--file", path, "--directory", top.parent, name)
    return path
