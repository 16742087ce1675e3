"""Workflows: TOML files of named steps, run on the user's files.

`workflows` checks a call and reads the files, `runner` takes the steps of a `definition` over lists of `items`, and
`results` gathers the last of them.
"""

from deskmate.workflows.definition import Workflow
from deskmate.workflows.results import Result, Resumed, RunEvent, Trouble, Working, save
from deskmate.workflows.workflows import Workflows

__all__ = ["Result", "Resumed", "RunEvent", "Trouble", "Workflow", "Workflows", "Working", "save"]
