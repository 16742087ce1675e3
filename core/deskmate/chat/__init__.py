"""Prompt assembly and the reply loop."""
