"""The tools that every space has. Their wordings are in `builtin.toml`."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from threading import Event

from deskmate.disk import is_url
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.library.scope import Scope
from deskmate.library.search import OFFERED, DocumentSearch, block_of
from deskmate.memory.claims import note_relation
from deskmate.memory.facts import Facts
from deskmate.memory.facts.part import Question
from deskmate.memory.recall import Recall
from deskmate.records import USER, Block, MemoryPart, Message, Ref, Scene, Section, Summary
from deskmate.settings import SettingsFile
from deskmate.text import excerpt, key_terms, stems
from deskmate.tools.calculator import calculate
from deskmate.tools.dates import reckon
from deskmate.tools.tool import Arguments, Tool
from deskmate_models.process import Child

PAGE_SECONDS = 50
PAGE_READ, PAGE_SHOWN = 200_000, 2000  # characters
FACTS_FOUND = 8

Run = Callable[[Arguments, Event], Sequence[Block]]


def built_in(
    search: DocumentSearch, recall: Recall, facts: Facts, reader: Child, settings: SettingsFile, scope: Scope | None
) -> list[Tool]:
    return [
        _tool("search", partial(_search, search, scope), looks_up=True),
        _tool("recall", partial(_recall, recall), looks_up=True),
        _tool("facts", partial(_facts, facts), looks_up=True),
        _tool("remember", partial(_remember, facts), changes=True, keeps=True),
        calculator(),
        _tool("dates", _dates, computes=True),
        _tool("fetch", partial(_fetch, reader, settings), outside=True),
    ]


def calculator() -> Tool:
    return _tool("calculate", _calculate, computes=True)


def _tool(name: str, run: Run, **kind: bool) -> Tool:
    words = packaged("tools/builtin.toml")[name]
    parameters = {
        "type": "object",
        "properties": {name: {"type": "string", "description": text} for name, text in words["takes"].items()},
        "required": words.get("required", []),
        "additionalProperties": False,
    }
    return Tool(name, words["description"], parameters, run, follows=words.get("follows", ""), **kind)


def _search(search: DocumentSearch, scope: Scope | None, arguments: Arguments, stop: Event) -> list[Block]:
    found = search.find(arguments["query"], OFFERED, scope)
    # A model's query is a few loose words, which the reranker rates low.
    asked = stems([term for term in key_terms(arguments["query"]) if not term.isdigit()])
    kept = [item for item in found if item.relevant or len(asked & stems(key_terms(item.passage.text))) > 1]
    return [block_of("passage", item.passage, item.passage.text) for item in kept]


def _recall(recall: Recall, arguments: Arguments, stop: Event) -> list[Block]:
    return _offered(recall, arguments["query"])


def _facts(facts: Facts, arguments: Arguments, stop: Event) -> list[Block]:
    query = arguments["query"]
    # A bare word, such as "allergy", names nobody, and is then taken to be about the user.
    for wording in (query, f"my {query}"):
        blocks = _offered(facts.graph_part, wording)
        if found := [block for block in blocks if block.kind == "fact"]:
            return [*found, *_following(facts, wording, found)][:FACTS_FOUND]
    # "What do you know about me?" fits no single fact, and gets the profile.
    return blocks[:FACTS_FOUND] if Question(query).has("first_person") or USER in query.lower() else []


def _following(facts: Facts, query: str, found: Sequence[Block]) -> list[Block]:
    """The best fact may name someone whom the query only describes. Its marks go with what it leads to."""
    known = {block.text for block in found}
    return [
        replace(block, sources=block.sources + found[0].sources)
        for block in _offered(facts.graph_part, f"{query} {found[0].text}")
        if block.kind == "fact" and block.text not in known
    ]


def _offered(part: MemoryPart, query: str) -> list[Block]:
    asking = Message(0, 0, "user", query, datetime.now().astimezone(), None, None)
    return list(part.offer(Scene(asking, (), Summary(), ())))


def _remember(facts: Facts, arguments: Arguments, stop: Event) -> list[Block]:
    text = arguments["text"]
    fact = facts.editing.add(USER, note_relation(text), text)
    return [Block("result", f"Saved: {fact.value}", (Ref("fact", fact.id),))]


def _calculate(arguments: Arguments, stop: Event) -> list[Block]:
    return [Block("result", f"{arguments['expression']} = {calculate(arguments['expression'])}")]


def _dates(arguments: Arguments, stop: Event) -> list[Block]:
    return [Block("result", reckon(date.today(), **arguments))]


def _fetch(reader: Child, settings: SettingsFile, arguments: Arguments, stop: Event) -> list[Block]:
    url = arguments["url"].strip()
    if not is_url(url):  # The reader would take anything else for a file.
        raise DeskmateError("The address must begin with http:// or https://.")
    settings.read().require_online("fetch a page")
    text = ""
    with closing(reader.stream("read", url, None, None, timeout=PAGE_SECONDS, stop=stop)) as sections:
        for section in sections:
            text += f"{section.text}\n" if isinstance(section, Section) else ""
            if len(text) > PAGE_READ:
                break
    return [Block("page", excerpt(text[:PAGE_READ].strip(), arguments.get("about", ""), PAGE_SHOWN), label=url)]
