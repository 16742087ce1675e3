"""Keeps the sentences in which the user speaks for themselves, and drops what is quoted, pasted or made up."""

import re
from collections.abc import Sequence

from deskmate.text import fold, key_terms, sentence_spans, sentences, split_quote

MAX_READ = 1500  # characters; anything longer is a paste, of which only the first paragraph is the user's
MAX_SENTENCES = 12

_QUOTED = re.compile(
    r"""```.*?(?:```|\Z)|`[^`\n]*`|^\s*>[^\n]*|"[^"]*(?:"|\Z)|“[^”]*(?:”|\Z)|「[^」]*」|『[^』]*』|‘[^’]*’(?!\w)"""
    r"""|(?<!\w)'[^\n]{12,}?'(?!\w)""",
    re.DOTALL | re.MULTILINE,
)
# What follows a request about a text, or a report of someone's words, is that text.
_HANDS_OVER = re.compile(
    r"(?:\b(?:translat|proofread|rewrit|reword|rephras|summari[sz]|correct|edit|fix|check|improv|polish|shorten|repl[yi]"
    r"|respond|this|following|below|says?|said|wrote|writes|reads|sent|e-?mail|message|text|letter|review|sentence)"
    r"|翻译|翻譯|润色|潤色|修改|改写|改寫|总结|總結|检查|檢查|回复|回覆|下面|以下|这[段句封条]|這[段句封條]|[说說写寫]道?|[发發]来|邮件|郵件|短信)"
    r"[^:：\n]{0,60}(?:[:：](?!\d|//)|\n)",
    re.IGNORECASE,
)
# A request may also stand apart from its text, before or after it, and point at it.
_POINTS = re.compile(
    r"(?:^|[.!?\n]\s*)(?:(?:please|now|(?:can|could|would) you) )*"
    r"(?:translate|proofread|rewrite|reword|rephrase|summari[sz]e|correct|edit|improve|polish|shorten|simplify|tidy up)"
    r" (?:that|this|it|the above)\b|\bmake the above\b|\bdoes (?:this (?:sound|read)|that read)\b"
    r"|(?:翻译|翻譯|润色|潤色|改写|改寫|修改|总结|總結).{0,4}(?:上面|以上|[这這]段)|把(?:上面|以上|[这這]段)",
    re.IGNORECASE,
)
# "Update:" and "No," only announce a statement. The sorter takes the one for an order, and the model notes the other.
_LABEL = (
    r"(?:(?:an?|one|quick|small|little) )*(?:update|correction|clarification|fyi) ?:"
    r"|(?:更正|纠正|糾正|更新|补充|補充)(?:一下)?[:：]"
)
_OBJECTION = (
    r"(?:no|nope|wrong|sorry|wait|actually),(?=(?: +[^\s.!?]+){3})"  # a shorter answer needs its "No"
    r"|(?:不|不对|不對|不是|错了|錯了)[，,](?=\w{5})"
)
_OPENING_LABEL = re.compile(rf"^\s*(?:{_LABEL})\s*(?=\S)", re.IGNORECASE)
_LEAD_IN = re.compile(rf"(?:^|(?<=[.!?。！？\n]))(?: *(?:{_LABEL}|{_OBJECTION}))+", re.IGNORECASE)
_REPORTS = re.compile(r"\b(?:says?|said|wrote|writes|reads|sent|from)\b|[说說写寫]道?|[发發]来", re.IGNORECASE)
_REMEMBER = re.compile(
    r"^\W*(?:(?:please|pls|also|and|oh|ok|okay|(?:can|could|will) you)\W+)*"
    r"(?:(?:remember|don'?t forget|keep in mind|make a note)(?: this)?(?: that\b|\s*[:,]| (?=(?:i|my|we|our|the)\b))\s*"
    r"|(?:请你?|請你?|你要?|帮我|幫我)*(?:记住|記住|记一下|記一下|别忘了|別忘了)[，,：:\s]*)(?P<note>\w.*)",
    re.IGNORECASE | re.DOTALL,
)
_PLAY = re.compile(
    r"\b(role[- ]?play\w*|pretend|in character|let'?s play|(?:for|in) (?:this|our) (?:game|scene|campaign)|"
    r"you play (?:an?|my|the role|the part)|you(?:'re| are) (?:now )?playing)\b|扮演|假装"
)
_PLAY_OVER = re.compile(
    r"\b(stop|end|enough|done|out of|back to|real life|for real|seriously)\b|结束|不玩|不演|退出|说正事"
)
_MADE_UP = re.compile(
    r"\b(suppose|supposing|imagine|hypothetical\w*|let'?s say|(?:write|tell)\b.{0,30}\b(?:story|poem|song|script|scene)"
    r"|(?:my|the|this) (?:novel|story|character))\b|^say\b|假设|想象|写.{0,10}(?:故事|小说|剧本)"
)


