"""Turns text and files into data that is valid under a JSON Schema.

`extractor` takes texts and `files`, and hands each to `extracting`. A remote model is asked for the `whole` value. For
the local one, `filling` walks the schema's `shapes`, offers what the `source` text holds, and puts each choice through
`asking`.
"""

from deskmate.assistant.extraction.extracting import extract
from deskmate.assistant.extraction.extractor import Extractor
from deskmate.assistant.extraction.rows import Row, write_rows
from deskmate.assistant.extraction.schemas import Schema, load_schema

__all__ = ["Extractor", "Row", "Schema", "extract", "load_schema", "write_rows"]
