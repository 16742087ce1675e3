"""What this computer can give a model."""

import ctypes
import sys
from functools import cache
from pathlib import Path

import psutil


def memory() -> int:
    return psutil.virtual_memory().total


def spare_memory() -> int:
    """What a program could take just now, before the system would have to end one."""
    return psutil.virtual_memory().available + psutil.swap_memory().free


@cache
def threads() -> int:
    """One for each fast physical core that we may use, but two on a small machine whose two CPUs share a core."""
    # It knows of affinity and of a container's limit. joblib's own says 1 where /dev/shm cannot be written.
    from joblib.externals.loky import cpu_count

    usable: int = cpu_count()
    return min(usable, max(_fast_cores() or psutil.cpu_count(logical=False) or usable, 2))


def _fast_cores(devices: Path = Path("/sys/devices")) -> int:
    """0 unless there are slow ones too, which would hold up the others. Windows does not tell Python."""
    if sys.platform == "darwin":
        count, size = ctypes.c_int(), ctypes.c_size_t(4)
        ctypes.CDLL(None).sysctlbyname(b"hw.perflevel0.physicalcpu", ctypes.byref(count), ctypes.byref(size), None, 0)
        return count.value
    try:
        runs = [run.split("-") for run in (devices / "cpu_core/cpus").read_text().split(",")]
        cpus = [cpu for run in runs for cpu in range(int(run[0]), int(run[-1]) + 1)]
        return len({(devices / f"system/cpu/cpu{cpu}/topology/core_id").read_text() for cpu in cpus})
    except (OSError, ValueError):
        return 0
