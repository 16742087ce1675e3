import json
import zipfile
from datetime import UTC, datetime

import pytest

from deskmate.conversations.formats import sources, stream
from deskmate.conversations.transfer import PartlyImported
from deskmate.errors import DeskmateError

START = 1_720_000_000


def node(key, parent, role, text, kind="text", **more):
    content = {"content_type": kind, "parts": text if isinstance(text, list) else [text]}
    return key, {"parent": parent, "message": {"id": key, "author": {"role": role}, "content": content, **more}}


def chatgpt(name, *nodes, **more):
    nodes = nodes or [node("a", None, "user", f"About {name}")]
    return {"id": name, "title": name.title(), "create_time": START, "mapping": dict(nodes), **more}


def claude(key, sender, text, minute, **more):
    return {"uuid": key, "sender": sender, "text": text, "created_at": f"2025-03-01T09:{minute:02}:00Z", **more}


def said(space):
    return {c.name: [m.content for m in space.conversations.messages(c)] for c in space.conversations.all()}


@pytest.fixture
def take(space, tmp_path):
    def call(data, name="export.dat"):
        (tmp_path / name).write_text(data if isinstance(data, str) else json.dumps(data), encoding="utf-8")
        return space.transfer.import_file(tmp_path / name)

    return call


BREAD = [
    ("root", {"parent": None, "message": None}),
    node("h", "root", "user", "Be brief", metadata={"is_visually_hidden_from_conversation": True}),
    node("q", "h", "user", [{"content_type": "image_asset_pointer"}, "Why is it flat?"], "multimodal_text"),
    node("call", "q", "assistant", "search(flat loaf)", recipient="web"),
    node("result", "call", "tool", "Ten pages"),
    node("think", "result", "assistant", "Hmm", "thoughts"),
    node("kept", "think", "assistant", "Old yeast. \ue200cite\ue202turn0\ue201", create_time=START + 5.5),
    node("left", "q", "assistant", "Too cold.", create_time=START + 9),
]


def test_chatgpt_gives_the_branch_last_seen_with_its_times(space, take):
    assert take([chatgpt("bread", *BREAD, current_node="kept")]) == 3
    conversation = space.conversations.get("Bread")
    assert (conversation.name, conversation.title) == ("bread", "Bread")
    assert [(m.key, m.role, m.content, m.time.timestamp()) for m in space.conversations.messages(conversation)] == [
        ("q", "user", "Why is it flat?", START),
        ("kept", "assistant", "Old yeast.", START + 5.5),
    ]


def test_without_a_current_node_the_newest_branch_counts(space, take):
    take(json.dumps(chatgpt("bread", *BREAD), indent=2))
    assert said(space) == {"bread": ["Why is it flat?", "Too cold."]}


def test_a_later_export_adds_only_what_is_new(take):
    assert [take([chatgpt("bread", *BREAD, current_node="kept")]) for _ in range(2)] == [3, 0]
    assert take([chatgpt("bread", *BREAD, node("ta", "kept", "user", "Thanks"), current_node="ta")]) == 1


def test_claude_follows_parent_links_and_keeps_only_words(space, take):
    blocks = [{"type": "thinking", "thinking": "Hmm"}, {"type": "text", "text": "In May."}, {"type": "tool_use"}]
    messages = [
        claude("q", "human", "When do I sow beans?", 0, parent_message_uuid="none"),
        claude("new", "assistant", "Hmm In May.", 2, parent_message_uuid="q", content=blocks),
        claude("old", "assistant", "Any time.", 1, parent_message_uuid="q"),
    ]
    plain = [claude("a", "human", "One", 0), claude("b", "assistant", "Two", 1)]
    take([{"uuid": k, "name": "", "chat_messages": m} for k, m in [("c1", messages), ("c2", plain), ("c3", [])]])
    assert said(space) == {"c1": ["When do I sow beans?", "In May."], "c2": ["One", "Two"]}
    assert space.conversations.get("c1").updated == datetime(2025, 3, 1, 9, 2, tzinfo=UTC)


