import sys
from pathlib import Path

# The set-up scripts import each other as neighbours; they are not a package.
sys.path.append(str(Path(__file__).resolve().parents[2] / "packaging"))
