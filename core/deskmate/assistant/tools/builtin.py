"""The tools that every space has. Their wordings are in `builtin.toml`."""

import re
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime
from functools import partial
from threading import Event
from typing import Any

from deskmate.assistant.tools.calculator import NUMBER, calculate
from deskmate.assistant.tools.dates import reckon, sums_in
from deskmate.assistant.tools.tool import URL, Arguments, Hints, Narrow, Tool
from deskmate.documents.part import OFFERED, block_of
from deskmate.documents.readers import is_url
from deskmate.documents.search import DocumentSearch
from deskmate.errors import DeskmateError
from deskmate.files import packaged
from deskmate.memory.claims import note_relation
from deskmate.memory.facts import Facts
from deskmate.memory.facts.offering import Question
from deskmate.memory.part import MemoryPart, Scene
from deskmate.memory.reading.own_words import note_in
from deskmate.memory.recall import Recall
from deskmate.records import USER, Block, Message, Ref, Section, Summary
from deskmate.settings import SettingsFile
from deskmate.text import excerpt
from deskmate_models.process import Child

PAGE_SECONDS = 50
PAGE_READ, PAGE_SHOWN = 200_000, 2000  # characters
FACTS_FOUND = 8
MAX_NUMBERS = 12
_WRITTEN_OUT = re.compile(
    r"(?:calculate|compute|work out|what(?:'s| is)|计算)?:? ?"
    r"(?=.*(?:[+*^×÷]| [-/] ))([-+*/^×÷%().,\d ]*[\d)%])[ =?.？]*",
    re.IGNORECASE,
)
_SUM = r"""root ::= "{\"expression\": \"" term (" " [-+*/^] " " term){0,7} "\"}"
term ::= number "%"? | "sqrt(" number ")" | "(" number (" " [-+*/] " " number){1,7} ")"
number ::= """

Run = Callable[[Arguments, Event], Sequence[Block]]


def built_in(search: DocumentSearch, recall: Recall, facts: Facts, reader: Child, settings: SettingsFile) -> list[Tool]:
    return [
        _tool("search", partial(_search, search), _whole_question),
        _tool("recall", partial(_recall, recall), _whole_question),
        _tool("facts", partial(_facts, facts), _whole_question),
        _tool("remember", partial(_remember, facts), _notes, note_in, changes=True, keeps=True),
        _tool("calculate", _calculate, _sums),
        _tool("dates", _dates, lambda question, found: sums_in(question, found, date.today())),
        _tool("fetch", partial(_fetch, reader, settings), _addresses, URL.search, outside=True),
    ]


def _words() -> dict[str, Any]:
    return packaged("assistant/tools/builtin.toml")


def _tool(name: str, run: Run, narrow: Narrow, cue: Callable[[str], object] = Hints.cue, **kind: bool) -> Tool:
    words = _words()[name]
    parameters = {
        "type": "object",
        "properties": {name: {"type": "string", "description": text} for name, text in words["takes"].items()},
        "required": words.get("required", []),
        "additionalProperties": False,
    }
    worked = tuple(map(tuple, words.get("worked", ())))
    hints = Hints(tuple(words["asked"]), worked, narrow, cue, words.get("speaks", False))
    return Tool(name, words["description"], parameters, run, hints=hints, **kind)


def _search(search: DocumentSearch, arguments: Arguments, stop: Event) -> list[Block]:
    found = search.find(arguments["query"], OFFERED)
    return [block_of("passage", item.passage, item.passage.text) for item in found if item.relevant]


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


def _whole_question(question: str, found: str) -> list[Arguments]:
    """What has been found may name what the question only describes."""
    return [{"query": " ".join([question, *found.splitlines()[:1]])}]


def _notes(question: str, found: str) -> list[Arguments]:
    note = note_in(question) or ("" if found or question.rstrip().endswith(("?", "？")) else question)
    return [{"text": note}] if note else []


def _sums(question: str, found: str) -> list[Arguments] | str:
    """The model may use only the numbers that it has been shown. A sum that is written out is taken as it stands."""
    if written := _WRITTEN_OUT.fullmatch(question.strip()):
        return [{"expression": written[1].strip()}]
    own, known = (NUMBER.findall(URL.sub("", text)) for text in (question, found))
    implied = [number for word, number in _words()["calculate"]["implied"].items() if re.search(word, question.lower())]
    numbers = list(dict.fromkeys(own + known + list(filter(None, implied))))[:MAX_NUMBERS]
    if not (own or implied) or not (own or known) or len(own + known + implied) < 2:
        return ""
    return _SUM + " | ".join(f'"{number.replace(",", "")}"' for number in numbers)


def _addresses(question: str, found: str) -> list[Arguments]:
    about = " ".join(URL.sub("", question).split())
    return [{"url": url, "about": about} for url in dict.fromkeys(URL.findall(question))]
