"""Ties the text of a plug-in memory part to all that the part has been shown, unless it names its sources."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from deskmate.privacy.gate import UNTRACED, Guard
from deskmate.records import Block, MemoryPart, Ref, Scene
from deskmate.store import Store


def watched(part: MemoryPart, store: Store, space_id: int, chat_store: Store) -> MemoryPart:
    """`chat_store` holds the conversation. Deskmate's own parts name all their sources."""
    is_own = type(part).__module__.partition(".")[0] == "deskmate"
    return part if is_own else _Watched(part, store, space_id, chat_store)


@dataclass(frozen=True)
class _Watched:
    part: MemoryPart
    store: Store
    space_id: int
    chat_store: Store

    def offer(self, scene: Scene) -> Iterator[Block]:
        # A part may keep what it saw in its class or on the disk, so the record is by class, and outlasts the process.
        kind = f"part {type(self.part).__module__}.{type(self.part).__qualname__}"
        shown = self._shown(scene)
        kept = shown
        if self.chat_store.incognito:  # which leaves no trace but this
            kept = [UNTRACED] if Guard(self.store, self.space_id, self.chat_store).held(shown) else []
        self.store.provenance.accumulate(kind, kept)
        blocks = list(self.part.offer(scene))
        # Another conversation may have shown it more meanwhile.
        sources = (self.store.provenance.accumulate(kind, ()), *(shown if self.chat_store.incognito else ()))
        return (replace(block, sources=tuple(block.sources or ()) or sources) for block in blocks)

    def _shown(self, scene: Scene) -> list[Ref]:
        refs = [Ref("space", self.space_id), *(message.ref for message in scene.history)]
        if scene.summary.text:
            refs.append(Ref("summary", scene.message.conversation_id))
        # A preview and the read-ahead make up a message, whose id may later be another's.
        is_stored = self.chat_store.messages.get(scene.message.id, anywhere=True) == scene.message
        return [*refs, scene.message.ref] if is_stored else refs
