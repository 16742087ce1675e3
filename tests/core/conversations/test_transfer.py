import json
from contextlib import closing
from datetime import UTC, datetime

import pytest

from deskmate.app import App
from deskmate.conversations import merge, transfer
from deskmate.conversations.formats.entry import Unreadable, parse_time
from deskmate.store import Store
from tests.helpers import say, write_lines

CHINESE = "我下个月要搬到成都，因为那里的工作机会更多，生活也比较舒服。"
ROWS = [
    {"conversation": "c1", "title": "Moving", "id": "m1", "role": "user", "name": "Noor", "content": CHINESE},
    {"conversation": "c1", "role": "assistant", "time": "2025-05-08T13:57:00", "content": "Good luck!\n\u2028😀"},
    {"conversation": "Pets", "role": "user", "content": "Yes"},
    {"conversation": "Pets", "role": "user", "content": "Yes"},
]


def row(content, conversation="Pets", **more):
    return {"conversation": conversation, "role": "user", "content": content, **more}


def everything(space):
    return {
        (c.name, c.title): [(m.key, m.role, m.speaker, m.time, m.content) for m in space.conversations.messages(c)]
        for c in space.conversations.all()
    }


def texts(space, name="Pets"):
    return [message.content for message in space.conversations.messages(space.conversations.get(name))]


@pytest.fixture
def store(app):
    with closing(Store(app.home / "deskmate.db")) as opened:
        yield opened


@pytest.fixture
def take(space, tmp_path):
    return lambda rows: space.transfer.import_file(write_lines(tmp_path / "in.jsonl", rows))


@pytest.mark.parametrize("name", ["out.jsonl", "out.json"])
def test_export_then_import_gives_the_same_conversations(space, take, models, tmp_path, name):
    take(ROWS)
    say(space, "An untitled chat")
    assert space.transfer.export_file(tmp_path / name) == 6
    assert space.transfer.import_file(tmp_path / name) == 0
    with App(tmp_path / "empty", models=models) as other:
        assert other.space().transfer.import_file(tmp_path / name) == 6
        assert everything(other.space()) == everything(space)