def test_langchain_is_one_conversation_named_after_its_file(space, take):
    turns = [
        ("system", "Be kind"),
        ("human", "Hi"),
        ("ai", ""),
        ("tool", "4"),
        ("ai", [{"type": "text", "text": "Yo"}]),
    ]
    records = [{"type": kind, "data": {"content": content}} for kind, content in turns]
    assert [take(records, "support.json") for _ in range(2)] == [2, 0]
    take({"none": [], "sales": records}, "several.json")
    assert said(space) == {"support": ["Hi", "Yo"], "sales": ["Hi", "Yo"]}


@pytest.mark.parametrize("chunk", range(7, 20))
def test_half_an_emoji_is_kept_as_a_question_mark(space, take, monkeypatch, chunk):
    monkeypatch.setattr(stream, "CHUNK", chunk)
    take([chatgpt("cut", node("a", None, "user", "a\ud83d b\ude00 😀😀 \\ud83d \ud83d好"), title="\ud83d")])
    assert said(space) == {"cut": ["a? b? 😀😀 \\ud83d ?好"]}


def test_one_bad_conversation_does_not_stop_the_others(space, take):
    loop = chatgpt("loop", node("a", "b", "user", "x"), node("b", "a", "user", "y"))
    with pytest.raises(PartlyImported) as raised:
        take([None, chatgpt("one"), loop, chatgpt("odd", mapping=[]), chatgpt("two")])
    assert [str(problem).split("export.dat, ")[1] for problem in raised.value.problems] == [
        "item 1: it is neither a conversation nor a message.",
        "item 3 ('Loop'): the message a is its own ancestor.",
        "item 4 ('Odd'): 'mapping' must be an object.",
    ]
    assert set(said(space)) == {"one", "two"}


@pytest.mark.parametrize(("tail", "cause"), [("", "cut short in item 2, line 1"), ('" oops}]', "broken in item 2")])
def test_a_cut_export_gives_what_came_before(space, take, tail, cause):
    with pytest.raises(PartlyImported, match=cause):
        take(f'[{json.dumps(chatgpt("one"))}, {{"id": "tw{tail}')
    assert said(space) == {"one": ["About one"]}


@pytest.mark.parametrize("text", ["<html>Hello</html>", '[{"price": 3}]', '{"price": 3}\n' * 99, "[1, 2]"])
def test_an_unknown_file_gets_one_message(take, text):
    with pytest.raises(PartlyImported, match="not a ChatGPT, Claude, LangChain or Deskmate export") as raised:
        take(text)
    assert raised.value.count == 1


@pytest.fixture
def archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "download", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("mine/user.json", '{"email": "noor@example.org"}')
        file.writestr("mine/conversations-000.json", json.dumps([chatgpt("one")]) + " " * 9000)
        file.writestr("mine/conversations-001.json", json.dumps([chatgpt("two")]))
        file.writestr("__MACOSX/mine/._conversations-000.json", b"\0\5")
    return tmp_path / "download"


def test_a_zip_gives_all_its_parts_and_shows_bytes(space, archive):
    heard = []
    space.transfer.import_file(archive, heard.append)
    assert said(space) == {"one": ["About one"], "two": ["About two"]}
    done = [progress.done for progress in heard if progress.unit == "B"]
    assert done == sorted(done)
    assert done[0] == 0 < done[1] < done[-1] == heard[0].total


def test_a_cut_zip_says_so(space, archive):
    archive.write_bytes(archive.read_bytes()[:300])
    with pytest.raises(DeskmateError, match="the ZIP is cut short"):
        space.transfer.import_file(archive)


def test_the_size_limit_counts_unpacked_bytes(space, archive, take, monkeypatch):
    monkeypatch.setattr(sources, "SIZE_LIMIT", archive.stat().st_size + 1)
    with pytest.raises(DeskmateError, match="can take up to"):
        space.transfer.import_file(archive)
    with pytest.raises(DeskmateError, match="can take up to"):
        take(" " * 9000)
    assert said(space) == {}
