"""Packs the frozen folder as a Debian package and as a portable archive."""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
from pathlib import Path

import shell
from shell import SetupError

from installer.release import HERE, NOTICES, PROGRAMS, Release, output, scratch

# What no link reveals: the certificates for downloads, Chinese text, and opening links and folders.
ALSO_DEPENDS = "ca-certificates"
RECOMMENDS = "fonts-noto-cjk, xdg-utils"
DESCRIPTION = "Models run locally, and are downloaded on first use or installed from a model pack."


def deb(folder: Path, release: Release) -> Path:
    """It owns nothing in a home folder and has no scripts, so no upgrade or removal can touch the user's data."""
    work = scratch("deb")
    root = work / "debian" / release.name
    shutil.copytree(folder, root / "opt/deskmate", symlinks=True, copy_function=os.link)
    for source, place in {
        HERE / "deskmate.desktop": "usr/share/applications/deskmate.desktop",
        HERE / "deskmate.svg": "usr/share/icons/hicolor/scalable/apps/deskmate.svg",
        HERE / "deskmate.png": "usr/share/icons/hicolor/512x512/apps/deskmate.png",
        folder / "LICENSE": f"usr/share/doc/{release.name}/copyright",
        folder / NOTICES: f"usr/share/doc/{release.name}/{NOTICES}",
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
    text = control(release, architecture, _linked_packages(work, root), size)
    (root / "DEBIAN/control").write_text(text, encoding="utf-8")
    path = output(f"{release.name}_{release.version}_{architecture}.deb")
    # xz would be a little smaller, and take several times as long to pack and to install.
    shell.must("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", root, path)
    return path


def control(release: Release, architecture: str, depends: str, size: int) -> str:
    fields = {
        "Package": release.name,
        "Version": release.version,
        "Architecture": architecture,
        "Maintainer": release.maintainer,
        "Installed-Size": str(size // 1024),
        "Section": "utils",
        "Priority": "optional",
        "Depends": f"{ALSO_DEPENDS}, {depends}",
        "Recommends": RECOMMENDS,
        # The builds for the CPU and for each GPU take each other's place.
        **dict.fromkeys(("Provides", "Conflicts", "Replaces"), "deskmate-build"),
        "Description": f"local desktop assistant with memory\n {release.summary}\n {DESCRIPTION}",
    }
    return "".join(f"{name}: {value}\n" for name, value in fields.items())


def _linked_packages(work: Path, root: Path) -> str:
    """The Depends line: the packages, and their oldest versions, that hold what our native files link."""
    (work / "debian/control").touch()  # dpkg-shlibdeps takes `work` for a source package
    internal = root / "opt/deskmate/_internal"
    native = [*(root / "opt/deskmate" / name for name in PROGRAMS), *internal.rglob("*.so"), *internal.rglob("*.so.*")]
    # The libraries in a wheel find each other through the one that is loaded first.
    ours = [f"-l{place}" for place in sorted({file.parent for file in native if file.name.startswith("lib")})]
    command: list[str | Path] = ["dpkg-shlibdeps", "-O", "--warnings=0", "--ignore-missing-info", *ours, *native]
    result = subprocess.run(command, cwd=work, capture_output=True, text=True)
    if result.returncode != 0:
        raise SetupError(f"{result.stderr[-3000:]}\nCould not work out the package's dependencies.")
    return result.stdout.strip().removeprefix("shlibs:Depends=")


def archive(folder: Path, release: Release) -> Path:
    name = f"{release.name}-{release.version}"
    top = scratch("archive") / name
    shutil.copytree(folder, top, symlinks=True, copy_function=os.link)
    for file in "deskmate.desktop", "deskmate.svg":
        shutil.copyfile(HERE / file, top / file)
    path = output(f"{name}-linux-{platform.machine()}.tar.gz")
    shell.must("tar", "--create", "--gzip", "--owner=0", "--group=0", "--file", path, "--directory", top.parent, name)
    return path
