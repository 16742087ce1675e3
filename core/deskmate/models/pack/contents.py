"""What a pack may hold. The same rules are applied when one is written and when one is read."""

import json
import re
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import BaseModel

from deskmate_models import Role
from deskmate_models.install.kinds import ENCODER_SETTINGS, ENCODER_WEIGHTS

VERSION = 2  # the first had no speech model
NOTE = "deskmate-pack.json"
CHAT = "chat/model.gguf"
TABLE = "tiktoken/o200k_base.tiktoken"
MAX_SETTINGS = 2**24  # bytes of the note, or of a JSON file that is looked through

_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w)\.", re.IGNORECASE)
_VOCABULARIES = ("tokenizer.json", "vocab.json")  # their keys are words, not settings


class Note(BaseModel):
    version: int
    models: dict[Role, str]
    sha256: dict[str, str]  # of every other file, by its name in the pack


def belongs(name: str) -> bool:
    """No name that passes can leave its folder, on any system, or be that of a program or a pickle."""
    role, _, file = name.partition("/")
    if role not in ("embedding", "reranker", "speech"):
        return name in (CHAT, TABLE)
    known = ENCODER_SETTINGS.fullmatch(file) or ENCODER_WEIGHTS.fullmatch(file)
    return bool(known) and not _WINDOWS_DEVICE.match(PurePosixPath(file).name)


def is_settings(name: str) -> bool:
    return name.endswith(".json") and PurePosixPath(name).name not in _VOCABULARIES


def read_settings(file: Path) -> Any:
    """Raises ValueError for settings that would have the libraries run code or load a pickle."""
    if file.stat().st_size > MAX_SETTINGS:
        raise ValueError("it is too large for a file of settings")
    try:
        return json.loads(file.read_bytes(), object_hook=_harmless)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _harmless(settings: dict[str, Any]) -> dict[str, Any]:
    for key, value in settings.items():
        if key == "weight_map":
            # transformers takes a shard with any other ending for a pickle.
            harmful = not isinstance(value, dict) or not all(ENCODER_WEIGHTS.fullmatch(str(v)) for v in value.values())
        elif key == "type" and "path" in settings:
            harmful = not str(value).startswith("sentence_transformers.")
        elif "activation" in key:
            harmful = str(value).startswith("torch.") and not str(value).startswith("torch.nn.")
        else:
            harmful = key == "weights_only" or (key == "trust_remote_code" and value)
        if harmful:
            raise ValueError(f"its setting '{key}' asks for code to be run or a pickle to be loaded")
    return settings
