"""Counts tokens for remote models, with tiktoken if its table is here and by a cautious estimate if not.

tiktoken's own loader downloads without a timeout, so the table is fetched and read here.
"""

import base64
import hashlib
import math
import os
import re
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..install import models_folder
from .failures import RemoteError

if TYPE_CHECKING:
    from tiktoken import Encoding

# These three define the encoding o200k_base.
TABLE_URL = "https://openaipublic.blob.core.windows.net/encodings/o200k_base.tiktoken"
TABLE_SHA256 = "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d"
_LEAD, _UPPER, _LOWER = r"[^\r\n\p{L}\p{N}]?", r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_ENDING = "(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
PATTERN = (
    rf"{_LEAD}{_UPPER}*{_LOWER}+{_ENDING}|{_LEAD}{_UPPER}+{_LOWER}*{_ENDING}|\p{{N}}{{1,3}}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)

SILENCE_SECONDS = 4.0
FETCH_SECONDS = 30.0
_SLICE = 50_000  # characters; tiktoken's pattern overflows its stack on a far longer run of spaces
# Each match counts as one token. A single space goes with the word after it.
_ASCII_TOKEN = re.compile(r"[A-Z]?[a-z]{1,5}|[A-Z]{1,2}| {2,4}|[\x00-\x1f!-\x7f]")
_TOKENS_BY_BYTES = {2: 0.75, 3: 1.2, 4: 3.0}  # accented and Cyrillic letters; Chinese; emoji and rare characters


def table_path() -> Path:
    return models_folder() / "tiktoken" / "o200k_base.tiktoken"


def has_table() -> bool:
    return _encoding() is not None


def count(texts: Sequence[str]) -> list[int]:
    if (encoding := _encoding()) is None:
        return [estimate(text) for text in texts]
    return [
        sum(len(encoding.encode_ordinary(text[start : start + _SLICE])) for start in range(0, len(text), _SLICE))
        for text in texts
    ]


def estimate(text: str) -> int:
    others = sum(_TOKENS_BY_BYTES[len(each.encode(errors="surrogatepass"))] for each in text if not each.isascii())
    return len(_ASCII_TOKEN.findall(text)) + math.ceil(others)


def fetch_table() -> None:
    """Download the table unless it is here. DESKMATE_TIKTOKEN_URL names a mirror or, set to `off`, forbids it."""
    url = os.environ.get("DESKMATE_TIKTOKEN_URL") or TABLE_URL
    if url == "off" or has_table():
        return
    path = table_path()
    draft = path.with_suffix(f".{os.getpid()}.part")
    try:
        data = _download(url)
        if hashlib.sha256(data).hexdigest() != TABLE_SHA256:
            raise OSError("the file is not the expected one")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RemoteError(f"tiktoken's table was not fetched ({error}), so token counts are estimates.") from error


def _download(url: str) -> bytes:
    import httpx2

    deadline = time.monotonic() + FETCH_SECONDS
    data = bytearray()
    try:
        with httpx2.stream("GET", url, timeout=SILENCE_SECONDS, follow_redirects=True) as response:
            if not response.is_success:
                raise OSError(f"HTTP {response.status_code}")
            for part in response.iter_bytes():
                data += part
                if time.monotonic() > deadline:
                    raise OSError("the download is too slow")
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise OSError("its server cannot be reached") from error
    return bytes(data)


def _encoding() -> "Encoding | None":
    path = table_path()
    try:
        status = path.stat()
        return _load(path, (status.st_mtime_ns, status.st_size))
    except OSError:
        return None


@lru_cache(maxsize=1)
def _load(path: Path, version: tuple[int, int]) -> "Encoding | None":
    data = path.read_bytes()
    if hashlib.sha256(data).hexdigest() != TABLE_SHA256:
        return None

    from tiktoken import Encoding

    ranks = {base64.b64decode(token): int(rank) for token, rank in map(bytes.split, data.splitlines())}
    return Encoding("o200k_base", pat_str=PATTERN, mergeable_ranks=ranks, special_tokens={})
