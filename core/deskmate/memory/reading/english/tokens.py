"""English words with their places in the sentence, and what a dictionary knows of them."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from deskmate.memory.reading.clause import words

_TOKEN = re.compile(r"[^\W_]+(?:[-&./@:][^\W_]+)*\+*#?(?:['’][a-z]{1,2}\b)?|[^\s\"“”'’‘]", re.IGNORECASE)
_ENDINGS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would", "t": "not", "s": "'s"}
_STEMS = {"can": "can", "won": "will", "ain": "am"}
_RUN_TOGETHER = re.compile(r"(i)(m|ve)|(he|she|that)(s)|(don|doesn|didn|can|isn|haven|wasn|won)(t)")
_CLOSED = ("determiners", "possessives", "pointing", "prepositions", "joiners", "auxiliaries", "unreal", "negations")
PRONOUNS = {"i", "we", "he", "she", "they", "you", "it", "u"}


@dataclass(frozen=True)
class Token:
    word: str  # in lower case, with contractions written out
    start: int
    end: int
    capital: bool = False

    def of(self, *classes: str) -> bool:
        return any(self.word in words("english", name) for name in classes)

    def can_be(self, *parts: str) -> bool:
        return any(part in _lemmas(self.word) for part in parts)

    @property
    def verb(self) -> str:
        """Its plain form as a verb, if it can be one."""
        return _lemmas(self.word).get("VERB", ("",))[0]

    @property
    def is_adverb(self) -> bool:
        return self.of("adverbs") or (set(_lemmas(self.word)) == {"ADV"} and not self.of("prepositions", *_CLOSED))

    @property
    def is_content(self) -> bool:
        closed = self.of(*_CLOSED, "times") or self.word in PRONOUNS or self.word == "'s"
        return self.word[:1].isalnum() and not closed and not self.is_adverb

    @property
    def is_number(self) -> bool:
        return self.word.isdigit() or self.word.split("-")[0] in words("english", "numbers")

    @property
    def is_unknown(self) -> bool:
        """Not in the dictionary, as most names are not."""
        return self.word.isalpha() and not _lemmas(self.word)

    @property
    def is_gerund(self) -> bool:
        return self.word.endswith("ing") and (
            self.verb not in ("", self.word) or (self.is_unknown and not self.capital)
        )

    @property
    def is_past(self) -> bool:
        return self.verb not in ("", self.word) and not self.word.endswith(("ing", "s"))


END = Token("", 0, 0)


@lru_cache(maxsize=8192)
def _lemmas(word: str) -> dict[str, tuple[str, ...]]:
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word)) if word else {}


def third_person(token: Token) -> str:
    from lemminflect import getInflection

    if token.word in ("am", "are", "were"):
        return "was" if token.word == "were" else "is"
    return str(getInflection(token.word, "VBZ")[0]) if token.verb == token.word != "can" else token.word


def past_tense(token: Token) -> Token:
    from lemminflect import getInflection

    return replace(token, word=str(getInflection(token.verb, "VBD")[0]))


def tokenize(sentence: str) -> list[Token]:
    tokens: list[Token] = []
    for match in _TOKEN.finditer(sentence):
        word = match[0].lower().replace("’", "'").replace("cannot", "can't")
        if run := _RUN_TOGETHER.fullmatch(word):
            word = "'".join(filter(None, run.groups()))
        stem, _, ending = word.partition("'")
        start, end = match.span()
        if (
            word in _ENDINGS
            and tokens
            and (tokens[-1].word in PRONOUNS or (word == "t" and tokens[-1].word[-1] == "n"))
        ):
            before = tokens.pop()  # typed with a space for the apostrophe: "i m", "don t"
            stem, ending, start = before.word, word, before.start
        if ending not in _ENDINGS:
            tokens.append(Token(word, start, end, match[0] != match[0].lower()))
            continue
        cut = start + len(stem)
        stem = _STEMS.get(stem, stem[:-1]) if ending == "t" else stem
        tokens += [Token(stem, start, cut, sentence[start].isupper()), Token(_ENDINGS[ending], cut, end)]
    return [_read_s(token, tokens, place) for place, token in enumerate(tokens)]


def _read_s(token: Token, tokens: list[Token], place: int) -> Token:
    """An apostrophe and s is "is", unless a noun follows it."""
    if token.word != "'s":
        return token
    after = tokens[place + 1] if place + 1 < len(tokens) else END
    if after.word in ("got", "been", "moved", "sold", "left", "started", "quit", "bought"):
        return Token("has", token.start, token.end)
    verbal = after.of("determiners", "prepositions", "negations", "adverbs") or after.is_number or after.is_gerund
    return Token("is", token.start, token.end) if verbal or tokens[place - 1].word in PRONOUNS else token
