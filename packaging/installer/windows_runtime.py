"""Loads our copy of Microsoft's C++ runtime. On Windows, PyInstaller runs this before start.py.

A new computer has none, and llama.cpp looks for its libraries in a way that misses our folder. Windows reuses a library
that is already loaded under the same name, so this also keeps out the older copies that some packages bring.
"""

import ctypes
import sys
from pathlib import Path

for pattern in "vcruntime140*.dll", "msvcp140*.dll", "vcomp140.dll":
    for library in Path(sys.prefix).glob(pattern):
        ctypes.CDLL(str(library))
