"""Settles how a reply is made. The message's own choices come first, then its assistant's, then the conversation's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Event
from typing import TYPE_CHECKING

from deskmate.chat.documents import Documents
from deskmate.chat.plan import AUTO, Choices, Plan
from deskmate.errors import DeskmateError
from deskmate.library.scope import Scope
from deskmate.memory.presets import Preset
from deskmate.models.profiles import Profile
from deskmate.privacy.chat_models import ChatModels
from deskmate.records import Block, Conversation, Project, Ref
from deskmate.settings import REASONING, SettingsFile
from deskmate.text import split_quote
from deskmate.tools.mcp_client import McpServers
from deskmate.tools.tool import Arguments, Tool

if TYPE_CHECKING:
    from deskmate.assistants import Assistant, Assistants

STRATEGIES = ("steps", "plan", "self-ask")
REMOTE_REPLY_TOKENS = 8192  # reasoning counts against the limit too
WISH = 100  # their priority, above all memory


@dataclass(frozen=True)
class AssistantPlanner:
    settings: SettingsFile
    chat_models: ChatModels
    assistants: "Callable[[], Assistants]"
    preset: Callable[[str], Preset]  # by a list of names; an empty one gives the default
    documents: Callable[[Scope, bool], Documents]  # within a scope, and as the only source or not
    tools: Callable[[Scope | None], Mapping[str, Tool]]  # that search within a scope
    servers: McpServers
    project: Callable[[int | None], Project | None]

    def check(self, choices: Choices) -> None:
        if choices.memory is not None:
            self.preset(choices.memory)
        if choices.assistant and choices.assistant.lower() != AUTO:
            self.check_assistant(self.assistants().get(choices.assistant))
        if choices.strategy and choices.strategy not in STRATEGIES:
            raise DeskmateError(f"There is no strategy '{choices.strategy}'. Known: {', '.join(STRATEGIES)}.")
        if isinstance(choices.remote, str):
            self.chat_models.profile(choices.remote)
        for name in choices.tools or ():
            self._server_of(name)

    def plan(self, conversation: Conversation, text: str, choices: Choices, stop: Event | None = None) -> Plan:
        settings, assistants = self.settings.read(), self.assistants()
        name = choices.assistant or conversation.assistant
        routed = name.lower() == AUTO
        words = split_quote(text)[1]  # Someone else's text has no say in who answers.
        assistant = assistants.route(words).assistant if routed else assistants.get(name)
        self.check_assistant(assistant)
        if choices.alone:
            assistant = assistant.model_copy(update={"documents": "off", "places": (), "tools": ()})
        profile = self._profile(conversation, choices, assistant, routed)
        preset = self.preset("none" if choices.alone else choices.memory or conversation.memory or assistant.memory)
        only = choices.documents_only or assistant.documents == "only"
        scope = choices.scope or Scope()
        parts = self.preset("window").parts if only else preset.parts
        tools = assistant.tools if choices.tools is None else choices.tools
        # A model that has the search tool looks for itself.
        reads = only or scope or assistant.places or (assistant.documents != "off" and "search" not in tools)
        scope = replace(scope, places=scope.places or assistant.places)
        style = settings.answer_style if choices.styled and assistant.answer_style else ""
        project = None if choices.alone else self.project(conversation.project_id)
        return Plan(
            parts,
            settings,
            choices.max_tokens or max(settings.reply_tokens, REMOTE_REPLY_TOKENS if profile else 0),
            documents=self.documents(scope, only) if reads else None,
            documents_only=only,
            thorough=choices.thorough,
            summarise=preset.unsummarised is not None,
            remote=profile,
            assistant=assistant.name,
            routed=routed,
            instructions=assistants.instructions(assistant, words),
            wishes=(*_wish("style", style), *(_wish("project", project.instructions, project.ref) if project else ())),
            examples=assistants.examples(assistant, text),
            tools=() if only else tuple(one for name in dict.fromkeys(tools) for one in self._tools(name, scope, stop)),
            strategy=choices.strategy or assistant.strategy,
            approve=choices.approve,
            temperature=assistant.temperature,
            reasoning=REASONING[settings.reasoning] if choices.reasoning is None else choices.reasoning,
        )

    def profile(self, conversation: Conversation, choices: Choices) -> Profile | None:
        name = choices.assistant or conversation.assistant
        routed = name.lower() == AUTO
        return self._profile(conversation, choices, self.assistants().get("" if routed else name), routed)

    def check_assistant(self, assistant: "Assistant") -> None:
        """Refuse a file that names what this data folder lacks."""
        with assistant.field("memory"):
            self.preset(assistant.memory)
        with assistant.field("model"):
            self.chat_models.profile(assistant.remote or False)
        with assistant.field("tools"):
            self.check(Choices(tools=assistant.tools))

    def _profile(
        self, conversation: Conversation, choices: Choices, assistant: "Assistant", routed: bool
    ) -> Profile | None:
        # The router must never be the one to send a message away.
        wishes = choices.remote, None if routed and assistant.remote else assistant.remote
        remote = next((wish for wish in wishes if wish is not None), conversation.remote)
        remote = conversation.remote if remote is True and conversation.remote else remote
        try:
            return self.chat_models.profile(remote)
        except DeskmateError as error:
            if remote != conversation.remote:
                raise
            again = f"deskmate conversations model {conversation.name} --local"
            raise DeskmateError(f"This conversation uses '{remote}'. {error}\nTo go on without it: {again}") from error

    def _server_of(self, name: str) -> str | None:
        """The MCP server behind a name such as "files" or "files.read", or None for a tool of Deskmate's own."""
        if name in (known := self.tools(None)):
            return None
        servers = self.servers.names()
        if server := next((one for one in servers if one.lower() == name.partition(".")[0].lower()), None):
            return server
        raise DeskmateError(f"There is no tool or MCP server called '{name}'. Known: {', '.join([*known, *servers])}.")

    def _heeding_offline(self, tool: Tool) -> Tool:
        def run(arguments: Arguments, stop: Event) -> Sequence[Block]:
            self.settings.read().require_online(f"use the tool '{tool.name}'")
            return tool.run(arguments, stop)

        return replace(tool, run=run) if tool.outside else tool

    def _tools(self, name: str, scope: Scope, stop: Event | None) -> list[Tool]:
        if (server := self._server_of(name)) is None:
            return [self._heeding_offline(self.tools(scope)[name])]
        offered, wanted = self.servers.tools(server, stop), name.partition(".")[2]
        if tools := [tool for tool in offered if wanted in ("", tool.name.partition(".")[2])]:
            return tools
        raise DeskmateError(f"There is no tool '{name}'. Known: {', '.join(tool.name for tool in offered) or 'none'}.")


def _wish(kind: str, text: str, *sources: Ref) -> list[Block]:
    return [Block(kind, text.strip(), sources, WISH, place="standing")] if text.strip() else []
