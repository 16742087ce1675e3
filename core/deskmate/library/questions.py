"""Questions that need more than a search: follow-ups, requests for a summary, and those about the library itself."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from deskmate.files import packaged
from deskmate.records import Document
from deskmate.store import Store
from deskmate.text import fold, is_chinese, key_terms, terms

FOLLOW_UPS = 3  # that are kept beside their subject

_GOES_ON = re.compile(r"^(?:and|but|what about|how about|also)\b|^那么?|^还有|呢\W*$")
_REFERS = re.compile(r"\b(it|its|they|their|them|he|his|him|she|her|that|those|there)\b|[它他她]|那个|那里|其")
_ONLY_YEAR = re.compile(r"^(?:in |for )?(?:19|20)\d\d年?\?$")
_NUMBER = re.compile(r"(?<!\d)\d{1,18}(?!\d)")
_LIBRARY = r"(?: (?:do i have|have i \w+|are there|(?:can|do) you (?:see|have|know(?: about)?)|are indexed))?"
_KIND = r"(?:(?P<type>pdf|docx|xlsx|pptx|epub|csv|txt|md)s?(?: files| documents)?|files|documents|docs)"
_HOLDS = "mentions?|contains?|talks? about|refers? to"
_COUNT = re.compile(
    f"how many {_KIND}{_LIBRARY}(?: (?:are )?in (?:my|the|your) library| in total| altogether)?"
    r"|(?:[我你]的?)?(?:资料库|知识库|库)?[里中]?(?:一共|总共|现在)?有(?:多少|几)[个份篇]?"
    r" ?(?P<kind>pdf|docx|xlsx|pptx)? ?(?:文件|文档)?"
)
_MENTION = re.compile(
    f"(?:which|what|how many|list(?: all)?)(?: of)?(?: my| the)? {_KIND}(?: that| which)? (?:{_HOLDS}) (?P<what>.+)"
    r"|有?(?:哪些|哪个|哪几[个份]|多少[个份]?)(?:文件|文档)[里中]?(?:提到|提及|包含|谈到|出现)[了过]?(?P<words>.+)"
)
_SINGULARS = (("(?<=[a-z]{2})s$", ""), ("(?<=[sxzh])es$", ""), ("(?<=[a-z]{2})ies$", "y"))
_ENDINGS = (("$", "s"), ("(?<=[sxzh])$", "es"), ("y$", "ies"), ("e?$", "ed"), ("e?$", "ing"))
_EDGE = "(?!(?<=[a-z0-9])[a-z0-9])"


def standing_alone(question: str, earlier: Sequence[str]) -> str:
    """A follow-up such as "and in 2023?" with the subject that it leaves out. `earlier` is the user's, oldest first."""
    subject, later = "", list[str]()
    for asked in (*earlier, question):
        if not subject or not _follows_up(asked):
            subject, later = asked, []
            continue
        renumbered = _renumbered(subject, asked)
        if renumbered == subject or not set(key_terms(_GOES_ON.sub("", fold(asked)))) <= set(terms(renumbered)):
            later.append(asked)
        subject = renumbered
    return " ".join([subject, *later[-FOLLOW_UPS:]])


def _follows_up(question: str) -> bool:
    folded = fold(question)
    few = len(key_terms(question)) <= (12 if is_chinese(question) else 4)
    return few and any(pattern.search(folded) for pattern in (_GOES_ON, _REFERS, _ONLY_YEAR))


def _renumbered(subject: str, question: str) -> str:
    """A new year or amount takes the place of the one that is most like it."""
    taken = set()
    for new in _NUMBER.findall(question):
        alike = [old for old in _NUMBER.finditer(subject) if len(old[0]) == len(new) and old.start() not in taken]
        if alike:
            _, start = min((abs(int(old[0]) - int(new)), old.start()) for old in alike)
            subject = subject[:start] + new + subject[start + len(new) :]
            taken.add(start)
    return subject


def asks_for_whole(text: str) -> bool:
    """Whether a message, without the names of its files, asks for a summary and names no subject to look for."""
    request, filler = (
        "|".join(packaged("library/summaries.toml")["whole"][name].split()) for name in ("asks", "filler")
    )
    rest, found = re.subn(f"(?<![a-z])(?:{request})(?![a-z])", " ", fold(text))
    return bool(found) and not key_terms(re.sub(f"(?<![a-z0-9])(?:{filler})(?![a-z0-9])", " ", _spaced(rest)))


def _spaced(text: str) -> str:
    return re.sub(r"[a-z0-9]+", r" \g<0> ", text)


def about_library(
    store: Store, space_id: int, question: str, documents: Sequence[Document]
) -> tuple[str, list[int]] | None:
    """The whole answer to "How many files do I have?" or "Which documents mention X?", and the documents it names."""
    folded = fold(question).rstrip("?？.。 ")
    match = _MENTION.fullmatch(folded) or _COUNT.fullmatch(folded)
    if match is None or folded.endswith(("多少", "几", "个", "份", "篇")):
        return None
    words = packaged("library/answers.toml")["chinese" if is_chinese(question) else "english"]
    ending = match["type"] or match.groupdict().get("kind") or ""
    documents = [document for document in documents if document.source.lower().endswith(ending and f".{ending}")]
    if match.re is _COUNT:
        ready = sum(bool(document.digest) for document in documents)
        others = words["others"].format(count=len(documents) - ready) if len(documents) > ready else ""
        return words["count_of" if ending else "count"].format(count=ready, type=ending.upper()) + others, []
    wanted = re.sub(r"^(?:the|an?) ", "", match["what"] or match["words"]).strip("\"'“”「」《》 ")
    passages = store.passages.several(store.passage_entries.holding_all(space_id, terms(wanted))).values()
    forms = _forms(wanted)
    holding = {passage.document_id for passage in passages if forms.search(fold(passage.text))}
    named = [document for document in documents if document.id in holding]
    names = [PurePath(document.source).name for document in named]
    lines = [f"- {name if names.count(name) == 1 else d.source}" for d, name in zip(named, names, strict=True)]
    return "\n".join([words["mention"].format(count=len(named), what=wanted), *lines]), [d.id for d in named]


def _forms(words: str) -> re.Pattern[str]:
    """The words whole, with the last in its regular forms: "cat" finds "cats", and not "category"."""
    bare = {words, *(re.sub(ending, new, words) for ending, new in _SINGULARS)}
    forms = {re.sub(ending, new, one, count=1) for one in bare for ending, new in _ENDINGS}
    # Chinese needs no space beside a word.
    return re.compile(f"{_EDGE}(?:{'|'.join(map(re.escape, bare | forms))}){_EDGE}")
