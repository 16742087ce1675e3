"""What the library's tests share."""

from pathlib import Path

from deskmate.library.scope import Scope
from deskmate.tools.documents import DocumentTools


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def add(space, *sources, **options):
    return {Path(added.source).name: added for added in space.library.add(sources, **options)}


def statuses(added):
    return {name: item.status for name, item in added.items()}


def states(space):
    return {Path(document.source).name: document.state for document in space.library.all()}


def best(space, text):
    passage = space.search.find(text, 1)[0].passage
    return Path(passage.source).name, passage.text


def listed(space, type="", words=""):
    """What the model is told when it lists the library."""
    tools = DocumentTools(space._store, space.id, Scope(), lambda words: [], frozenset(), 1000).all()
    return tools[-1].run({"type": type, "words": words}, None)[0].text
