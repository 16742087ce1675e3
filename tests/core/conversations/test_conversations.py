import pytest

from deskmate import DeskmateError
from deskmate.records import Attached
from deskmate_models import ModelError
from tests.core.library.helpers import add, write
from tests.helpers import files_holding, say, write_lines


def recalled(space, text):
    return [found.message.content for found in space.recall.find(text, 10)]


def contents(space, name):
    return [message.content for message in space.conversations.messages(space.conversations.get(name))]


def test_rename_and_search(space):
    say(space, "Tomatoes need sun. 番茄需要阳光", "a")
    say(space, "Bikes need oil.", "b")
    space.conversations.rename(space.conversations.get("b"), "Workshop")
    for text, names in [("tomato", ["a"]), ("陽光", ["a"]), ("works", ["b"]), ("need", ["b", "a"]), ('"c++', [])]:
        assert [found.name for found in space.conversations.search(text)] == names
    assert space.conversations.get("workshop").name == "b"


def test_a_deleted_conversation_leaves_nothing_and_is_not_imported_again(app, space, home, tmp_path):
    file = write_lines(tmp_path / "in.jsonl", [{"conversation": "a", "role": "user", "content": "My quokka is ill."}])
    space.transfer.import_file(file)
    assert "quokka is ill" in say(space, "Is anything of mine ill?", "b").receipt.prompt
    app.upkeep.finish()
    space.conversations.delete(space.conversations.get("a"))
    space.transfer.import_file(file)
    assert [found.name for found in space.conversations.all()] == ["b"]
    assert files_holding(home, "quokka") == []
    assert app.check() == []


def test_what_was_derived_follows_an_edit(app, space, models):
    models.talker.lanes["summary"] = "The user keeps a quokka."
    say(space, "I keep a quokka.", "a", memory="summary")
    app.upkeep.finish()
    conversation = space.conversations.get("a")
    assert "quokka" in space.conversations.summary(conversation).text
    models.talker.lanes["summary"] = "The user keeps a wombat."
    question, reply = space.conversations.messages(conversation)
    space.conversations.edit(question, "I keep a wombat.")
    app.upkeep.finish()
    assert "wombat" in space.conversations.summary(conversation).text
    assert "quokka" not in space.conversations.summary(conversation).text + space.conversations.receipt(reply).prompt
    assert recalled(space, "wombat")[0] == "I keep a wombat."
    assert app.check() == []


def test_the_old_reply_stays_if_regenerating_fails(space, models):
    def broken(request):
        raise ModelError("The chat model died.")

    first = say(space, "Hi", "a")
    models.talker.reply = broken
    with pytest.raises(ModelError):
        list(space.chats.regenerate(first.message))
    assert contents(space, "a") == ["Hi", "All right."]


def test_an_edited_summary_survives_upkeep(app, space):
    say(space, "The budget is 900 euros.", "a", memory="summary")
    app.upkeep.finish()
    space.conversations.edit_summary(space.conversations.get("a"), "My own words.")
    say(space, "We leave on 4 June.", "a")
    app.upkeep.finish()
    assert space.conversations.summary(space.conversations.get("a")).text.startswith("My own words.")


def test_nothing_crosses_between_spaces(app, space, tmp_path, home):
    app.spaces.create("Thesis")
    thesis = app.space("thesis")
    (tmp_path / "a.txt").write_text("The quokka eats leaves.")
    list(thesis.library.add([tmp_path / "a.txt"]))
    secret = say(thesis, "My quokka is ill.", "same").message
    app.upkeep.finish()
    assert say(space, "What about the quokka?", "same").receipt.given == ()
    with pytest.raises(DeskmateError, match="no message"):
        space.conversations.message(secret.id)
    app.spaces.delete("Thesis")
    assert files_holding(home, "leaves") == files_holding(home, "is ill") == []
    assert app.check() == []


def test_an_incognito_conversation_remembers_but_writes_nothing(app, space, home):
    say(space, "My sister Maya lives in Lyon.")
    say(space, "Where does my sister live?")
    app.upkeep.finish()
    before = {file: file.read_bytes() for file in home.rglob("*") if file.suffix in (".db", ".db-wal", ".json", ".npz")}
    with space.incognito() as hidden:
        conversation = hidden.conversations.open()
        list(hidden.chats.send(conversation, "I keep a quokka."))
        *_, reply = hidden.chats.send(conversation, "Where does my sister live?")
    assert "Lyon" in reply.receipt.prompt
    assert "quokka" in reply.receipt.prompt
    assert {file: file.read_bytes() for file in before} == before
    assert files_holding(home, "quokka") == []


def test_the_commands(cli):
    cli("chat", "--conversation", "a", "Tomatoes need sun.")
    cli("conversations", "rename", "a", "Garden")
    number = cli("conversations", "show", "Garden", "--json").rows[0]["number"]
    cli("conversations", "edit", number, "Beans need water.")
    assert "Beans" in cli("conversations", "regenerate", number, "--json").rows[0]["prompt"]
    assert [row["title"] for row in cli("conversations", "search", "beans", "--json").rows] == ["Garden"]
    assert cli("conversations", "delete", "a").status == 2
    assert cli("conversations", "delete", "a", "--yes").status == 0
    assert cli("chat", "--incognito", "Hi").status == 0
    assert cli("chat", "--memory", "nope", "Hi").status == 1
    assert cli("conversations", "list", "--json").rows == []
    assert "Known: Personal" in cli("--space", "Work", "conversations", "list").err


@pytest.mark.parametrize("word", ["Priya", "negotiate", "meetings", "using"])
def test_a_chat_stays_found_while_a_word_is_typed(space, word):
    say(space, "Priya will negotiate in meetings, using the lease.", "a")
    say(space, "Prices need a mention, as usual, in the lease.", "b")
    for length in range(1, len(word) + 1):
        assert "a" in [found.name for found in space.conversations.search(f"lease {word[:length]}")]
    assert [found.name for found in space.conversations.search(word[:-1])] == ["a"]


def test_a_chat_is_found_by_the_name_of_its_file_and_not_by_the_folder(space, tmp_path):
    add(space, folder := write(tmp_path / "papers", {"Lease.txt": "The rent is 950."}))
    list(space.chats.send(None, "What is the rent?", sources=[Attached(str(folder / "Lease.txt"))]))
    say(space, "Bikes need oil.", "b")
    assert [len(space.conversations.search(text)) for text in ("lease.txt", "papers")] == [1, 0]
