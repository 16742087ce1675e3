import pytest

from tests.helpers import write_lines

TRIP = [
    {
        "conversation": "Trip",
        "id": "m1",
        "role": "user",
        "name": "Noor",
        "time": "2025-05-08T13:56:00",
        "content": "I live in Leeds.",
    },
    {"conversation": "Trip", "role": "assistant", "content": "利兹很好。"},
]


@pytest.mark.parametrize("arguments", [["--json", "chat", "Hi"], ["chat", "--json", "Hi"], ["chat", "Hi", "--json"]])
def test_options_may_stand_anywhere(cli, arguments):
    (row,) = cli(*arguments).rows
    assert row["reply"] == "All right."
    assert "Hi" in row["prompt"]


def test_a_dash_reads_one_text_a_line_into_one_conversation(cli):
    first, second = cli("chat", "-", "--json", stdin="One apple\r\nTwo pears\n").rows
    assert first["conversation"] == second["conversation"]
    assert "One apple" in second["prompt"]


def test_a_bad_line_gets_its_own_object_and_the_rest_go_on(cli):
    run = cli("chat", "-", "--json", stdin="word " * 200_001 + "\nHi\n")
    assert run.status == 1
    assert "1,000,000 characters" in run.rows[0]["error"]
    assert run.rows[1]["reply"] == "All right."


def test_import_then_recall_then_export(cli, tmp_path):
    file = write_lines(tmp_path / "in.jsonl", TRIP)
    assert cli("import", file, "--json").rows == [{"messages": 2}]
    assert cli("import", file, "--json").rows == [{"messages": 0}]
    best = cli("recall", "-k", 1, "Leeds", "--json").rows[0]["messages"][0]
    assert (best["id"], best["conversation"], best["time"][:19]) == ("m1", "Trip", "2025-05-08T13:56:00")
    cli("export", tmp_path / "out.jsonl")
    assert "利兹很好。" in (tmp_path / "out.jsonl").read_text(encoding="utf-8")
    assert cli("check").status == 0


def test_a_failure_is_a_plain_message_and_wrong_usage_is_status_two(cli, tmp_path):
    missing = cli("import", tmp_path / "none.jsonl")
    assert (missing.status, missing.out) == (1, "")
    assert "none.jsonl: No such file" in missing.err
    assert cli("memory", "summary", "Nowhere").status == 1
    assert cli("search").status == 2


def test_add_does_the_rest_and_then_fails(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Otters hold hands.")
    run = cli("add", tmp_path / "gone.txt", tmp_path / "a.txt", "--json")
    assert (run.status, [row["status"] for row in run.rows]) == (1, ["failed", "added"])
    assert cli("search", "otters", "--json").rows[0]["passages"][0]["text"] == "Otters hold hands."


def test_facts_are_listed_with_their_source(cli, tmp_path):
    cli("import", write_lines(tmp_path / "in.jsonl", TRIP))
    assert cli("memory", "update").status == 0
    (fact,) = cli("memory", "list", "--json").rows
    assert (fact["value"], fact["quote"], fact["message"]) == ("Leeds", "I live in Leeds.", "m1")
    assert (fact["subject"], fact["conversation"], fact["since"][:10]) == ("Noor", "Trip", "2025-05-08")


def test_a_reply_cannot_steer_the_terminal(cli, models):
    models.talker.reply = "red \x1b[31m text"
    assert "\x1b" not in cli("chat", "Hi").out
