"""Reads a message into claims."""
