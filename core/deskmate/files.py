"""Reading and writing files, the same way everywhere."""

import codecs
import os
import re
import secrets
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from encodings.aliases import aliases
from functools import cache
from pathlib import Path
from typing import IO, Any

from deskmate.errors import DeskmateError

# An encoding that takes any bytes, such as ISO 8859-2, would also claim every damaged UTF-8 file.
ENCODINGS = "ascii utf-8 utf-8-sig utf-16 gb18030 big5 cp932 euc-jp cp949 cp1250 cp1251 cp1252"
# Files and sites that give these names use the characters that were added to them later.
_SUPERSETS = {"ascii": "utf-8", "gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
RETRIES, RETRY_SECONDS = 40 if os.name == "nt" else 0, 0.05


@cache
def packaged(name: str) -> dict[str, Any]:
    """A TOML file that ships inside the package, such as a prompt."""
    return tomllib.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))


def likeliest_encoding(data: bytes, declared: str | None = None) -> str:
    """The one of ENCODINGS, or the one that a page declares, that fits best. What fits none is damaged UTF-8."""
    import chardet
    from chardet.registry import lookup_encoding

    known = [*ENCODINGS.split(), *filter(None, [declared and lookup_encoding(declared)])]
    # chardet takes Ctrl-Z and a terminal's colours for binary, and its Big5 lacks the euro sign.
    plain = data.replace(b"\x1a", b" ").replace(b"\x1b", b" ").replace(b"\xa3\xe1", b"\xa4\xe1")
    found = chardet.detect(plain, max_bytes=len(data) + 1, include_encodings=known, no_match_encoding=None)
    name = found["encoding"] or "utf-8"
    is_damaged = not name.lower().startswith(("utf", "ascii")) and _is_mostly_utf8(data)
    return "utf-8" if is_damaged else _SUPERSETS.get(name.lower(), name)


def _is_mostly_utf8(data: bytes) -> bool:
    """Detectors rule out UTF-8 for one bad byte. Other encodings seldom form its characters, least of all é or ’."""
    text = data.decode("utf-8", "ignore")
    plain, western = (len(text.encode(encoding, "ignore")) for encoding in ("ascii", "cp1252"))
    return (len(text) - plain) + 2 * (western - plain) >= 3 * (len(data) - len(text.encode()))


def stated_encoding(label: str | None) -> str | None:
    """The codec with which a browser reads the charset that a site or a message states. It lets a bad byte pass."""
    import turbohtml.detect  # noqa: F401  (registers the codecs)

    for name in (label, aliases.get((label or "").lower().replace("-", "_"))):
        if name and "ascii" not in name.lower():  # says nothing of the other bytes, which programs then send anyway
            with suppress(LookupError, ValueError):
                codecs.lookup(f"whatwg-{name}")
                return f"whatwg-{name}"
    return None


def decode(data: bytes, encoding: str | None = None, declared: str | None = None) -> str:
    """Text in the named encoding, or else in the likeliest, with U+FFFD for what cannot be read."""
    name = _SUPERSETS.get(encoding.lower(), encoding) if encoding else likeliest_encoding(data, declared)
    try:
        text = data.decode(name, "strict" if encoding else "replace")
    except LookupError as error:
        raise DeskmateError(f"There is no text encoding named {encoding}. Try utf-8, gbk or big5.") from error
    except UnicodeError as error:
        raise DeskmateError(f"It is not text in {encoding}.") from error
    if 10 * (text.count("\0") + text.count("\ufffd")) > len(text):
        raise DeskmateError("It is not text, or its encoding must be named, such as utf-16-le.")
    if not encoding and name == "utf-8" and "\ufffd" in text:
        text = re.sub("[\udc80-\udcff]+", _stray, data.decode(name, "surrogateescape"))
    return text.removeprefix("\ufeff")


def _stray(found: re.Match[str]) -> str:
    """A lone byte in UTF-8 is most often a £ or a ’ that a Windows program put there."""
    data = found[0].encode(errors="surrogateescape")
    return data.decode("cp1252" if len(data) == 1 else "utf-8", "replace")


def default_home() -> Path:
    import platformdirs

    chosen = os.environ.get("DESKMATE_HOME")
    return Path(chosen or platformdirs.user_data_path("deskmate", appauthor=False) / "data").expanduser()


def make_private(folder: Path, on_notice: Callable[[str], None]) -> None:
    """Make the folder if need be, and shut other users out. On Windows it has the rights of the user's profile."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    mode = folder.stat().st_mode
    if os.name == "posix" and mode & 0o077:
        try:
            folder.chmod(mode & 0o7700)
        except OSError as error:
            on_notice(f"Other users can open {folder}, and it could not be made private: {error.strerror}.")


def check_export_target(path: Path, database: Path | None) -> None:
    if path.is_dir():
        raise DeskmateError(f"{path} is a folder. Name a file to write.")
    if not path.parent.is_dir():
        raise DeskmateError(f"There is no folder {path.parent}.")
    if database and path.exists() and path.resolve().is_relative_to(database.parent.resolve()):
        raise DeskmateError(f"{path} is in Deskmate's data folder and was left alone. Export to another place.")


def check_unused(path: Path) -> None:
    """An empty file, such as a script gets from `mktemp`, has nothing to lose."""
    if path.is_symlink() or (path.exists() and (path.stat().st_size or not path.is_file())):
        raise DeskmateError(f"{path} already exists, and was left alone. Name another file, or pass --force.")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        once_closed(lambda: draft.replace(path))
    finally:
        draft.unlink(missing_ok=True)


def once_closed(change: Callable[[], object]) -> None:
    """Windows refuses to replace or delete a file for as long as another program is reading it."""
    for _ in range(RETRIES):
        with suppress(PermissionError):
            change()
            return
        time.sleep(RETRY_SECONDS)
    change()
