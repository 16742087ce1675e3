import json
import re
from datetime import date

import pytest

from deskmate import DeskmateError
from deskmate.definitions import MAX_BYTES
from tests.core.manual import blocks, commands

SHIPPED = ["general", "agent", "editor", "researcher", "translator"]
CHEF = (
    'description = "做菜和烘焙的助手"\ninstructions = """\n你是一位厨师。\n请推荐简单的家常菜。"""\ndocuments = "off"\n'
)


@pytest.fixture
def assistants(app):
    return app.assistants


def write(assistants, name, content):
    assistants.folder.mkdir(exist_ok=True)
    (assistants.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def test_the_shipped_ones_are_sound_in_both_languages(assistants, space):
    assert [one.name for one in assistants.all()] == SHIPPED
    assert assistants.problems() == []
    general = assistants.get("")
    assert (general.name, general.tools, assistants.instructions(general, "Hello")) == ("general", (), "")
    assert set(assistants.get("agent").tools) == set(space.tools())
    translator = assistants.get(" Translator ")
    assert assistants.instructions(translator, "Hello").startswith("You are a translator.")
    assert assistants.instructions(translator, "你好").startswith("你是一位翻译。")


def test_instructions_get_the_date_the_language_and_the_users_variables(assistants):
    text = 'description = "x"\ninstructions = "{date}|{language}|{me.name}"\nvariables.me.name = "{date}"'
    made = assistants.save("mine", text)
    assert made.instruct("Hi {me}", date(2026, 3, 1)) == "Sunday, 1 March 2026|English|{date}"
    assert made.instruct("你好", date(2026, 3, 1)) == "2026年3月1日，星期日|中文|{date}"


@pytest.mark.parametrize(
    "saved",
    [
        CHEF.encode("utf-8-sig"),
        CHEF.encode("utf-16"),
        CHEF.encode("gbk"),
        CHEF.replace("\n", "\r\n").encode(),
        CHEF.replace("description", "\n\nDescription").replace('"off"', '"OFF"').encode(),
        CHEF.replace('"off"', "false").encode(),
    ],
    ids=["bom", "utf-16", "gbk", "crlf", "case", "false"],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(assistants, saved):
    write(assistants, "Chef.TOML", CHEF)
    clean = assistants.get("chef")
    write(assistants, "Chef.TOML", saved)
    assert assistants.get("chef") == clean


def test_lists_may_be_written_either_way(assistants):
    text = 'description = "x"\ntools = "search， dates"\nmemory = ["window", "entity"]\nplaces = "Tax, 2024"'
    made = assistants.save("mine", text + '\nstrategy = "Self_Ask"')
    assert (made.tools, made.memory, made.places) == (("search", "dates"), "window,entity", ("Tax, 2024",))
    assert made.strategy == "self-ask"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('instrucions = "x"', "no field 'instrucions'. Known: .*instructions"),
        ('instructions = "{nope}"', "'instructions'.*no variable 'nope'"),
        ('instructions.chinese = "{date.year}"\ninstructions.english = "x"', "'instructions'.*no field 'year'"),
        ("instructions = 5", "'instructions', give text"),
        ('documents = "some"', "'documents' must be 'on', 'off' or 'only'"),
        ('documents = "off"\nplaces = ["a"]', "'places'.*'documents' is off"),
        ('examples = [{user = "a", assistant = "b"}, {user = "c"}]', r"'examples\[2\].assistant' is missing"),
        ("choose.count = 0", "'choose.count' must be greater"),
        (f"requests = {['a'] * 201}", "'requests'.*at most 200"),
        ('memory = "windoe"', "'memory'.*no memory called 'windoe'"),
        ('tools = ["files.read"]', "'tools'.*no tool or MCP server called 'files.read'"),
        ('model = "work"', "'model'.*No remote model"),
        ("title = “x”", "line 2.*straight quotes"),
        ('places = "C:\\Users"', "line 2.*single quotes"),
        ("#" * MAX_BYTES, "larger than 1 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_faulty_file_is_named_with_its_field_and_harms_nothing(assistants, models, line, cause):
    text = f'description = "x"\n{line}'
    assistants.save("mine", CHEF)
    with pytest.raises(DeskmateError, match=rf"mine\.toml.*{cause}"):
        assistants.save("mine", text)
    assert assistants.read_text("mine") == CHEF
    write(assistants, "bad.toml", text)
    [problem] = assistants.problems()
    assert re.search(rf"bad\.toml.*{cause}", problem)
    assert {*SHIPPED, "mine"} <= {one.name for one in assistants.all()}
    assert models.talker.requests == []


def test_a_file_that_notepad_renamed_is_pointed_out(assistants):
    write(assistants, "chef.toml.txt", CHEF)
    write(assistants, "._chef.toml", b"\0\5\26\7")
    [problem] = assistants.problems()
    assert "chef.toml.txt is not read" in problem


@pytest.mark.parametrize("name", ["", "../up", "a/b", ".hidden", "auto", "x" * 61])
def test_a_name_cannot_lead_elsewhere(assistants, home, name):
    with pytest.raises(DeskmateError, match="name"):
        assistants.save(name, CHEF)
    assert list(home.rglob("*.toml")) == []


def test_a_copy_replaces_a_shipped_assistant_until_it_is_removed(assistants):
    assistants.save("Editor", CHEF)
    assert (assistants.get("editor").shipped, assistants.get("editor").description) == (False, "做菜和烘焙的助手")
    with pytest.raises(DeskmateError, match="already"):
        assistants.create("editor")
    assistants.remove("editor")
    assert assistants.get("editor").shipped
    with pytest.raises(DeskmateError, match="cannot be removed"):
        assistants.remove("editor")


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("length", ["tea", "apple pie"]),
        ("similarity", ["apple pie crust", "apple pie"]),
        ("mmr", ["apple pie crust", "cream for a dessert"]),
    ],
)
def test_examples_are_chosen_best_first(assistants, by, expected):
    asked = ["cream for a dessert", "apple pie", "apple pie crust", "tea"]
    examples = "".join(f'[[examples]]\nuser = "{text}"\nassistant = "ok"\n' for text in asked)
    made = assistants.save("mine", f'description = "x"\nchoose = {{by = "{by}", count = 2}}\n{examples}')
    assert assistants.examples(made, "apple pie crust with cream") == tuple((text, "ok") for text in expected)


def test_the_router_goes_by_descriptions_and_falls_back(assistants, models):
    def routed(message):
        choice = assistants.route(message)
        return choice.assistant.name, choice.sure

    assistants.save("bees", 'description = "Beehives, swarms and honey"')
    assert routed("My beehives gave no honey") == ("bees", True)
    assert routed("Translate into French: " + "the lorry is late " * 5000) == ("translator", True)
    assert routed("Lovely weather")[0] == routed(" ")[0] == "general"
    assistants.save("wasps", 'description = "Beehives, swarms and honey"')
    assert routed("My beehives gave no honey") == ("general", False)
    assistants.save("bees", 'description = "Beehives, swarms and honey"\nrouted = false')
    write(assistants, "bad.toml", "=")
    assert routed("My beehives gave no honey") == ("wasps", True)
    assert models.talker.requests == []


def test_the_manual(cli, assistants, models):
    *managing, chat = commands("assistants.md")
    runs = [cli(*command) for command in managing]
    assert [run.status for run in runs] == [0] * len(runs)
    assert runs[-1].out == "translator\n"
    [text] = blocks("assistants.md", "toml")
    chef = assistants.save("chef", text)
    assert "Every dish must be vegetarian." in assistants.instructions(chef, "Hi")
    assert [user for user, _ in assistants.examples(chef, "salty soup")] == ["My soup is too salty."]
    assert json.loads(cli("assistants", "show", "chef", "--json").out)["text"] == text
    assert cli(*chat).status == 0
    assert any("You are a cook." in request.turns[0].content for request in models.talker.requests)


def test_check_fails_on_a_faulty_file(cli, assistants):
    write(assistants, "bad.toml", 'title = "x"')
    run = cli("assistants", "check", "--json")
    assert run.status == 1
    assert "bad.toml: 'description' is missing" in run.rows[0]["problem"]


@pytest.mark.real
def test_a_real_embedder_routes_both_languages(real_app):
    real_app.assistants.save("chef", 'description = "Suggests recipes and answers questions about cooking."')
    expected = {
        "What's the French word for ladder?": "translator",
        "请校对：本公司成立与2010年。": "editor",
        "Search my files for the wifi password.": "researcher",
        "How long should I roast a chicken?": "chef",
        "Thanks, that was useful.": "general",
    }
    assert {text: real_app.assistants.route(text).assistant.name for text in expected} == expected
