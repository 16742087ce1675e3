import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail
from keyring.errors import KeyringLocked, PasswordDeleteError

from deskmate.errors import DeskmateError
from deskmate.models.profiles import Profile, Profiles
from deskmate.privacy.gate import Gate
from deskmate_models.remote import Server
from tests.helpers import files_holding
from tests.providers import Claude, DeepSeek, Gemini, Gpt56
from tests.standin import Answer, StandIn, error

KEY = "sk-test-0123456789abcdef"


class Ring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.keys = {}
        self.locked = False

    def get_password(self, service, username):
        if self.locked:
            raise KeyringLocked
        return self.keys.get((service, username))

    def set_password(self, service, username, password):
        self.keys[service, username] = password

    def delete_password(self, service, username):
        if self.keys.pop((service, username), None) is None:
            raise PasswordDeleteError


@pytest.fixture(autouse=True)
def ring(monkeypatch):
    monkeypatch.delenv("DESKMATE_API_KEY", raising=False)
    keyring.set_keyring(backend := Ring())
    yield backend
    keyring.set_keyring(fail.Keyring())


@pytest.fixture
def profiles(tmp_path):
    return Profiles(tmp_path)


@pytest.fixture
def server():
    with StandIn() as standin:
        yield standin


def profile(name, url="https://one.example/v1", **options):
    return Profile(name, Server(url, "big"), **options)


def test_none_is_set_up_at_first(profiles):
    assert (profiles.all(), profiles.own()) == ([], None)
    with pytest.raises(DeskmateError, match="deskmate remote set"):
        profiles.get(None)


def test_profiles_are_kept_and_one_is_the_default(profiles):
    work, desk = profile("Work", price_in=0.5, price_out=2), profile("台式机", own=True)
    profiles.put(work)
    profiles.put(desk)
    assert (profiles.get(None), profiles.get("work"), profiles.own()) == (work, work, desk)
    profiles.set_default("台式机")
    assert profiles.get(None) == desk
    profiles.remove("台式机")
    assert (profiles.get(None), profiles.own()) == (work, None)
    with pytest.raises(DeskmateError, match="Known: Work"):
        profiles.set_default("other")


@pytest.mark.parametrize("text", ["{", '{"a": 1}', '[{"name": "a"}]', '[{"name": "a", "server": {"url": 1}}]'])
def test_a_damaged_file_is_named_and_left_alone(profiles, text):
    profiles.path.write_text(text)
    with pytest.raises(DeskmateError, match=r"remotes\.json is damaged"):
        profiles.put(profile("work"))
    assert profiles.path.read_text() == text


def test_the_keyring_comes_before_the_variable(profiles, monkeypatch):
    profiles.put(work := profile("work"))
    assert profiles.key(work) == ""
    monkeypatch.setenv("DESKMATE_API_KEY", "spare\n")
    assert profiles.key(work) == "spare"
    profiles.set_key(work, f" {KEY}\r\n")
    assert (profiles.key(work), profiles.key(profile("other"))) == (KEY, "")


def test_the_variable_goes_to_the_default_server_alone(cli, server, monkeypatch):
    monkeypatch.setenv("DESKMATE_API_KEY", "sk-first")
    with StandIn() as other:
        cli("remote", "set", "first", "--url", server.url, "--model", "m")
        cli("remote", "set", "my-desk", "--url", other.url, "--model", "m")
        for name in ("first", "my-desk"):
            assert cli("chat", "--profile", name, "Hello").status == 0
        assert ("sk-first" in str(server.headers), "sk-first" in str(other.headers)) == (True, False)
        monkeypatch.setenv("DESKMATE_API_KEY_MY_DESK", "sk-desk")
        assert cli("remote", "list", "--json").rows[1]["key_variable"] == "DESKMATE_API_KEY_MY_DESK"
        cli("remote", "use", "my-desk")
        cli("chat", "--remote", "Hello")
        assert ("sk-first" in str(other.headers), "sk-desk" in str(other.headers)) == (False, True)


