"""The exports of ChatGPT and Claude as they are sent today."""

import json

import pytest

from deskmate.conversations.formats import chatgpt as reader
from deskmate.conversations.formats import sources
from deskmate.conversations.transfer import PartlyImported
from deskmate.errors import DeskmateError
from tests.core.conversations.test_transfer_formats import chatgpt, node, said
from tests.core.samples import zipped


def mark(*fields):
    return "\ue200" + "\ue202".join(fields) + "\ue201"


def talk(*replies):
    nodes = [node(f"r{n}", f"r{n - 1}" if n else "q", "assistant", text) for n, text in enumerate(replies)]
    return json.dumps([chatgpt("trip", node("q", None, "user", "Where?"), *nodes)])


def export(*names):
    return zipped({f"conversations-{n:03}.json": json.dumps([chatgpt(name)]) for n, name in enumerate(names)})


@pytest.fixture
def take(space, tmp_path):
    def call(data):
        (tmp_path / "export").write_bytes(data.encode() if isinstance(data, str) else data)
        return space.transfer.import_file(tmp_path / "export")

    return call


def test_the_privacy_portal_gives_all_parts_and_no_uploads(space, take):
    portal = {
        "report.html": "<p>Your data",
        "User Profile/profile.json": '{"name": "Ana"}',
        "User Online Activity/Conversations__u-chatgpt-0001.zip": export("bread", "jam"),
        "User Online Activity/Conversations__u-chatgpt-0002.zip": export("tea"),
        "User Online Activity/Files__u-files-0001.zip": export("upload"),
    }
    assert (take(zipped(portal)), take(zipped(portal))) == (3, 0)
    assert set(said(space)) == {"bread", "jam", "tea"}


def test_a_damaged_inner_zip_is_named_and_costs_no_other(space, take):
    with pytest.raises(PartlyImported, match=r"a\.zip: the ZIP is cut short"):
        take(zipped({"a.zip": export("bread")[:-30], "b.zip": export("tea")}))
    assert set(said(space)) == {"tea"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.zip": zipped({"conversations.json": " " * 9000})}, "can take up to"),
        ({"a.zip": bytes(9000)}, "can take up to"),
        ({f"{n}.zip": b"" for n in range(sources.INNER_ZIPS + 1)}, "more than 100 ZIPs"),
        ({"a.zip": zipped({"b.zip": export("tea")})}, "holds no conversations.json"),
    ],
)
def test_the_limits_hold_inside(take, monkeypatch, files, cause):
    monkeypatch.setattr(sources, "SIZE_LIMIT", 5000)
    with pytest.raises(DeskmateError, match=cause):
        take(zipped(files))


@pytest.mark.parametrize("indent", [None, 2])
def test_claudes_manifest_is_named_with_what_to_do(take, indent):
    part = {"category": "conversations", "export_url": "https://example.test/secret", "filename": "x.zip"}
    with pytest.raises(PartlyImported, match=r"manifest of a Claude export.*conversations-000\.zip") as raised:
        take(json.dumps({"total_files": 1, "data_files": [part]}, indent=indent))
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("See " + mark("entity", '["city","Lyon","in France"]') + ".", "See Lyon."),
        ("去" + mark("entity", '["place","晴空塔"]') + "吧" + mark("cite", "turn0search1", "turn0news2"), "去晴空塔吧"),
        ("Buy " + mark("product_entity", '["turn0product1","Kettle K2"]'), "Buy Kettle K2"),
        ("From " + mark("entity", "Lyon"), "From Lyon"),
        ("At " + mark("url", "the shop", "https://example.test"), "At [the shop](https://example.test)"),
        ("At " + mark("url", "the shop", "turn0search0"), "At the shop"),
        ("So " + mark("genui", '{"math_block_widget":{"content":"a+b"}}'), "So a+b"),
        ("\ue203Open daily.\ue204 " + mark("navlist", "News", "turn0news1") + "\ue206", "Open daily."),
        ("Odd " + mark("entity", "[" * 5000) + mark("entity", "[1,2]") + ' \ue200entity\ue202["ci', "Odd"),
        (mark("image_group", '{"query":["Lyon"]}'), "…"),
    ],
)
def test_marks_become_what_the_user_saw(space, take, reply, shown):
    take(talk(reply))
    assert said(space) == {"trip": ["Where?", shown]}


def test_what_the_last_release_stored_with_marks_is_neither_doubled_nor_brought_back(space, take, monkeypatch):
    replies = [f"{mark('entity', json.dumps(['city', city]))} is nice. {mark('cite', 'turn0')}" for city in "AB"]
    with monkeypatch.context() as earlier:
        earlier.setattr(reader, "_unmarked", lambda text: reader._CITATION.sub("", text))
        take(talk(*replies))
    last = space.conversations.messages(space.conversations.get("trip"))[-1]
    assert "\ue200" in last.content
    space.forgetting.erase(space.forgetting.of_messages([last], echoes=False))
    before = said(space)
    assert (take(talk(*replies)), said(space)) == (0, before)
