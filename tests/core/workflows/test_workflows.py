import csv
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

from deskmate import disk
from deskmate.errors import DeskmateError
from deskmate.privacy.gate import LocalOnly
from deskmate.workflows import Result, Resumed, Working
from deskmate_models import ModelError, Stopped
from tests.core.library.helpers import add, write
from tests.core.samples import docx
from tests.helpers import files_holding, write_pdf

ROOT = Path(__file__).parents[3]
TWICE = """
[steps.loud]
map = "files"
prompt = "{item}"

[steps.again]
map = "loud"
prompt = "again {item}"
"""
LOOK_UP = """
[steps.found]
search = "Where is the spare key of the boathouse?"

[steps.answer]
prompt = "Answer from: {found}"
"""


@pytest.fixture(autouse=True)
def shouting(models):
    models.talker.lanes["workflow"] = lambda request: request.turns[-1].content.upper()


@pytest.fixture
def extracting(monkeypatch):
    """Takes `name: value` lines for the fields, in place of a model."""

    def extract(model, text, schema, stop):
        if "smudge" in text:
            raise DeskmateError("It gave no valid data.")
        stated = dict(re.findall(r"(\w+): ?([^\n;]+)", text))
        return {
            name: stated.get(name, "").split(",") if field.get("type") == "array" else stated.get(name)
            for name, field in schema["properties"].items()
        }

    monkeypatch.setattr("deskmate.workflows.runner.extract", extract)


@pytest.fixture
def flow(tmp_path):
    return lambda text: write(tmp_path, {"flow.toml": text}) / "flow.toml"


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "in", {"a.txt": "Aardvarks dig.", "b.txt": "Bitterns boom.", "c.txt": "Coots dive."})


def asked(models):
    return [request.turns[-1].content for request in models.talker.requests]


def label(models, choose):
    """Has the model answer a branch by this function of the text."""
    write = models.talker.lanes["workflow"]
    models.talker.lanes["workflow"] = lambda request: (
        json.dumps(choose(request.turns[-1].content)) if request.schema else write(request)
    )


def finish(space, *call, **options):
    *_, result = space.workflows.run(*call, **options)
    assert isinstance(result, Result)
    return result


def interrupt(space, step, done, *call, **options):
    stop = Event()
    with pytest.raises(Stopped):
        for event in space.workflows.run(*call, stop=stop, **options):
            if isinstance(event, Working) and (event.step, event.done) == (step, done):
                stop.set()