def test_the_variable_changes_hosts_only_by_the_users_choice(cli, home, monkeypatch):
    monkeypatch.setenv("DESKMATE_API_KEY", KEY)
    cli("offline", "on")
    profiles = Profiles(home)
    profiles.put(profile("work"))
    profiles.put(desk := profile("desk", "https://two.example"))
    assert profiles.key(profile("work", "https://three.example")) == ""
    assert "two.example would get the key" in cli("remote", "remove", "work").err
    assert (len(profiles.all()), profiles.key(desk)) == (2, "")
    assert "DESKMATE_API_KEY now serves two.example" in cli("remote", "use", "desk").err
    assert (profiles.key(desk), profiles.key(profiles.get("work"))) == (KEY, "")
    assert cli("remote", "remove", "work").status == 0


def test_no_two_profiles_share_a_variable(profiles, monkeypatch):
    for name in ("first", "台式", "台灯", "my desk", "my-desk"):
        profiles.put(profile(name))
    monkeypatch.setenv("DESKMATE_API_KEY_53F05F0F", KEY)
    monkeypatch.setenv("DESKMATE_API_KEY_MY_DESK", KEY)
    assert (profiles.key(profile("台式")), profiles.key(profile("台灯"))) == (KEY, "")
    with pytest.raises(DeskmateError, match="could be for 'my desk' or 'my-desk'"):
        profiles.key(profile("my desk"))


def test_a_new_host_inherits_neither_key_nor_trust(profiles, ring):
    first = profiles.change("work", url="https://one.example", model="big", own=True, price_in=1, context_size=999)
    profiles.set_key(first, KEY)
    same = profiles.change("work", url="https://one.example/api", model="bigger")
    assert (profiles.key(same), same.own, same.price_in, same.server.context_size) == (KEY, True, 1, 999)
    moved = profiles.change("work", url="https://two.example")
    assert moved == Profile("work", Server("https://two.example", "bigger"))
    assert (profiles.key(moved), ring.keys) == ("", {})


def test_an_address_edited_in_the_file_gets_no_key(profiles):
    profiles.put(work := profile("work"))
    profiles.set_key(work, KEY)
    profiles.path.write_text(profiles.path.read_text().replace("one.example", "two.example"))
    assert profiles.key(profiles.get("work")) == ""


def test_a_preset_moves_a_profile_only_to_a_provider(profiles):
    profiles.change(None, url="http://desk.example:9000", model="big")
    assert profiles.change(None, preset="vllm").server.url == "http://desk.example:9000/v1"
    assert profiles.change(None, preset="deepseek").server.host == "api.deepseek.com"
    assert profiles.change(None, preset="ollama").server.host == "localhost:11434"


def test_without_a_keyring_the_variable_serves(profiles, monkeypatch):
    keyring.set_keyring(fail.Keyring())
    with pytest.raises(DeskmateError, match=r"no system keyring.*DESKMATE_API_KEY"):
        profiles.set_key(profile("work"), KEY)
    monkeypatch.setenv("DESKMATE_API_KEY", KEY)
    assert profiles.key(profile("work")) == KEY


def test_a_locked_keyring_is_named_where_a_key_is_needed(profiles, ring):
    ring.locked = True
    assert profiles.key(profile("desk")) == ""
    with pytest.raises(DeskmateError, match="locked"):
        profiles.key(profile("work", "https://api.openai.com"))


def test_setting_up_from_the_command_line(cli, server, home, ring):
    server.key, server.models = KEY, ["big", "small"]
    assert cli("remote", "set", "--url", server.url, "--model", "big", "--price-in", "0.5").status == 0
    assert server.requests == []
    assert "needs an API key" in cli("remote", "test").err
    assert cli("remote", "key", stdin=f"{KEY}\n").status == 0
    assert "answers" in cli("remote", "test").out
    assert cli("remote", "models").out.split() == ["big", "small"]
    assert files_holding(home, KEY) == []

    cli("remote", "set", "desk", "--url", server.url, "--model", "small", "--own")
    cli("remote", "use", "desk")
    listed = [
        (row["name"], row["default"], row["own"], row["price_in"]) for row in cli("remote", "list", "--json").rows
    ]
    assert listed == [("desk", True, True, None), ("default", False, False, 0.5)]
    assert cli("remote", "remove", "default").status == 0
    assert ring.keys == {}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["set", "--model", "big"], "address"),
        (["set", "--url", f"https://me:{KEY}@one.example", "--model", "big"], "no user name"),
        (["set", "--url", "localhost", "--model", "big", "--price-in", "nan"], "price"),
        (["key", KEY], "never an argument"),
        (["test"], "No remote model is set up"),
    ],
)
def test_bad_input_saves_nothing(cli, home, arguments, words):
    run = cli("remote", *arguments)
    assert run.status and words in run.err and KEY not in run.err
    assert not (home / "remotes.json").exists()


