import os
import subprocess
import sys

from deskmate_models import computer


def test_a_system_without_shared_memory_keeps_all_its_threads():
    command = [sys.executable, "-c", "from deskmate_models import computer; print(computer.threads())"]
    serial = os.environ | {"JOBLIB_MULTIPROCESSING": "0"}  # as joblib sets itself there
    assert int(subprocess.check_output(command, env=serial)) == computer.threads()
