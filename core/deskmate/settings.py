"""The user's choices, kept as `settings.json` in the data folder."""

import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from deskmate.errors import DeskmateError
from deskmate.files import replacing

MAX_WISHES = 1500  # characters of standing instructions, which every reply has to read
DEVICES = ("auto", "cpu")
REASONING = {"auto": None, "on": True, "off": False}
_OPTIONS = {"device": DEVICES, "reasoning": tuple(REASONING), "chinese": ("auto", "simplified", "traditional")}


@dataclass(frozen=True)
class Settings:
    # An empty model name stands for the catalogue's default for this computer.
    chat_model: str = ""
    embedding_model: str = ""
    reranker_model: str = ""
    speech_model: str = ""
    answer_style: str = ""  # "How I want to be answered"
    memory: str = "default"
    memory_tokens: int = 2000  # all that memory may add to one prompt
    document_tokens: int = 0  # and documents; 0 follows the model's speed and context
    recent_tokens: int = 700
    window_turns: int = 5
    reply_tokens: int = 1024
    reasoning: str = "auto"  # off on a CPU, on where a GPU holds the model, and a server's own default
    chinese: str = "auto"  # the script in which speech is written down; "auto" follows the system's language
    device: str = "auto"
    unload_minutes: int = 20  # of idleness; 0 keeps the models loaded
    offline: bool = False

    def require_online(self, purpose: str) -> None:
        """Every use of the network asks here first. `purpose` completes "it cannot …"."""
        if self.offline:
            raise DeskmateError(
                f"Deskmate is set to offline, so it cannot {purpose}. To allow it: deskmate offline off"
            )


class SettingsFile:
    """Reads the file each time, since the window and commands may share it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Settings:
        try:
            values = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return Settings()
        except ValueError as error:
            raise DeskmateError(f"{self.path} is not valid JSON: {error}.") from error
        if not isinstance(values, dict):
            raise DeskmateError(f"{self.path} must hold one JSON object.")
        return self._changed(Settings(), values)

    def change(self, **values: object) -> None:
        defaults = asdict(Settings())
        settings = asdict(self._changed(self.read(), values))
        # Only choices are saved, so that a later release can improve the defaults.
        chosen = {name: value for name, value in settings.items() if value != defaults[name]}
        with replacing(self.path) as file:
            file.write(json.dumps(chosen, indent=2, ensure_ascii=False).encode())

    def _changed(self, settings: Settings, values: dict[str, Any]) -> Settings:
        types = {field.name: field.type for field in fields(Settings)}
        wanted: dict[object, str] = {str: "text", int: "a whole number above 0", bool: "true or false"}
        for name, value in values.items():
            if name not in types:
                raise DeskmateError(f"{self.path}: there is no setting '{name}'. Known: {', '.join(types)}.")
            if name in _OPTIONS and value not in _OPTIONS[name]:
                raise DeskmateError(f"{self.path}: '{name}' must be {' or '.join(_OPTIONS[name])}.")
            if name in ("unload_minutes", "document_tokens") and type(value) is int and value == 0:
                continue
            if type(value) is not types[name] or (type(value) is int and value < 1):
                raise DeskmateError(f"{self.path}: '{name}' must be {wanted[types[name]]}.")
            if name == "answer_style" and len(str(value)) > MAX_WISHES:
                raise DeskmateError(f"{self.path}: '{name}' may hold {MAX_WISHES:,} characters.")
        return replace(settings, **values)
