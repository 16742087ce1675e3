"""Models on other computers."""

from contextlib import suppress
from functools import partial

from deskmate.errors import EXPECTED
from deskmate.services import Profile
from deskmate_desktop.settings.groups import Entries, Group, Item, action
from deskmate_desktop.settings.profile_editor import ProfileEditor, show_test
from deskmate_desktop.settings.section import Section
from deskmate_desktop.settings.task import Task
from deskmate_desktop.widgets.basics import STRETCH, label, row
from deskmate_desktop.widgets.dialogs import confirm


class RemoteSection(Section):
    def build(self) -> None:
        self.list = Group()
        self.add = action(self.tr("Add a remote model"), partial(self._edit, None), "primary", "plus")
        self.lay_out(
            self.tr("Remote models"),
            self.tr(
                "A larger model on a server can write the replies when you choose it in a chat. "
                "You can read each request, and what is marked local-only is never sent."
            ),
            self.list,
            row(self.add, STRETCH),
        )

    def refresh(self) -> None:
        self.load(lambda: (self.app.profiles.all(), self.app.profiles.variables()), self._show)

    def _show(self, found: tuple[list[Profile], dict[str, Profile]]) -> None:
        profiles, variables = found
        advice = self.tr("Add OpenAI, Anthropic, Gemini, DeepSeek, Qwen, Ollama or any OpenAI-compatible server.")
        items = [
            self._item(profile, profile is profiles[0], [name for name in variables if variables[name] == profile])
            for profile in profiles
        ]
        self.list.fill(items or [Item(self.tr("None yet"), advice, symbol="cloud")])

    def _item(self, profile: Profile, default: bool, variables: list[str]) -> Item:
        server, task = profile.server, Task(self.desk.runner, f"remote {profile.name}")
        task.cancel.hide()
        test = action(self.tr("Test"), partial(self._test, profile, task))
        task.busy.connect(test.setDisabled)
        own = [self.tr("Your own server")] if profile.own else []
        detail = " · ".join([server.model, server.host, *own, *variables])
        state = [label(self.tr("Default"), "state")] if default else []
        item = Item(profile.name, detail, *state, test, self.more(partial(self._entries, profile, default)))
        if server.url.startswith("http:") and not server.on_this_computer:
            warning = self.tr("What goes to this server is not encrypted, the key included. Use https:// if you can.")
            item.words.addWidget(label(warning, "warning", wrap=True))
        item.body.addWidget(task)
        return item

    def _entries(self, profile: Profile, default: bool) -> Entries:
        prefer = partial(self.change, partial(self.app.profiles.set_default, profile.name))
        return [
            (self.tr("Edit…"), "pencil", partial(self._edit, profile)),
            *([] if default else [(self.tr("Make it the default"), "check", prefer)]),
            (self.tr("Remove…"), "trash-2", partial(self._remove, profile)),
        ]

    def _edit(self, profile: Profile | None) -> None:
        editor = ProfileEditor(self, profile.name if profile else self.tr("Add a remote model"), profile)
        editor.accepted.connect(lambda: self.desk.runner.run(self._fetch_table, lane="token table"))
        editor.open()

    def _fetch_table(self) -> None:
        from deskmate_models.remote import fetch_table

        with suppress(*EXPECTED):  # without it, token counts are estimates
            self.app.settings.read().require_online("fetch the token table")
            fetch_table()

    def _test(self, profile: Profile, task: Task) -> None:
        task.start(self.tr("Asking the server…"), lambda *_: self.app.gate.test(profile), partial(show_test, task))

    def _remove(self, profile: Profile) -> None:
        title = self.tr("Remove {name}?").format(name=profile.name)
        remove = partial(self.change, partial(self.app.profiles.remove, profile.name))
        confirm(self, title, self.tr("Its key is removed too. Your conversations stay."), self.tr("Remove"), remove)
