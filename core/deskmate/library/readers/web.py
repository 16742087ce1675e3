"""A web address: a page, a document, or a YouTube video's transcript."""

import mimetypes
import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from deskmate.files import stated_encoding
from deskmate.library.readers import fetch, formats, subtitles
from deskmate.library.readers.file import File, Gap
from deskmate.records import Section

_VIDEO = re.compile(
    r"https?://(?:youtu\.be/|(?:(?:www|m|music)\.)?youtube\.com/(?:watch\?(?:[^#]*&)?v=|shorts/|embed/|live/))"
    r"([\w-]{11})(?![\w-])",
    re.IGNORECASE,
)


def read(url: str, password: str | None, encoding: str | None) -> Iterator[Section | Gap]:
    if video := _VIDEO.match(url):
        for section in subtitles.sections(fetch.transcript(video[1])):
            yield from formats.tidy(section)
    else:
        got = fetch.download(url)
        yield from formats.read(File(got.data, _ending(got), password, encoding or stated_encoding(got.charset)))


def _ending(got: fetch.Download) -> str:
    """The type that the site states wins, unless it says no more than "text", "bytes" or "MIME"."""
    named = formats.ending(urlsplit(got.url).path)
    stated = (mimetypes.guess_extension(got.media_type) or "").removeprefix(".")
    if stated in ("txt", "zip", "eml") and named in formats.BY_ENDING:
        return named
    return "html" if "html" in got.media_type else stated if stated in formats.BY_ENDING else named
