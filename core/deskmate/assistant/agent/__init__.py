"""Replies that use tools: one loop, a caller for each kind of model, and the checks around a call."""

from deskmate.assistant.agent.local import LocalCaller
from deskmate.assistant.agent.loop import Agent
from deskmate.assistant.agent.native import NativeCaller, first_request
from deskmate.assistant.agent.toolbox import Toolbox

__all__ = ["Agent", "LocalCaller", "NativeCaller", "Toolbox", "first_request"]
