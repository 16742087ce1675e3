"""Readers, the library, search and citations."""
