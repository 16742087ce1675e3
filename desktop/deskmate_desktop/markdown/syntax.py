"""Markdown as models write it: with tables, formulas and Chinese punctuation, and without HTML."""

import re
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis

from deskmate.services import MARK

FORMULA = re.compile(
    r"\$\$.{1,4000}?\$\$|\\\(.{1,4000}?\\\)"
    r"|\\\[(?!\d+\\\]).{1,4000}?\\\]"  # \[1\] is an escaped footnote
    r"|\$ [^$`\n]{0,400}[\\^_=][^$`\n]{0,400} \$(?! ?\d)"
    # Prices stay text: no space stands inside the signs, and no digit or letter follows.
    r"|\$(?![\s$,，。、；）)])(?!\d[\d.,]*[，。、；\u4e00-\u9fff])(?:\\.|[^$\\`\n]){1,1000}(?<![\s(（])\$(?![0-9A-Za-z{])",
    re.DOTALL,
)
CLOSERS = {"$$": "$$", "\\[": "\\]"}


def is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _formula(state: StateInline, silent: bool) -> bool:
    if not (found := FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("formula", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _citation(state: StateInline, silent: bool) -> bool:
    """It reads the source, and so nothing that an entity or an escaped address decodes to."""
    if not (found := MARK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("citation", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _displayed_formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Takes its lines before a lone "=" or a leading "-" among them can make a heading or a list."""
    closer = CLOSERS.get(state.src[state.bMarks[start] + state.tShift[start] : state.eMarks[start]][:2])
    if not closer or state.is_code_block(start):
        return False
    source = ""
    for number in range(start, min(end, start + 100)):
        source += state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()
        if closer in source[2:] or source.endswith("\n"):
            break
        source += "\n"
    if not (found := FORMULA.match(source)) or found.end() != len(source):
        return False
    if not silent:
        state.push("formula", "", 0).content = source
        state.line = number + 1
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space beside `：**`, which Chinese never has."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    if state.src[start] == "*" and (is_wide(before) or is_wide(after)):
        for delimiter in state.delimiters[start - state.pos :]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.disable("reference")  # "[1]: lease.pdf" names a source, and must not vanish
    parser.block.ruler.before("table", "formula", _displayed_formula, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.inline.ruler.before("escape", "citation", _citation)
    parser.inline.ruler.at("emphasis", _emphasis)
    return parser


INLINE = _parser()
BLOCKS = _parser()
BLOCKS.core.ruler.enableOnly(["normalize", "block"])  # the words within a block are parsed apart, to be cached
