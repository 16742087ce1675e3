# PyInstaller's recipe for every system. packaging/build.py runs it.
import os
import sys
from importlib import metadata
from pathlib import Path

sys.path.append(str(Path(SPECPATH).parent))

import supported
from installer import contents, notices
from installer.release import BUNDLED_LIBRARIES, HERE, NOTICES, PROGRAMS, work_folder

packages = contents.packages()
notices.write(packages, work_folder() / NOTICES)
libraries, files = contents.files(packages, work_folder() / "bytecode")

on_windows = sys.platform == "win32"
if on_windows:
    # PyInstaller takes the first C++ runtime on the path, and one that came with another program may be too old.
    os.environ["PATH"] = os.pathsep.join([os.path.expandvars(r"%SystemRoot%\System32"), os.environ["PATH"]])

analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(HERE.parent)],
    hiddenimports=contents.standard_library(),
    excludes=contents.not_analysed(),
    binaries=[(source, str(Path(name).parent)) for name, source, _ in libraries],
    runtime_hooks=[str(HERE / "windows_runtime.py")] if on_windows else [],
)
if sys.platform == "linux":
    # The system's libraries get the system's security updates, and those of a wheel find each other without links.
    analysis.exclude_system_libraries(list(BUNDLED_LIBRARIES))
    analysis.datas = [entry for entry in analysis.datas if entry[2] != "SYMLINK"]
    analysis.binaries = [entry for entry in analysis.binaries if entry[2] != "SYMLINK"]

archive = PYZ(analysis.pure)
icon = None if sys.platform == "linux" else str(HERE / "deskmate.png")
options = {"icon": icon, "manifest": str(HERE / "windows.manifest") if on_windows else None}
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=name == "deskmate", **options)
    for name in PROGRAMS
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, files, name="deskmate")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Deskmate.app",
        icon=icon,
        bundle_identifier="invalid.example.deskmate",
        version=metadata.version("deskmate"),
        info_plist={
            "CFBundleExecutable": "deskmate-desktop",
            "CFBundleLocalizations": ["en", "zh-Hans", "zh-Hant"],
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": ".".join(map(str, (*supported.OLDEST_MACOS, 0))),
            "NSMicrophoneUsageDescription": "Deskmate listens only while you dictate, and keeps no sound.",
        },
    )