def test_the_manuals_example(cli, models, flow, tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/workflows.md").read_text("utf-8"), re.DOTALL)
    letters = {"1.txt": "The lamp is broken.", "2.txt": "Thank you!", "3.txt": "A broken lid, {reader}."}
    label(models, lambda text: "complaint" if "broken" in text else "other")
    run = cli("workflows", "run", flow(example), write(tmp_path / "in", letters), "--set", "Reader=Ana")
    assert run.status == 0
    assert run.out.startswith("WRITE A SHORT REPORT ON THESE COMPLAINTS FOR ANA")
    assert "THE LAMP IS BROKEN." in run.out
    assert "A BROKEN LID, {READER}." in run.out
    assert "THANK" not in run.out
    assert "Step 3 of 3, report" in run.err
    assert {request.lane for request in models.talker.requests} == {"workflow"}


def test_translate_reviews_each_passage_beside_its_own_draft(space, models, tmp_path):
    first, second = "Le chat dort. " * 30, "Il pleut fort. " * 30
    write(tmp_path, {"a.txt": f"{first}\n\n{second}", "b.txt": "Bonjour."})
    answers = iter(["cat", "rain", "hello", "Cat.", "Rain.", "Hello."])
    models.talker.lanes["workflow"] = lambda request: next(answers)
    finish(space, "translate", [tmp_path / "a.txt", tmp_path / "b.txt"], out=tmp_path / "out.md")
    assert (tmp_path / "out.md").read_text() == "# a.txt\n\nCat.\n\nRain.\n\n# b.txt\n\nHello.\n"
    review = asked(models)[4]
    assert [word in review for word in ("pleut", "rain", "dort", "cat")] == [True, True, False, False]


def test_invoices_become_a_table_with_sources_and_failures(cli, extracting, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": "supplier: =Acme\n\ntotal: 12", "d.pdf": "torn", "e.txt": "smudge"})
    (folder / "b.docx").write_bytes(docx("<w:p><w:r><w:t>supplier: 华南纸业</w:t></w:r></w:p>"))
    write_pdf(folder / "c.pdf", ["supplier: Crane Ltd"])
    for _ in range(2):  # the second time, the table itself lies among the invoices
        run = cli("workflows", "run", "invoices", folder, "--out", folder / "all.csv", "--force")
        assert run.status == 1
        with (folder / "all.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = [(Path(row["source"]).name, row["supplier"], bool(row["error"])) for row in csv.DictReader(file)]
        assert rows == [
            ("a.txt", "'=Acme", False),
            ("b.docx", "华南纸业", False),
            ("c.pdf", "Crane Ltd", False),
            ("d.pdf", "", True),
            ("e.txt", "", True),
        ]
    assert "e.txt: The step 'invoice' failed. It gave no valid data." in run.err


def test_action_items_keep_the_words_of_the_notes(cli, models, extracting, tmp_path):
    write(tmp_path, {"notes.txt": "1. Sales rose.\n2. Fix the roof; owner: Tom\n- 销量上升。"})
    label(models, lambda text: "task" if "Fix" in text else "note")
    (row,) = cli("workflows", "run", "action-items", tmp_path / "notes.txt", "--json").rows
    assert row["source"] == str(tmp_path / "notes.txt")
    assert row["data"] == {"owner": "Tom", "due": None, "kind": "task", "task": "Fix the roof; owner: Tom"}
    assert asked(models) == ["Sales rose.", "Fix the roof; owner: Tom", "销量上升。"]
    assert models.talker.requests[0].schema == {"type": "string", "enum": ["task", "decision", "note"]}


def test_a_step_maps_over_an_extracted_list(space, flow, extracting, tmp_path):
    steps = """
        [steps.menu]
        map = "files"
        extract = "{item}"
        schema.properties = { cook = { type = "string" }, dishes = { type = "array", items = { type = "string" } } }
        [steps.dish]
        map = "menu.dishes"
        prompt = "{item} by {menu.cook}"
        [steps.all]
        prompt = "{menu.cook} / {dish}"
    """
    folder = write(tmp_path / "in", {"a.txt": "cook: Li; dishes: rice,soup", "b.txt": "cook: Jo; dishes: pie"})
    text = finish(space, flow(steps), [folder]).text
    assert text.split("\n\n") == ["LI", "JO / RICE BY LI", "SOUP BY LI", "PIE BY JO"]


def test_the_arms_of_a_branch_meet_in_the_output(space, models, flow, tmp_path):
    steps = """
        output = ["odd", "even"]
        [steps]
        kind = { map = "sentences", branch = "{item}", labels = { odd = "", even = "" } }
        odd = { map = "sentences", when.kind = "odd", prompt = "odd {item}" }
        even = { map = "sentences", when.kind = ["even"], prompt = "even {item}" }
    """
    label(models, lambda text: "even" if "Two" in text else "odd")
    text = finish(space, flow(steps), [write(tmp_path / "in", {"a.txt": "One. Two. Three."})]).text
    assert text == "ODD ONE.\n\nEVEN TWO.\n\nODD THREE."


def test_reduce_folds_what_does_not_fit_at_once(space, models, flow, tmp_path):
    models.talker.context_size = 40
    models.talker.lanes["workflow"] = lambda request: str(sum(map(int, re.findall(r"\d+", request.turns[-1].content))))
    folder = write(tmp_path / "in", {"a.txt": " ".join(f"Add {n} more." for n in range(1, 201))})
    steps = 'steps.sum = { reduce = "sentences", prompt = "{items}", max_tokens = 20 }'
    assert finish(space, flow(steps), [folder]).text == "20100"
    assert len(asked(models)) > 40


def test_what_is_too_long_or_cut_short_is_reported(space, flow, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": "word " * 5000, "b.txt": "word " * 600, "c.txt": "Short."})
    result = finish(space, flow(TWICE), [folder])
    told = [(Path(trouble.source).name, trouble.message) for trouble in result.troubles]
    assert [name for name, _ in told] == ["a.txt", "b.txt", "b.txt"]
    assert "too long" in told[0][1]
    assert "max_tokens" in told[1][1]
    assert result.rows[0].data.startswith("[Missing: The text is")
    assert result.rows[2].data == "AGAIN SHORT."


def test_a_stopped_run_resumes_where_it_was(space, models, flow, folder):
    interrupt(space, "again", 1, flow(TWICE), [folder])
    (run,) = space.workflows.unfinished()
    first, *_, result = (
        e for e in space.workflows.run(run.workflow, run.paths, run.variables) if type(e) is not Working
    )
    assert first == Resumed(4)
    assert [row.data for row in result.rows] == ["AGAIN AARDVARKS DIG.", "AGAIN BITTERNS BOOM.", "AGAIN COOTS DIVE."]
    assert len(asked(models)) == 6
    assert space.workflows.unfinished() == []


def test_a_failing_model_or_disk_loses_no_output(space, models, flow, folder, tmp_path):
    def failing(request):
        if "Coots" in request.turns[-1].content:
            raise ModelError("The model has died.")
        return "Fine."

    models.talker.lanes["workflow"] = failing
    with pytest.raises(ModelError):
        finish(space, flow(TWICE), [folder])
    assert [run.outputs for run in space.workflows.unfinished()] == [2]
    models.talker.lanes["workflow"] = "Fine."
    (tmp_path / "stick").mkdir()
    events = space.workflows.run(flow(TWICE), [folder], out=tmp_path / "stick/out.txt")
    (tmp_path / "stick").rmdir()
    with pytest.raises(FileNotFoundError):
        list(events)
    models.talker.requests.clear()
    assert "Fine." in finish(space, flow(TWICE), [folder]).text
    assert asked(models) == []


@pytest.mark.parametrize("change", ["steps", "file", "new file", "afresh", "comment"])
def test_a_change_starts_the_run_afresh(space, models, flow, folder, change):
    interrupt(space, "again", 0, flow(TWICE), [folder])
    steps = {"steps": TWICE.replace("again {", "anew {"), "comment": f"# mine\n{TWICE}"}.get(change, TWICE)
    write(folder, {"file": {"c.txt": "Coots swim."}, "new file": {"d.txt": "Dunlins run."}}.get(change, {}))
    finish(space, flow(steps), [folder], afresh=change == "afresh")
    assert asked(models).count("Aardvarks dig.") == (1 if change == "comment" else 2)
    assert space.workflows.unfinished() == []


KILLED = """
import sys
from threading import Event
from deskmate.app import App
from tests.scripted import ScriptedModels

def answer(request):
    if request.turns[-1].content.startswith("again BITTERNS"):
        print("busy", flush=True)
        Event().wait()
    return request.turns[-1].content.upper()

models = ScriptedModels()
models.talker.lanes["workflow"] = answer
list(App(models=models).space().workflows.run(sys.argv[1], sys.argv[2:]))
"""


def test_a_killed_run_resumes(cli, models, flow, folder):
    with subprocess.Popen([sys.executable, "-c", KILLED, flow(TWICE), folder], cwd=ROOT, stdout=subprocess.PIPE) as run:
        try:
            assert run.stdout.readline().strip() == b"busy"
        finally:
            os.kill(run.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    assert cli("workflows", "list", "--json").rows[-1]["unfinished"]["outputs"] == 4
    resumed = cli("workflows", "run", flow(TWICE), folder, "--json")
    assert [row["data"] for row in resumed.rows] == [
        "AGAIN AARDVARKS DIG.",
        "AGAIN BITTERNS BOOM.",
        "AGAIN COOTS DIVE.",
    ]
    assert asked(models) == ["again BITTERNS BOOM.", "again COOTS DIVE."]


@pytest.mark.parametrize("way", ["forget", "remove", "space"])
def test_erasing_leaves_no_byte_of_a_run(app, home, flow, folder, way):
    app.spaces.create("Birds")
    space = app.space("Birds")
    if way == "remove":
        add(space, folder)
    interrupt(space, "again", 1, flow(TWICE), [folder])
    space.library.scan()
    assert files_holding(home, "again aardvarks")
    match way:
        case "forget":
            space.forgetting.erase(space.forgetting.of_text("aardvarks"))
        case "remove":
            space.library.remove(folder / "a.txt")
        case "space":
            app.spaces.delete("Birds")
    assert files_holding(home, "aardvarks") == []


@pytest.mark.parametrize("way", ["remove", "delete", "move and remove"])
def test_removing_a_document_drops_only_the_runs_that_rest_on_it(space, flow, folder, way):
    add(space, folder)
    for name in ("a.txt", "b.txt"):
        interrupt(space, "again", 0, flow(TWICE), [folder / name])
    if way == "remove":
        space.library.remove(folder / "a.txt")
    elif way == "delete":
        (folder / "a.txt").unlink()
        space.library.scan()
    else:
        (folder / "a.txt").rename(folder / "z.txt")
        space.library.scan()
        space.library.remove(folder / "z.txt")
    assert [(run.paths, run.outputs) for run in space.workflows.unfinished()] == [((str(folder / "b.txt"),), 1)]


@pytest.fixture
def boathouse(space, flow, tmp_path):
    """The folder of a passage that an unfinished run has found."""
    others = {f"{n}.txt": f"Note {n} is about gardening and tomatoes." for n in range(8)}
    add(space, write(tmp_path / "in", {"key.txt": "The spare key of the boathouse is under the anvil.", **others}))
    interrupt(space, "answer", 0, flow(LOOK_UP))
    return tmp_path / "in"


def test_a_run_goes_with_a_document_that_its_search_found(space, home, boathouse):
    space.library.remove(boathouse / "0.txt")
    assert len(space.workflows.unfinished()) == 1
    space.library.remove(boathouse / "key.txt")
    assert (space.workflows.unfinished(), files_holding(home, "anvil")) == ([], [])


def test_a_run_is_not_resumed_on_a_passage_that_has_changed(space, flow, boathouse):
    add(space, write(boathouse, {"key.txt": "The spare key of the boathouse is under the bucket."}))
    assert "UNDER THE BUCKET" in finish(space, flow(LOOK_UP)).text


def test_forgetting_says_first_that_it_drops_unfinished_runs(space, cli, flow, folder):
    interrupt(space, "loud", 2, flow(TWICE), [folder])
    assert (
        "workflow runs that are dropped, and must start again: 1" in cli("memory", "forget", "zebra", "--preview").err
    )
    assert cli("memory", "forget", "zebra").status != 0 and space.workflows.unfinished()
    assert cli("memory", "forget", "zebra", "--yes").status == 0 and not space.workflows.unfinished()


def test_a_run_keeps_nothing_more_once_it_was_forgotten(space, home, flow, folder):
    for event in space.workflows.run(flow(TWICE), [folder]):
        if event == Working("loud", 1, 2, 2, 3):
            space.forgetting.erase(space.forgetting.of_text("aardvarks"))
    assert "AGAIN AARDVARKS" in event.text
    assert files_holding(home, "aardvarks") == []


def test_a_remote_model_does_the_steps_and_is_logged(space, server, models, flow, tmp_path):
    server.reply = '{"bird": "coot"}'
    steps = 'steps.row = { map = "files", extract = "{item}", schema = "bird.json" }'
    schema = {"type": "object", "properties": {"bird": {"type": "string"}}}
    write(tmp_path, {"bird.json": json.dumps(schema), "a.txt": "A coot dived."})
    assert finish(space, flow(steps), [tmp_path / "a.txt"], remote=True).rows[0].data == {"bird": "coot"}
    assert [sent.purpose for sent in space.privacy.sent()] == ["workflow"]
    assert asked(models) == []


def test_a_local_only_file_is_not_sent_even_as_a_kept_output(space, server, flow, folder):
    interrupt(space, "again", 0, flow(TWICE), [folder])
    space.privacy.mark(folder / "c.txt")
    with pytest.raises(LocalOnly, match=r"c\.txt is local-only"):
        finish(space, flow(TWICE), [folder], remote=True)
    assert server.requests == []
    assert space.workflows.unfinished()[0].outputs == 3


def test_a_mark_stops_a_remote_run_that_has_begun(space, server, flow, folder):
    with pytest.raises(LocalOnly):
        for event in space.workflows.run(flow(TWICE), [folder], remote=True):
            if event == Working("loud", 1, 2, 1, 3):
                space.privacy.mark(folder)
    assert len(server.requests) == 1


def test_a_mark_stops_a_remote_run_whose_folder_has_been_renamed(space, server, flow, folder):
    with pytest.raises(LocalOnly):
        for event in space.workflows.run(flow(TWICE), [folder], remote=True):
            if event == Working("loud", 1, 2, 1, 3):
                space.privacy.mark(folder.rename(folder.with_name("private")))
    assert len(server.requests) == 1


def test_local_only_passages_stay_at_home(space, server, flow, tmp_path):
    others = {f"{n}.txt": f"Note {n} is about gardening and tomatoes." for n in range(8)}
    folder = write(tmp_path / "in", {"key.txt": "The spare key of the boathouse is under the anvil.", **others})
    add(space, folder)
    space.privacy.mark(folder / "key.txt")
    assert "UNDER THE ANVIL" in finish(space, flow(LOOK_UP)).text
    finish(space, flow(LOOK_UP), remote=True)
    interrupt(space, "answer", 0, flow(LOOK_UP))
    with pytest.raises(LocalOnly, match=r"key\.txt"):
        finish(space, flow(LOOK_UP), remote=True)
    assert len(server.requests) == 1
    assert "anvil" not in json.dumps(server.requests)


SORT = """
[steps.kind]
map = "files"
branch = "{item}"
labels = { bug = "a fault", bug-fix = "its repair", other = "all else" }
"""


def test_a_remote_model_may_think_before_its_label(space, server, flow, folder):
    server.reply = '<think>It may be a bug, or not.</think>"bug-fix"'
    assert finish(space, flow(SORT), [folder / "a.txt"], remote=True).text == "bug-fix"
    (request,) = server.requests
    assert "logprobs" not in request  # which reasoning models refuse
    assert request["max_tokens"] > 100


@pytest.mark.parametrize("reply", ["<think>Let me see", "Either bug or other.", '"feature"'])
def test_a_remote_model_that_names_no_one_label_is_not_taken_to_mean_the_first(space, server, flow, folder, reply):
    server.reply = reply
    (trouble,) = finish(space, flow(SORT), [folder / "a.txt"], remote=True).troubles
    assert "no valid data" in trouble.message


def test_a_remote_run_hashes_each_file_once(space, server, flow, folder, tmp_path, monkeypatch):
    space.privacy.mark(write(tmp_path / "tax", {"x.txt": "Secret."}))
    hashed, digest_of = [], disk.digest_of
    monkeypatch.setattr(disk, "digest_of", lambda file, *rest: hashed.append(file) or digest_of(file, *rest))
    finish(space, flow(TWICE), [folder], remote=True)
    assert len(hashed) == 3
