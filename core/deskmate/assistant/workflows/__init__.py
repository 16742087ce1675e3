"""Workflows: TOML files of named steps, run on the user's files."""

from deskmate.assistant.workflows.definition import Workflow
from deskmate.assistant.workflows.events import Result, Resumed, RunEvent, Trouble, Working
from deskmate.assistant.workflows.results import save
from deskmate.assistant.workflows.workflows import Workflows

__all__ = ["Result", "Resumed", "RunEvent", "Trouble", "Workflow", "Workflows", "Working", "save"]
