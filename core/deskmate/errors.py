"""Trouble that the user can understand and mend, as opposed to a bug of ours."""

from deskmate_models import ModelError


class DeskmateError(Exception):
    """The message is written for the user and names the cause."""


# Front ends show these as plain messages. Anything else is a bug and keeps its traceback.
EXPECTED = (DeskmateError, ModelError, OSError)


def explain(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error) or type(error).__name__
