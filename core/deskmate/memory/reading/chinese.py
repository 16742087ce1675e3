"""Finds the statements in a Chinese sentence. Its clauses end at commas, and share a subject until a new one comes."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from deskmate.memory.claims import NAME, NICKNAME, ROLE, SPEAKER, Mention
from deskmate.memory.reading.clause import Cast, Clause, relations, words
from deskmate.memory.reading.roles import role_of, role_pattern
from deskmate.text import fold

_CLAUSE = re.compile(r"[^,，。!！;；:：?？§~～…]+[?？]?")
_TAIL = re.compile(r"(?:[了啦呀啊哦嘛吧呢的哈\s.]|而已|来着)+$")
_COUNTED = re.compile(r"(?:一|这|那)?[个名位只条家辆台部套间所份](?!人)")
_NEGATION = re.compile("不再|不怎么|不太|不能|不|没")
_KIND = re.compile("是.*(?:公司|企业|品牌|学校|大学|医院|工作室|团队|项目|餐厅|店)$")
_ENDED_TOPICS = {"车": "vehicle", "车子": "vehicle", "工作": "work", "公司": "work"}
MAX_VALUE = 16
MAX_UNREAD = 14


@cache
def _any_of(name: str) -> re.Pattern[str]:
    return re.compile("|".join(sorted(words("chinese", name), key=len, reverse=True)))


def read_chinese(text: str, cast: Cast) -> Iterator[Clause]:
    # Folded one character at a time, so that places in the folded text are places in the original.
    folded = "".join(folded if len(folded := fold(letter)) == 1 else letter for letter in text)
    subject: Mention | None = None
    for number, match in enumerate(_CLAUSE.finditer(folded)):
        if _any_of("supposing").search(match[0]):
            return
        if match[0][-1] == "?" or _any_of("asking").search(match[0]):
            continue
        end = match.start() + len(_TAIL.sub("", match[0]))
        reader = _Reader(text[:end], folded[:end], match.start(), cast)
        subject = yield from reader.read(subject, first=number == 0)


class _Reader:
    """Reads one clause, from `place` to the end of its text."""

    def __init__(self, text: str, folded: str, place: int, cast: Cast) -> None:
        self._text = text
        self._folded = folded
        self._start = self._place = place
        self._cast = cast
        self._formerly = False

    def read(self, before: Mention | None, first: bool) -> Any:
        self._skip("openers", "adverbs", "formerly")
        if called := self._take(re.compile("(?:你可以|大家都?|请)?叫我(.{1,8}?)(?:就[好行]|就可以)?$")):
            yield Clause(SPEAKER, "叫", self._text[slice(*called.span(1))], self._said, NICKNAME, sure=True)
            return SPEAKER
        start = self._place
        subject = self._subject()
        if subject:
            self._cast.meet(subject)
        clauses = list(self._predicate(subject or before or SPEAKER))
        if subject is None and before is None:
            # With no subject at all, only what people say of themselves unasked: 搬到成都了.
            clauses = [clause for clause in clauses if clause.single or clause.effect == "ends" or clause.topic == "study"]
        if subject is None:
            clauses = [clause for clause in clauses if clause.sure]
        yield from clauses
        if subject and subject.name and subject.owner and not clauses:
            yield self._link(subject)
        if subject is None and not clauses:
            # Someone who is only spoken of, as in 明天是我姐姐的生日, may be the next 她.
            for mine in re.finditer(f"我的?({role_pattern()})", self._folded[start:]):
                self._cast.meet(Mention("", role_of(mine[1]), self._text[start:][slice(*mine.span(1))], SPEAKER))
            return None
        return subject or before or SPEAKER

    @property
    def _said(self) -> str:
        return self._text[self._start :].strip()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._folded, self._place)
        self._place = match.end() if match else self._place
        return match

    def _skip(self, *classes: str) -> None:
        while self._take(re.compile(r"\s+")) or any(self._skip_one(name) for name in classes):
            pass

    def _skip_one(self, name: str) -> bool:
        # 从 is an adverb only in 从不.
        if self._folded.startswith("从", self._place) and not self._folded.startswith(("从不", "从来", "从小"), self._place):
            return False
        found = self._take(_any_of(name)) is not None
        self._formerly |= found and name == "formerly"
        return found

    def _subject(self) -> Mention | None:
        if pronoun := self._take(re.compile("我们?|咱们?|[他她](?!们)")):
            gender = {"他": "he", "她": "she"}.get(pronoun[0])
            who = self._cast.resolve(gender) if gender else SPEAKER
        elif re.match(role_pattern(), self._folded[self._place :]):
            who = SPEAKER
        else:
            name = self._name(expected=False)
            who = Mention(name) if name else None
        while who and (role := self._take(re.compile(f"(?:的|家)?(?:大学|高中|[大小二亲])??({role_pattern()})"))):
            who = Mention(self._name(expected=True), role_of(role[1]), self._text[slice(*role.span(1))], who)
        return who

    def _name(self, expected: bool) -> str:
        """A name is what stands before a verb, if it looks like one. After a role, anything short does."""
        start = self._place
        for length in range(12, 1, -1):
            if (name := self._folded[start : start + length]) in self._cast.known_names and len(name) == length:
                self._place += length
                return self._text[start : self._place]
        if latin := self._take(re.compile("[a-z]{2,}(?= ?[^a-z ]|$)")):
            return self._text[slice(*latin.span())]
        for length in (2, 3, 4, 5):
            name, self._place = self._folded[start : start + length], start
            if len(name) < length or self._has_verb() or re.search("[的我你他她这那是在]", name):
                break
            self._place = start + length
            personal = length <= 3 and (expected or name[0] in "".join(words("chinese", "surnames")))
            is_kind = _KIND.match(self._folded, self._place)
            if is_kind or (personal and (self._has_verb() or self._folded.startswith("的", self._place) or (expected and self._place == len(self._folded) and name[0] in "".join(words("chinese", "surnames"))))):
                return self._text[start : self._place]
        self._place = start
        return ""

    def _has_verb(self) -> bool:
        place, formerly = self._place, self._formerly
        self._skip("adverbs", "formerly")
        self._take(re.compile(f"最|{_NEGATION.pattern}"))
        rest = self._folded[self._place :]
        self._place, self._formerly = place, formerly
        return any(pattern.fullmatch(rest) for pattern, rule in relations("chinese") if rule.get("topic") != "allergy") or rest.startswith("对")

    def _predicate(self, who: Mention) -> Iterator[Clause]:
        lead = self._place
        self._skip("adverbs", "formerly")
        habitual = bool(re.search("每|常|平时|一直|周末|从小", self._folded[self._start : self._place]))
        start = self._place
        negation = self._take(_NEGATION)
        for offset in (0, 1) if self._folded.startswith("最", self._place) else (0,):
            for pattern, rule in relations("chinese"):
                if match := pattern.fullmatch(self._folded, self._place + offset):
                    # 吃了一碗面 is a moment; 不吃肉 and 每天喝茶 are habits.
                    lasting = not rule.get("habit") or bool(negation or habitual or len(match["verb"]) > 1 or match["verb"] == "教")
                    for clause in self._clauses(who, match, rule, start):
                        yield self._toned(replace(clause, sure=lasting), negation)
                    return
        if 2 < len(self._folded) - lead <= MAX_UNREAD:
            yield Clause(who, self._text[lead:], "", self._said, "")

    def _clauses(self, who: Mention, match: re.Match[str], rule: dict[str, Any], start: int) -> Iterator[Clause]:
        group = next(name for name in "vwxy" if match.groupdict().get(name))
        first, last = match.span(group)
        if counted := _COUNTED.match(self._folded, first, last - 1) if rule.get("topic") not in ("home", NAME) else None:
            first = counted.end()
        relation = rule.get("says") or self._text[start:first].lstrip("的") + (f"…{self._text[last:]}" if self._text[last:] else "")
        parts = match.groupdict()
        topic = rule.get("topic") or parts.get("attribute") or parts.get("verb") or f"favourite {parts.get('of')}"
        for piece in re.finditer("[^、和]+" if not rule.get("single") and topic != "be" else ".+", self._folded[first:last]):
            value = self._text[first:][slice(*piece.span())].strip()
            if not value or len(value) > MAX_VALUE or (_any_of("empty").search(piece[0]) and "ends" not in rule):
                continue
            clause = Clause(who, relation, value, self._said, topic, rule.get("single", False), rule.get("negated", False))
            if "ends" in rule:
                yield replace(clause, effect="ends", topic=rule["ends"] or _ENDED_TOPICS.get(piece[0], ""))
            elif topic == NAME and who.role and not who.name:
                yield self._link(self._cast.meet(replace(who, name=value)))
            elif who.name and topic == "be" and (mine := re.fullmatch(f"我的?({role_pattern()})", piece[0])):
                yield self._link(self._cast.meet(Mention(who.name, role_of(mine[1]), value[mine.start(1) :], SPEAKER)))
            else:
                yield replace(clause, object=Mention(value) if topic in ("home", "work", "school") else None)
        if job := parts.get("job"):
            yield Clause(who, "是", self._text[-len(job) :], self._said, "job", single=True)

    def _toned(self, clause: Clause, negation: re.Match[str] | None) -> Clause:
        if negation and (negation[0] == "不再" or clause.effect == "ends"):
            return replace(clause, effect="ends", topic="", sure=clause.effect != "ends")
        clause = replace(clause, negated=clause.negated != bool(negation))
        return replace(clause, effect="past") if self._formerly and clause.effect == "states" else clause

    def _link(self, who: Mention) -> Clause:
        return Clause(who.owner or SPEAKER, f"的{who.role_words}是", who.name, self._said, ROLE + who.role, object=who, sure=True)
