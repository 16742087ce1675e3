"""Tries the Debian package as a user with no Python and no network would. packaging/verify.py runs it."""
