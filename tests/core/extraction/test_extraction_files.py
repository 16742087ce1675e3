import csv
import json
import re
import sys

import pytest

from deskmate.errors import DeskmateError
from deskmate.extraction import Row, write_rows

SCHEMA = {"type": "object", "properties": {"total": {"type": "number"}}, "required": ["total"]}


@pytest.fixture(autouse=True)
def reading(models):
    def total(request):
        found = re.search(r"\d+(\.\d+)?", request.turns[-1].content.partition("Text:")[2])
        return json.dumps({"total": found and json.loads(found[0])})

    models.talker.lanes["extract"] = total


@pytest.fixture
def schema(tmp_path):
    (file := tmp_path / "schema.json").write_text(json.dumps(SCHEMA))
    return file


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "bills").mkdir()
    (folder / "a.txt").write_text("Total: $12.50")
    (folder / "b.pdf").write_bytes(b"not a PDF")
    (folder / "c.txt").write_bytes("这张发票的金额合计为人民币300元，请按时付款。".encode("gbk"))
    (folder / "d.exe").write_bytes(b"\0")
    return folder


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_the_command_gives_one_object_for_each_line(cli, schema):
    assert cli("extract", "--json", "--schema", schema, "Total 7").rows == [{"data": {"total": 7}}]
    run = cli("extract", "-", "--schema", schema, "--json", stdin="Total 7\nNothing\n共8元\n")
    assert [row.get("data") for row in run.rows] == [{"total": 7}, None, {"total": 8}]
    assert "Missing from the text, and required by the schema: total." in run.out + run.err
    assert run.status == 1


def test_a_bad_file_fails_alone(cli, schema, folder, tmp_path):
    run = cli("extract", "--schema", schema, "--file", folder, "--file", tmp_path / "gone", "--out", tmp_path / "t.csv")

    header, *rows = table(tmp_path / "t.csv")
    assert header == ["source", "total", "error"]
    assert [row[0] for row in rows] == [str(folder / name) for name in ("a.txt", "b.pdf", "c.txt")] + [
        str(tmp_path / "gone")
    ]
    assert [(row[1], bool(row[2])) for row in rows] == [("12.5", False), ("", True), ("300", False), ("", True)]
    assert run.status == 1
    assert "b.pdf" in run.err


def test_mistakes_are_refused_before_any_model_runs(cli, models, schema, folder, tmp_path):
    assert cli("extract", "--schema", schema).status == 2
    assert cli("extract", "--schema", schema, "text", "--file", folder).status == 2
    assert "no such file" in cli("extract", "--schema", "lost.json", "text").err
    assert "two labels" in cli("extract", "--schema", "choice:a", "text").err
    assert ".csv or .jsonl" in cli("extract", "--schema", schema, "--file", folder, "--out", tmp_path / "t.xls").err
    assert not models.talker.requests


def test_a_remote_model_gets_one_request_and_a_repair_if_need_be(space, server):
    server.reply = '```json\n{"total": 7}\n```'
    assert space.extractor.text("Total 7", SCHEMA, remote=True) == {"total": 7}
    assert len(server.requests) == 1

    replies = iter(['{"total": NaN}', '{"total": "seven"}', '{"total": 7}'])
    server.reply = lambda body: next(replies)
    assert space.extractor.text("Total 7", SCHEMA, remote=True) == {"total": 7}
    assert "total: 'seven' is not of type" in server.requests[-1]["messages"][-1]["content"]


def test_a_local_only_file_never_leaves(cli, server, schema, folder):
    assert cli("add", folder / "a.txt").status == 0
    assert cli("privacy", "mark", "document", folder / "a.txt").status == 0
    server.reply = '{"total": 300}'

    first, _, last = cli("extract", "--json", "--remote", "--schema", schema, "--file", folder).rows

    assert "local-only" in first["error"]
    assert last["data"] == {"total": 300}
    assert len(server.requests) == 1
    assert "12.50" not in json.dumps(server.requests)


def test_a_model_that_keeps_failing_is_not_asked_about_every_file(space, server, tmp_path):
    files = [tmp_path / f"{number}.txt" for number in range(6)]
    for file in files:
        file.write_text("Total 7")
    server.fail("key")

    rows = list(space.extractor.files(files, SCHEMA, remote=True))

    assert [bool(row.error) for row in rows] == [True] * 6
    assert len(server.requests) == 3


def test_the_table_is_never_its_own_input(cli, schema, folder):
    for _ in range(2):
        run = cli("extract", "--json", "--schema", schema, "--file", folder, "--out", folder / "t.csv", "--force")
    assert len(run.rows) == 3
    assert cli("extract", "--schema", schema, "--file", folder / "t.csv", "--out", folder / "t.csv").status == 2


def test_csv_cells_cannot_become_formulas_and_excel_can_tell_the_encoding(tmp_path):
    data = {"=name": "=1+1", "b": " @SUM(A1)", "n": -3, "who": {"名": "陳"}, "tags": ["+x", "y"], "source": "a;=2"}
    write_rows([Row("-a.txt", data), Row("b.txt", {"who": None})], file := tmp_path / "t.CSV")

    assert file.read_bytes().startswith(b"\xef\xbb\xbf")
    assert table(file)[:2] == [
        ["source", "'=name", "b", "n", "who.名", "tags", "data.source", "error"],
        ["'-a.txt", "'=1+1", "' @SUM(A1)", "-3", "陳", "'+x; y", "a;=2", ""],
    ]


def test_each_item_of_a_list_has_its_own_line(tmp_path):
    write_rows([Row("a", [{"n": 1}, {"n": 2}]), Row("b", [])], file := tmp_path / "t.csv")
    assert table(file) == [["source", "n", "error"], ["a", "1", ""], ["a", "2", ""], ["b", "", ""]]


def test_rows_are_written_whole_or_not_at_all(tmp_path):
    def failing():
        yield Row("b", 2)
        raise DeskmateError("Cut short.")

    write_rows([Row("a", "一")], file := tmp_path / "t.jsonl")
    with pytest.raises(DeskmateError):
        write_rows(failing(), file)

    assert json.loads(file.read_text(encoding="utf-8")) == {"source": "a", "data": "一", "error": None}
    assert list(tmp_path.glob("*t.jsonl*")) == [file]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_whose_name_is_not_unicode_does_not_end_the_table(space, tmp_path):
    (folder := tmp_path / "bills").mkdir()
    for name in ("caf\udce9.txt", "shop.txt"):
        (folder / name).write_text("Total 7")
    assert [row.data for row in space.extractor.files([folder], SCHEMA)] == [{"total": 7}] * 2