@pytest.mark.parametrize("provider", [Gpt56, Claude, DeepSeek, Gemini])
def test_the_test_tries_a_tool_call_and_its_result(cli, provider):
    with StandIn(provider=provider()) as server:
        cli("remote", "set", "--url", server.url, "--model", "big")
        server.calls = [[("weather", {"city": "Paris"})]]
        assert cli("remote", "test").out.strip().endswith("answers. Tools work.")
        assert server.requests[-1]["messages"][-1]["role"] == "tool"


@pytest.mark.parametrize(
    ("calls", "refuses", "words"),
    [
        ([], None, "did not call the tool"),
        ([("weather", "{")], None, "did not call the tool"),
        ([("weather", {"city": "Paris"})], None, "gave no answer"),
        ([], error(400, "This model does not support tools."), "does not support tools"),
    ],
)
def test_a_model_that_answers_without_tools_passes_and_is_told_of(cli, server, calls, refuses, words):
    cli("remote", "set", "--url", server.url, "--model", "big")
    server.calls, server.reply = [calls], ""
    server.provider.refusal = lambda body: "tools" in body and refuses
    (row,) = cli("remote", "test", "--json").rows
    assert (row["ok"], row["tools"]) == (True, False) and words in row["tools_error"]


def test_a_refusal_is_remembered_for_its_server_and_model_until_the_profile_is_set(cli, app, home):
    def temperatures(name):
        server.requests.clear()
        Gate(app.gate.store, app.settings, Profiles(home), None).probe(app.profiles.get(name)).check()
        return ["temperature" in body for body in server.requests]

    with StandIn(provider=Claude()) as server:
        for name in ("big", "small"):
            cli("remote", "set", name, "--url", server.url, "--model", name)
        saved = app.profiles.path.read_bytes()
        assert [temperatures(name) for name in ("big", "big", "small")] == [[True, False], [False], [True, False]]
        assert app.profiles.path.read_bytes() == saved
        cli("remote", "set", "big", "--timeout", "60")
        assert [temperatures(name) for name in ("big", "small")] == [[True, False], [False]]
        for damage in ("{", "[]", '{"a": 1}'):
            (home / "refused.json").write_text(damage)
            assert [temperatures("big"), temperatures("big")] == [[True, False], [False]]


def test_each_attempt_is_logged_and_the_preview_shows_what_is_left(cli, app):
    with StandIn() as server:
        cli("remote", "set", "--url", server.url, "--model", "big")
        server.provider.refusal = lambda body: "stream_options" in body and error(400, "Unknown: stream_options")
        assert "stream_options" in cli("chat", "--remote", "--preview", "Hello").out
        assert cli("chat", "--remote", "Hello").status == 0
        assert len(server.requests) == len(cli("privacy", "log", "--json").rows) == 2
        preview = cli("chat", "--remote", "--preview", "Hello").out
        assert "Hello" in preview and "stream_options" not in preview


def test_every_preset_is_listed(cli):
    names = {row["name"] for row in cli("remote", "presets", "--json").rows}
    assert names >= {"anthropic", "gemini"}
    assert names >= {"openai", "azure", "deepseek", "qwen", "openrouter", "ollama", "lm-studio", "llama-server", "vllm"}


def test_the_token_table_is_fetched_only_online_and_its_failure_is_a_notice(cli, app, server, tmp_path, monkeypatch):
    monkeypatch.setenv("DESKMATE_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("DESKMATE_TIKTOKEN_URL", server.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server.fail(Answer(404))
    run = cli("remote", "set", "--url", server.url, "--model", "big")
    assert (run.status, len(server.requests)) == (0, 1) and "estimates" in run.err
    app.settings.change(offline=True)
    assert cli("remote", "set", "--model", "small").status == 0
    assert all("offline" in cli("remote", command).err for command in ("test", "models"))
    assert len(server.requests) == 1
