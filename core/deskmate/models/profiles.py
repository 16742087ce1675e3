"""The remote servers that the user has set up, kept as `remotes.json`. Their keys are never in it."""

import json
import math
import os
import re
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from deskmate.errors import DeskmateError
from deskmate.files import replacing
from deskmate_models import ModelError
from deskmate_models.remote import Server

KEY_VARIABLE = "DESKMATE_API_KEY"
_SERVICE = "deskmate"


@dataclass(frozen=True)
class Profile:
    name: str
    server: Server
    own: bool = False  # the user's own server, which upkeep may use
    price_in: float | None = None  # for a million prompt tokens, in the user's currency
    price_out: float | None = None  # for a million reply tokens

    def __post_init__(self) -> None:
        if not self.name.strip() or not self.name.isprintable():
            raise DeskmateError("A remote model's profile needs a name, on one line.")
        if type(self.own) is not bool:
            raise DeskmateError("'own' must be true or false.")
        if any(price is not None and not 0 <= price < math.inf for price in (self.price_in, self.price_out)):
            raise DeskmateError("A price must be a number, 0 or more.")


class Refused:
    """The parameters that one model on one server has refused, kept in `refused.json`.

    All of it can be learnt again, so a file that cannot be read or written fails no request.
    """

    def __init__(self, home: Path, server: Server) -> None:
        self._path = home / "refused.json"
        self._name = f"{server.url} {server.model}"

    def copy(self) -> set[str]:
        return self._all().get(self._name, set())

    def update(self, refused: Set[str], /) -> None:
        self._change(lambda known: known | refused)

    def clear(self) -> None:
        if self.copy():
            self._change(lambda known: set())

    def _all(self) -> dict[str, set[str]]:
        try:
            return {name: set(map(str, row)) for name, row in json.loads(self._path.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            return {}

    def _change(self, change: Callable[[set[str]], set[str]]) -> None:
        from filelock import FileLock

        with suppress(OSError), FileLock(self._path.with_suffix(".lock")):
            rows = self._all() | {self._name: change(self.copy())}
            with replacing(self._path) as file:
                file.write(json.dumps({name: sorted(row) for name, row in rows.items() if row}, indent=2).encode())


class Profiles:
    """Reads the file each time, since the window and commands may share it. The first profile is the default."""

    def __init__(self, home: Path) -> None:
        self.path = home / "remotes.json"

    def all(self) -> list[Profile]:
        try:
            rows = json.loads(self.path.read_bytes())
            return [Profile(**row | {"server": Server(**row["server"])}) for row in rows]
        except FileNotFoundError:
            return []
        except (ValueError, TypeError, KeyError, AttributeError, ModelError, DeskmateError) as error:
            raise DeskmateError(f"{self.path} is damaged. Mend or delete it. ({error})") from error

    def find(self, name: str | None = None) -> Profile | None:
        return next((profile for profile in self.all() if name is None or _same(profile.name, name)), None)

    def get(self, name: str | None = None) -> Profile:
        """The profile of this name, in any case. Without a name, the default one."""
        if profile := self.find(name):
            return profile
        if known := ", ".join(profile.name for profile in self.all()):
            raise DeskmateError(f"There is no remote model named '{name}'. Known: {known}.")
        raise DeskmateError("No remote model is set up. To set one up: deskmate remote set --url URL --model NAME")

    def own(self) -> Profile | None:
        """The server that upkeep may use: of the user's own, the one that was the default last."""
        return next((profile for profile in self.all() if profile.own), None)

    def put(self, profile: Profile) -> None:
        """Add a profile, or replace the one of its name."""
        with self._editing() as profiles:
            if old := self.find(profile.name):
                profiles[profiles.index(old)] = profile
            else:
                profiles.append(profile)
        if old and _account(old) != _account(profile):
            self._drop_key(old)

    def change(self, name: str | None, **values: Any) -> Profile:
        """Set some fields of a profile and its server, adding the profile if it is new."""
        old = self.find(name)
        given = {field.name: values.pop(field.name) for field in fields(Server) if field.name in values}
        kept = asdict(old.server) if old else {"url": "", "model": ""}
        if old and ("url" in given or "preset" in given):
            # A change to or from a provider brings the preset's address. Any other only tells the kind of server.
            before, after = old.server.dialect, Server(**kept | given).dialect
            url = after.url if after != before and (after.hosts or before.hosts) else old.server.url
            moved = replace(Server(given.get("url", url), old.server.model, given.get("preset", "")), **given)
            if moved.origin != old.server.origin:
                # Trust, prices and limits belong to the old host.
                old, kept = Profile(old.name, moved), asdict(moved)
        server = Server(**kept | given)
        profile = replace(old or Profile((name or "default").strip(), server), server=server, **values)
        self.put(profile)
        self.refused(profile).clear()  # The server may have changed too.
        return profile

    def remove(self, name: str) -> None:
        with self._editing() as profiles:
            profiles.remove(profile := self.get(name))
            if profile == self.get() and profiles:
                self._check_heir(profile, profiles[0])
        self._drop_key(profile)
        self.refused(profile).clear()

    def set_default(self, name: str) -> None:
        with self._editing() as profiles:
            profiles.insert(0, profiles.pop(profiles.index(self.get(name))))

    def refused(self, profile: Profile) -> Refused:
        return Refused(self.path.parent, profile.server)

    def variable(self, profile: Profile) -> str:
        """The environment variable that its key is read from, or should be put in."""
        default = self.find() or profile
        general = _same(default.name, profile.name) and not _set_to(own_variable(profile))
        return KEY_VARIABLE if general else own_variable(profile)

    def variables(self) -> dict[str, Profile]:
        """The variables that are set, each with the profile that it serves."""
        return {name: profile for profile in self.all() if _set_to(name := self.variable(profile))}

    def key(self, profile: Profile) -> str:
        """The profile's key in the keyring, or else the one in its variable. Empty if there is none."""
        import keyring
        from keyring.errors import KeyringError, NoKeyringError

        spare = self._spare_key(profile)
        try:
            return keyring.get_password(_SERVICE, _account(profile)) or spare
        except NoKeyringError:
            return spare
        except KeyringError as error:
            if spare or not profile.server.dialect.needs_key:
                return spare
            raise DeskmateError(f"The system keyring is locked. Unlock it, or set {self.variable(profile)}.") from error

    def set_key(self, profile: Profile, key: str) -> None:
        import keyring
        from keyring.errors import KeyringError, NoKeyringError

        key = checked_key(key)
        try:
            keyring.set_password(_SERVICE, _account(profile), key)
        except KeyringError as error:
            cause = "There is no system keyring" if isinstance(error, NoKeyringError) else "The keyring is locked"
            advice = f"Set {self.variable(profile)} instead."
            raise DeskmateError(f"{cause}, and Deskmate saves no key in a file. {advice}") from error

    def _spare_key(self, profile: Profile) -> str:
        saved, variable = self.find(profile.name), self.variable(profile)
        if saved and _account(saved) != _account(profile):  # an address that is only being tried
            return ""
        alike = [one.name for one in self.all() if own_variable(one) == variable and not _same(one.name, profile.name)]
        if alike and _set_to(variable):
            raise DeskmateError(f"{variable} could be for '{profile.name}' or '{alike[0]}'. Give one another name.")
        return _set_to(variable)

    def _check_heir(self, default: Profile, heir: Profile) -> None:
        """The key in the general variable goes to another host only when the user picks that one as the default."""
        if _set_to(KEY_VARIABLE) and heir.server.origin != default.server.origin and not self.key(heir):
            raise DeskmateError(
                f"'{heir.name}' would become the default, and {heir.server.host} would get the key in {KEY_VARIABLE}. "
                "Unset that variable first, or choose the next default yourself."
            )

    def _drop_key(self, profile: Profile) -> None:
        import keyring
        from keyring.errors import KeyringError

        with suppress(KeyringError):  # It may never have had one.
            keyring.delete_password(_SERVICE, _account(profile))

    @contextmanager
    def _editing(self) -> Iterator[list[Profile]]:
        from filelock import FileLock

        with FileLock(self.path.with_suffix(".lock")):
            profiles = self.all()
            yield profiles
            with replacing(self.path) as file:
                file.write(json.dumps([asdict(each) for each in profiles], indent=2, ensure_ascii=False).encode())


def own_variable(profile: Profile) -> str:
    """A shell takes only ASCII letters, digits and underscores in a name, so any other letter stands as its code."""
    name = "".join(letter if letter.isascii() else f"{ord(letter):X}" for letter in profile.name.strip().casefold())
    return f"{KEY_VARIABLE}_{re.sub('[^A-Z0-9]', '_', name.upper())}"


def checked_key(key: str) -> str:
    """A key as it was pasted, without what surrounds it."""
    key = key.lstrip("\ufeff").strip()
    if not key:
        raise DeskmateError("No key was given.")
    if not all("!" <= character <= "~" for character in key):
        raise DeskmateError("That holds spaces or characters that no key has. Copy the key alone.")
    return key


def _set_to(variable: str) -> str:
    return os.environ.get(variable, "").strip()


def _same(name: str, other: str) -> bool:
    return name.strip().casefold() == other.strip().casefold()


def _account(profile: Profile) -> str:
    """A key belongs to the host that it was saved for, so that a changed address cannot inherit it."""
    return f"{profile.name.strip().casefold()} {profile.server.origin}"
