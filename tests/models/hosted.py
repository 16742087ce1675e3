"""An object for the tests to host in a child process."""

import os
import re
import signal
import time
from pathlib import Path
from threading import get_native_id

from deskmate_models import ModelError
from deskmate_models.local.placement import NothingPlainer, Placement


class Particular(ModelError):
    __module__ = "deskmate_particular"  # cannot be imported, and so cannot be pickled


class Loading:
    """A model whose load goes as it is told to, on the GPU and on the CPU."""

    def __init__(self, on_gpu, on_cpu, gpu):
        self.gpu = gpu
        fate = on_gpu if gpu else on_cpu
        if fate == "crash":
            os._exit(7)
        if fate == "hang":
            time.sleep(60)
        if fate != "load":
            raise {"fail": RuntimeError("out of device memory"), "damaged": ModelError("It is damaged.")}[fate]

    def place(self):
        yield Placement("CUDA" if self.gpu else "CPU")

    def on_gpu(self):
        return self.gpu

    def speak(self):
        yield os.getpid()
        time.sleep(600)


class Stepping(Loading):
    """A model with a fate for each step down from the processor's best code, and no GPU."""

    def __init__(self, fates, gpu, plainer=0):
        if plainer >= len(fates):
            raise NothingPlainer("There is no more.")
        super().__init__(None, fates[plainer], gpu=False)
        self.step = lambda: plainer


class Hosted:
    def __init__(self, needs=None):
        if needs and not Path(needs).exists():
            raise ModelError("The file is missing.")
        self.yielded = 0

    def echo(self, value):
        return value

    def pid(self):
        return os.getpid()

    def niceness(self):
        return os.getpriority(os.PRIO_PROCESS, get_native_id())

    def load(self, module):
        __import__(module)

    def chatter(self):
        os.write(1, b"noise from a C library\n")
        return os.read(0, 10)

    def fail(self, how):
        raise {"ours": ModelError("Plain words."), "odd": Particular("Odd words."), "memory": MemoryError()}.get(
            how, ValueError("bad value")
        )

    def exit(self):
        os.write(2, b"last words\n")
        os._exit(3)

    def signal(self, name):
        os.kill(os.getpid(), signal.Signals[name])
        time.sleep(0.05)
        return "survived"

    def hang(self, flag=None):
        if flag:
            Path(flag).touch()
        re.match(r"(a+)+b", "a" * 100)

    def grow(self):
        self.kept = b"x" * 300 * 2**20
        time.sleep(60)

    def numbers(self, count):
        yield from range(count)

    def endless(self):
        while True:
            self.yielded += 1
            yield self.yielded
            time.sleep(0.005)

    def stall(self):
        yield "first"
        time.sleep(60)
