"""The documents as a memory part."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from deskmate.files import packaged
from deskmate.library.evidence import Evidence
from deskmate.library.outline import Outline
from deskmate.library.questions import about_library, asks_for_whole, standing_alone
from deskmate.library.scope import Scope, named_in
from deskmate.library.search import OFFERED, DocumentSearch, block_of
from deskmate.memory.intents import QUESTIONS
from deskmate.records import ANSWER, NEAREST, Block, Document, Ref, Scene
from deskmate.store import Store
from deskmate.text import is_chinese, key_terms

SPREAD = 8  # sentences from all over the files that the user wants summarised
NOT_FOUND = "not found"


@dataclass(frozen=True)
class DocumentPart:
    store: Store
    space_id: int
    search: DocumentSearch
    evidence: Evidence
    outline: Outline
    scope: Scope
    only: bool  # offer just the sentences that answer, and say so when there are none

    def offer(self, scene: Scene) -> Iterator[Block]:
        asked = scene.message.content
        if not asked:
            return
        documents = self.scope.select(self.store.documents.all(self.space_id))
        if answer := about_library(self.store, self.space_id, asked, documents):
            yield Block(ANSWER, answer[0], tuple(Ref("document", document_id) for document_id in answer[1]))
            return
        question = standing_alone(asked, [message.content for message in scene.history if message.role == "user"])
        named, question = named_in(question, documents)
        scope = replace(self.scope, places=named) if named else self.scope
        if scope.places and asks_for_whole(named_in(asked, documents)[1]) and (spread := self._whole(scope, documents)):
            yield from spread
            return
        # A task brings its own text. Talk may be a question in disguise ("The boiler shows F22"), but not in one word.
        least = 1 if scene.intent in QUESTIONS else 2
        wanted = self.only or scope or (scene.intent != "task" and len(key_terms(question)) >= least)
        found = self.search.find(question or asked, OFFERED, scope) if wanted else []
        if not self.only:
            # The user who points at a file wants it read, whatever the wording.
            yield from (block_of("passage", f.passage, f.passage.text) for f in found if f.relevant or scope.places)
        elif quotes := self.evidence.choose(question, found):
            yield from (block_of("passage", quote.passage, quote.citation.quote) for quote in quotes)
        else:
            yield Block(
                ANSWER,
                packaged("library/answers.toml")["chinese" if is_chinese(asked) else "english"]["not_found"],
                label=NOT_FOUND,
            )
            yield from (block_of(NEAREST, item.passage, item.passage.text) for item in found)

    def _whole(self, scope: Scope, documents: list[Document]) -> list[Block]:
        stretches = self.outline.quotes(scope.select(documents), SPREAD)
        blocks = [block_of("passage", best.passage, best.citation.quote) for best, *_ in stretches]
        if not self.only or not blocks:
            return blocks
        # A checked answer is one sentence, which cannot stand for a whole file.
        text = "\n".join(f"- {block.text} ({block.label})" for block in blocks)
        return [Block(ANSWER, text, tuple(dict.fromkeys(ref for block in blocks for ref in block.sources)))]
