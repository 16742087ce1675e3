import pytest

from tests.core.library.helpers import write

BRANCH = 'steps.kind = { branch = "Well?", labels = { yes = "", no = "" } }\n'
ROW = 'steps.row = { extract = "x", schema.properties.total.type = "number" }\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[steps.a\n", "is not valid TOML"),
        ('description = "x"', "'steps' is missing"),
        ("[steps]", "in 'steps', there is none"),
        ('steps.a.promt = "x"', "in 'steps.a', there is no field 'promt'"),
        ('steps.a.map = "files"', "in 'steps.a', a step has exactly one of"),
        ('steps.a = { prompt = "x", search = "y" }', "in 'steps.a', a step has exactly one of"),
        ('steps.a = { prompt = "x", schema = "list" }', "in 'steps.a.schema', this field does not go with 'prompt'"),
        ('steps.a = { prompt = "x", max_tokens = 0 }', "'steps.a.max_tokens' must be"),
        ('steps.a.prompt = "{draft}"', "in 'steps.a.prompt', there is no name 'draft'"),
        ('steps.a.prompt = "{item}"', "in 'steps.a.prompt', there is no name 'item'"),
        ('steps.a.prompt = "{a}"', "in 'steps.a.prompt', the step 'a' has not run yet"),
        ('steps.a.prompt = "{b}"\nsteps.b.prompt = "x"', "in 'steps.a.prompt', the step 'b' has not run yet"),
        ('steps.a.prompt = "{files.__class__}"', "in 'steps.a.prompt', there is no field '__class__'"),
        ('steps.a = { prompt = "x", map = "pages" }', "in 'steps.a.map', there is no name 'pages'"),
        ('steps.a = { prompt = "x", reduce = "files" }', "in 'steps.a.prompt', a step that reduces must use {items}"),
        ('steps.files.prompt = "x"', "in 'steps.files', this name is taken"),
        ('steps."my step".prompt = "x"', "in 'steps.my step', a name is one word"),
        ('output = "b"\nsteps.a.prompt = "x"', "in 'output', there is no step 'b'"),
        ('steps.a.extract = "x"', "in 'steps.a.schema', give a JSON Schema"),
        ('steps.a = { extract = "x", schema.type = "strng" }', "in 'steps.a.schema': The schema cannot be used"),
        ('steps.a = { extract = "x", schema = "gone.json" }', "in 'steps.a.schema': The schema"),
        ('steps.a = { branch = "x", labels.yes = "" }', "in 'steps.a.labels', a branch needs two labels"),
        (BRANCH + 'steps.a = { prompt = "x", when.kind = "maybe" }', "'steps.a.when.kind', there is no label 'maybe'"),
        (ROW + 'steps.a = { prompt = "x", when.row = "yes" }', "in 'steps.a.when', there is no branch 'row'"),
        (ROW + 'steps.a.prompt = "{row.sum}"', "in 'steps.a.prompt', there is no field 'sum'. Known: total"),
        (ROW + 'steps.a = { map = "row", prompt = "{item.sum}" }', "in 'steps.a.prompt', there is no field 'sum'"),
        (ROW + BRANCH + 'output = ["row", "kind"]', "in 'output', an extract step gives a table"),
    ],
)
def test_a_faulty_file_is_refused_before_any_model_runs(cli, models, tmp_path, text, cause):
    path = write(tmp_path, {"flow.toml": text}) / "flow.toml"
    for command in ("check", "run"):
        run = cli("workflows", command, path)
        assert run.status == 1
        assert str(path) in run.err
        assert cause in run.err
    assert models.talker.requests == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["minutes", "a.txt"], "There is no workflow or file 'minutes'. Known: action-items, invoices, translate."),
        (["translate"], "needs a file or folder"),
        (["translate", "b.txt"], "There is no file or folder"),
        (["translate", "torn.pdf"], "No file could be read."),
        (["translate", "a.txt", "--set", "tongue=French"], "no variable 'tongue'. Known: language."),
        (["translate", "a.txt", "--set", "language="], "needs a value for its variable 'language'"),
        (["translate", "a.txt", "--set", "French"], "--set takes NAME=VALUE"),
        (["translate", "a.txt", "--out", "a.txt", "--force"], "is one of the files to work on"),
        (["translate", "a.txt", "--out", "nowhere/b.txt"], "There is no folder"),
        (["invoices", "a.txt", "--out", "all.xlsx"], "must end in one of .csv"),
    ],
)
def test_a_faulty_call_is_refused_before_any_model_runs(cli, models, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(write(tmp_path, {"a.txt": "Bonjour.", "torn.pdf": "torn"}))
    run = cli("workflows", "run", *arguments)
    assert run.status != 0
    assert cause in run.err
    assert models.talker.requests == []


def test_the_users_files_stand_beside_the_shipped_ones(cli, home):
    write(home / "workflows", {"torn.toml": "steps = 3"})
    text = 'Description = "我的翻译"\r\n[Steps.a]\r\nPrompt = "x"\r\nMax-Tokens = 9\r\n'
    (home / "workflows/Translate.TOML").write_bytes(text.encode("utf-16"))
    rows = {row["name"]: row for row in cli("workflows", "list", "--json").rows}
    assert list(rows) == ["action-items", "invoices", "torn", "translate"]
    assert rows["invoices"]["gives"] == "table"
    assert "torn.toml: 'steps' must be a table" in rows["torn"]["error"]
    assert rows["translate"]["description"] == "我的翻译"
    assert "Max-Tokens = 9" in cli("workflows", "show", "Translate.toml").out
