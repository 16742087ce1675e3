"""Turns text and files into data that is valid under a JSON Schema.

`extractor` takes texts and `files`, and hands each to `values`, which makes one `structured` call of it, or one for
each of its parts. `fields` lets the model leave a field open, and checks what it wrote.
"""

from deskmate.extraction.extractor import Extractor
from deskmate.extraction.schemas import Schema, load_schema
from deskmate.extraction.tables import Row, write_rows
from deskmate.extraction.values import extract

__all__ = ["Extractor", "Row", "Schema", "extract", "load_schema", "write_rows"]
