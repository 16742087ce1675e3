"""The people in someone's life: "my mum", "my mother" and 我妈 are one role."""

import re
from functools import cache

from deskmate.files import packaged
from deskmate.text import fold, has_chinese


@cache
def _roles() -> dict[str, str]:
    table = packaged("memory/reading/roles.toml")
    return {word: role for role, (_, words) in table.items() for word in words.split()}


@cache
def role_pattern() -> str:
    """Matches any role in folded text, the longest wording first."""
    words = sorted(_roles(), key=len, reverse=True)
    return "|".join(word if has_chinese(word) else f"(?<![a-z]){word}(?![a-z-])" for word in words)


def role_of(word: str) -> str:
    return _roles().get(fold(word), "")


def gender_of(role: str) -> str:
    """Either "he", "she", or empty where the role does not tell."""
    return str(packaged("memory/reading/roles.toml").get(role, [""])[0])


def roles_in(text: str) -> list[str]:
    return [role_of(word) for word in re.findall(role_pattern(), fold(text))]
