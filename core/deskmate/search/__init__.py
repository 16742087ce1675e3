"""Keyword and vector search, for messages and passages alike."""
