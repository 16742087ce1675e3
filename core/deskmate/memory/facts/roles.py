"""The people in someone's life: "my mum", "my mother" and 我妈 are one role."""

import re
from functools import cache

from deskmate.files import packaged
from deskmate.text import fold, has_chinese


@cache
def _roles() -> dict[str, str]:
    table = packaged("memory/facts/roles.toml")
    return {word: role for role, words in table.items() for word in words.split()}


@cache
def role_pattern() -> str:
    """Matches any role in folded text, the longest wording first."""
    words = sorted(_roles(), key=len, reverse=True)
    return "|".join(word if has_chinese(word) else f"(?<![a-z]){word}(?![a-z-])" for word in words)


def role_of(word: str) -> str:
    return _roles().get(fold(word), "")


def last_role(text: str) -> tuple[str, str, str]:
    """As in "little sister Maya": the role's words, the role, and what follows it. Without a role, all is the last."""
    pattern = re.compile(role_pattern())
    for end in range(len(text), 0, -1):  # Folding may change a text's length, so its ends are tried as they are.
        folded = fold(text[:end])
        found = [match for match in pattern.finditer(folded) if match.end() == len(folded)]
        if found and not re.match("[A-Za-z-]", text[end : end + 1]):
            words = text[:end].rstrip()[-len(found[0][0]) :]
            return words, role_of(words), text[end:].strip(" ,，")
    return "", "", text.strip()


def roles_in(text: str) -> list[str]:
    return [role_of(word) for word in re.findall(role_pattern(), fold(text))]