_UNASSERTED = re.compile(r"[?吗][\W\s]*$|^\W*(?:if|what if|i wish)\b|^(?:如果|要是|假如)")


def note_in(text: str) -> str | None:
    """What the user asks to have remembered, word for word."""
    text = split_quote(text)[1]
    match = _REMEMBER.match(text)
    # "Remember that day in Rome?" asks; "Can you remember that I …?" does not.
    asks = match and sentences(match["note"])[0][-1] in "?？" and not re.match(r"(?i)\W*(can|could|will) you", text)
    return match["note"].strip() if match and not asks else None


def playing(said: Sequence[str]) -> bool:
    """Whether these messages, oldest first, leave a role-play going on."""
    going = False
    for text in (fold(split_quote(one)[1]) for one in said):
        going = not _PLAY_OVER.search(text) and (going or bool(_PLAY.search(text)))
    return going


def own_sentences(text: str) -> list[tuple[str, str]]:
    """Each sentence as it stands after any lead-in, and the same with its quoted parts blanked out."""
    text = split_quote(text)[1]
    handed = _HANDS_OVER.search(text)
    if _POINTS.search(text) and not (handed and _POINTS.search(text[: handed.end()])):
        return []
    if len(text) > MAX_READ:
        text = text[:MAX_READ].split("\n")[0] if "\n" in text[:MAX_READ] else ""
    # A short quotation is a title or a name, as in: I loved "Dune".
    own = _QUOTED.sub(lambda match: match[0] if _is_title(match[0]) else "§" * len(match[0]), text)
    own = _LEAD_IN.sub(lambda match: " " * len(match[0]), own)
    if handed := _HANDS_OVER.search(own):
        own = own[: handed.end() - 1]
    found = []
    for start, end in sentence_spans(own)[:MAX_SENTENCES]:
        if _MADE_UP.search(folded := fold(own[start:end])) or _PLAY.search(folded):
            break
        found.append((text[start:end], own[start:end]))
    return found


def asserted(text: str) -> list[str]:
    """The user's own sentences, but for questions and suppositions."""
    own = (sentence for sentence, blanked in own_sentences(text) if "§" not in blanked and key_terms(sentence))
    return [sentence for sentence in own if not _UNASSERTED.search(fold(sentence))]


def without_paste(text: str) -> str:
    """Up to where someone else's words, or words to work on, begin. It is less wary than `own_sentences`."""
    text = split_quote(text)[1]
    handed = _HANDS_OVER.search(text)
    if handed and _REPORTS.search(handed[0]):
        return text[: handed.end()]
    return "" if _POINTS.search(text) else text


def without_label(text: str) -> str:
    """What follows an opening such as "Update:"."""
    return _OPENING_LABEL.sub("", text)


def own_words(text: str) -> str:
    return " ".join(own for _, own in own_sentences(text))


def _is_title(quoted: str) -> bool:
    return len(quoted.encode()) <= 32 and not re.search(r"\b(i|my|we|is|he|she)\b|[我是他她`>]", fold(quoted))
