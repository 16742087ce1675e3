"""A memory part that tells the model how long the user has been away."""

from collections.abc import Iterator

from deskmate import Block, Scene


class Clock:
    def offer(self, scene: Scene) -> Iterator[Block]:
        if scene.history:
            last = scene.history[-1]
            days = (scene.message.time - last.time).days
            # Naming the source lets forgetting and "Why this answer?" follow this text too.
            yield Block("clock", f"Days since we last spoke: {days}", sources=(last.ref,))
