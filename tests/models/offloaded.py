"""The real chat model in its child, with so many layers on the GPU, which fails at so many tokens into a reply."""

import os
from dataclasses import replace

import llama_cpp

from deskmate_models.local.placement import Placement
from deskmate_models.local.runtime import weights
from deskmate_models.local.runtime.chat import Chat


class Offloaded(Chat):
    def __init__(self, layers, failure, installed, gpu, plainer=0):
        plan = weights.plan

        def capped(path, gpu):
            placement, device, size = plan(path, gpu)
            return replace(placement, layers=min(placement.layers, layers)), device if layers else None, size

        weights.plan = capped
        super().__init__(installed, gpu, plainer)
        self._failure = failure if gpu else None

    def place(self):
        # Without a GPU the first child stands in for one.
        yield self._placement if self._placement.layers or not self._failure else Placement("Vulkan", "", 3, 3)

    def respond(self, request, chosen):
        how, left = self._failure or (None, -1)
        for item in super().respond(request, chosen):
            yield item
            if isinstance(item, int) and (left := left - 1) == 0:
                llama_cpp.llama_decode = (lambda *_: os.abort()) if how == "crash" else lambda *_: -3