def test_repeated_words_are_counted_across_batches(space, take, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH_MESSAGES", 1)
    monkeypatch.setattr(merge, "CONVERSATIONS_IN_MIND", 1)
    monkeypatch.setattr(merge, "PAGE", 2)
    pair = [row("Yes"), row("Yes", "Other")]
    assert [take(pair * 3), take(pair * 3), take(pair * 4)] == [6, 0, 2]
    assert texts(space) == ["Yes"] * 4


def test_the_same_words_at_another_time_are_new(take):
    assert [take([row("Fed the cat", time=f"2025-05-0{day}")]) for day in (1, 2, 1)] == [1, 1, 0]


def test_others_can_write_during_an_import(space, store, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "BATCH_MESSAGES", 5)
    seen = []

    def meanwhile(progress):
        store.conversations.ensure(space.id, "Meanwhile")
        seen.append(len(store.conversations.all(space.id)) - 1)

    rows = [row("word " * 600, f"c{number}") for number in range(20)]
    space.transfer.import_file(write_lines(tmp_path / "in.jsonl", rows), meanwhile)
    assert {5, 10, 15} <= set(seen)


def test_what_was_deleted_stays_deleted(space, store, take):
    store.tombstones.add(space.id, "message", "Pets", "user", "Yes")
    assert take(ROWS) == 2
    assert [conversation.name for conversation in space.conversations.all()] == ["c1"]


def test_upkeep_is_queued_with_a_title_only_where_none_is_given(space, store, take):
    take([row("One"), row("Two", "bare", title="")])
    jobs = []
    while job := store.jobs.next():
        jobs.append((job.kind, job.target))
        store.jobs.finish(job)
    assert [kind for kind, _ in jobs] == ["embed", "summarise", "summarise", "title", "learn", "learn"]
    assert ("title", space.conversations.get("bare").id) in jobs


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_lines_as_people_save_them(space, tmp_path, encoding):
    rows = [row(CHINESE, role="Human"), row("Be kind", role="system"), row("好的，祝你一切顺利。", role="AI")]
    text = "\r\n\r\n".join(json.dumps(line, ensure_ascii=False) for line in rows)
    (tmp_path / "in.txt").write_bytes(text.encode(encoding))
    space.transfer.import_file(tmp_path / "in.txt")
    found = space.conversations.messages(space.conversations.get("Pets"))
    assert [(m.role, m.content) for m in found] == [("user", CHINESE), ("assistant", "好的，祝你一切顺利。")]


def test_half_a_surrogate_pair_in_any_field(space, tmp_path):
    (tmp_path / "in").write_text(json.dumps(row("a\ud83d", "b\ud83d", id="\ud83d", name="\ud83d", title="\ud83d")))
    assert [space.transfer.import_file(tmp_path / "in") for _ in range(2)] == [1, 0]
    assert texts(space, "b?") == ["a?"]


LOCAL = ["2025-05-18 13:56", "2025/5/18 1:56 PM", "18.05.2025 13:56:00", "5/18/2025 13:56", "2025年5月18日 下午1:56"]
WORDED = ["May 18th, 2025 at 1:56 p.m.", "1:56 pm on 18 May, 2025"]
ZONED = ["Sun, 18 May 2025 13:56:00 GMT", "2025/05/18 21:56 +0800", 1747576560, "1747576560000"]


@pytest.mark.parametrize("spelling", LOCAL + WORDED + ZONED)
def test_time_spellings(spelling):
    assert parse_time(spelling) == datetime(2025, 5, 18, 13, 56, tzinfo=UTC if spelling in ZONED else None).astimezone()


@pytest.mark.parametrize("spelling", ["soon", "0001-01-01", "2025-02-30", 7, True, "13:56"])
def test_what_is_no_time(spelling):
    with pytest.raises(Unreadable, match="not understood"):
        parse_time(spelling)


def test_bad_lines_are_each_reported_and_the_rest_is_searchable(cli, tmp_path):
    bad = [row("x", time="01/02/2024"), row("x", role="cat"), row(None), row("Other words", id=1)]
    file = write_lines(tmp_path / "in.jsonl", [row("Tom is a cat", id=1), *bad, row("Rex is a dog")])
    file.write_text(file.read_text() + '{"conversation": "Pe')
    run = cli("import", file, "--json")
    assert (run.status, run.rows) == (1, [{"messages": 2, "failed": 5}])
    for cause in [
        "line 2: the time '01/02/2024' could be on 2024-01-02 or 2024-02-01",
        "line 3: the role 'cat' is unknown",
        "line 4: 'content' is missing",
        "line 5: another message in 'Pets' already has the id '1'",
        "line 7, column 18: the JSON is cut",
    ]:
        assert cause in run.err
    assert cli("recall", "Rex dog", "--json").rows[0]["messages"][0]["content"] == "Rex is a dog"


def test_export_formats(cli, tmp_path):
    cli("import", write_lines(tmp_path / "in.jsonl", [row("Hi", "c1", title="Moving", time="2025-05-08"), row("Yes")]))
    cli("export", tmp_path / "one.md", "--conversation", "Moving")
    assert (tmp_path / "one.md").read_text("utf-8") == "# Moving\n\n**User** · 2025-05-08 00:00\n\nHi\n\n"
    cli("export", tmp_path / "one.txt", "--conversation", "Pets", "--format", "langchain")
    (message,) = json.loads((tmp_path / "one.txt").read_bytes())
    assert (message["type"], message["data"]["content"]) == ("human", "Yes")
    cli("export", tmp_path / "all.json")
    assert list(json.loads((tmp_path / "all.json").read_bytes())) == ["c1", "Pets"]
    assert cli("export", tmp_path / "x", "--format", "pdf").status == 2


def test_export_leaves_the_data_folder_alone(cli, home):
    run = cli("export", home / ".." / "home" / "deskmate.db")
    assert (run.status, "data folder" in run.err) == (1, True)
    assert cli("check").status == 0
