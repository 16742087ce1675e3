"""Word documents, by way of HTML, which keeps their headings, lists, tables and footnotes."""

from collections.abc import Iterator

import mammoth

from deskmate.library.readers import html, office
from deskmate.library.readers.file import File
from deskmate.records import Section


def read(file: File) -> Iterator[Section]:
    converted = mammoth.convert_to_html(
        office.unlock(file),
        style_map="p[style-name='Title'] => h1:fresh",
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    page = html.parse(converted.value)
    for items in page.select("ol"):
        items.tag = "ul"  # mammoth counts every list from 1, whatever numbers Word shows
    yield from html.sections(page)
