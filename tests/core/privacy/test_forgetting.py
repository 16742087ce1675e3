import pytest

from deskmate.errors import DeskmateError
from deskmate.memory.claims import Mention
from deskmate.records import Draft
from tests.core.ledger import fact, known, likes, lives, my, tell
from tests.helpers import files_holding, say, write_lines

LINES = ["My bicycle is green.", "I live in Zanzibaria.", "The kettle whistles loudly."]


def rows(name="Trip", lines=LINES):
    return [{"conversation": name, "id": f"m{i}", "role": "user", "content": text} for i, text in enumerate(lines)]


def contents(space):
    return sorted(
        m.content for conversation in space.conversations.all() for m in space.conversations.messages(conversation)
    )


def learn(app, space, *texts):
    for text in texts:
        say(space, text, "told")
    app.upkeep.finish()


def test_a_forgotten_word_is_in_no_file_and_never_comes_back(app, space, cli, models, home, tmp_path):
    file = write_lines(tmp_path / "in.jsonl", rows("Zanzibaria trip"))
    cli("import", file)
    app.settings.change(recent_tokens=1)
    app.upkeep.finish()
    models.talker.reply = "You live in ZANZIBARIA."
    say(space, "Where do I live?", "asked")
    models.talker.reply = "All right."
    say(space, "Good morning", "other")
    other = space.conversations.get("other")
    space.conversations.rename(other, "Zanzibaria plans")
    space.conversations.edit_summary(other, "I like tea. Zanzibaria is hot.")
    space.facts.editing.add("Zanzibaria Rovers", "play in", "blue")
    space.facts.editing.add("user", "dreams of", "zanzibaria")
    space.facts.editing.add("Ann", "likes", "figs")
    space.facts.editing.rename(space.facts.entity("Ann"), "Ann of Zanzibaria")
    app.upkeep.finish()
    app._store.jobs.add("learn", space.id, 1)
    app._store.jobs.fail(app._store.jobs.next(), "Could not read 'Zanzibaria'")
    cli("export", tmp_path / "zanzibaria.jsonl")
    assert "user lives in Zanzibaria" in known(space)

    (row,) = cli("memory", "forget", "--yes", "zanzibaria", "--json").rows
    assert (row["messages"], row["facts"], row["exports"]) == (2, 3, [str(tmp_path / "zanzibaria.jsonl")])
    assert files_holding(home, "zanzibar") == []
    assert cli("import", file, "--json").rows == [{"messages": 0}]
    cli("memory", "rebuild")
    assert files_holding(home, "zanzibar") == []
    assert [space.recall.find(word, 1)[0].message.content for word in ("bicycle", "kettle")] == [LINES[0], LINES[2]]
    assert (space.conversations.summary(other).own, fact(space, "figs").subject) == ("I like tea.", "Ann")
    assert cli("check").status == 0


@pytest.mark.parametrize(
    ("said", "asked", "traces"),
    [("I like quokkafying.", "QUOKKAFYING", ["quokkaf"]), ("我喜歡臺灣鳳梨。", "凤梨", ["鳳", "凤", "梨"])],
)
def test_any_case_or_script_and_the_stemmed_form(app, space, home, said, asked, traces):
    learn(app, space, "Hello there.", said, "Lovely weather.")
    assert all(files_holding(home, trace) for trace in traces)
    space.forgetting.erase(space.forgetting.of_text(asked))
    assert [files_holding(home, trace) for trace in traces] == [[]] * len(traces)
    assert app.check() == []


def test_a_preview_changes_nothing_and_names_what_is_out_of_reach(app, space, cli, tmp_path):
    cli("export", tmp_path / "early.jsonl")
    learn(app, space, *LINES)
    (tmp_path / "a.txt").write_text("Zanzibaria has beaches.")
    cli("add", tmp_path / "a.txt")
    cli("memory", "export", tmp_path / "facts.json")
    before = contents(space)
    run = cli("memory", "forget", "Zanzibaria", "--preview", "--json")
    assert "user lives in Zanzibaria" in run.err
    assert (run.rows[0]["exports"], run.rows[0]["documents"]) == (
        [str(tmp_path / "facts.json")],
        [str(tmp_path / "a.txt")],
    )
    assert cli("memory", "forget", "Zanzibaria").status == 2
    assert contents(space) == before


def test_a_fact_goes_with_its_messages_and_the_replies_that_repeat_it(app, space, models, home):
    learn(app, space, "I live in Leeds.", "I live in Zanzibaria.")
    models.talker.reply = "In Zanzibaria."
    say(space, "Where is my home?", memory="entity")
    space.forgetting.erase(space.forgetting.of_fact(fact(space, "Zanzibaria")))
    assert (files_holding(home, "zanzibar"), known(space)) == ([], ["user lives in Leeds"])
    assert "Where is my home?" in contents(space)
    learn(app, space, "I live in Zanzibaria now.")
    assert known(space) == ["user lives in Leeds"]


def test_a_fact_with_another_source_stays(space):
    first, second = tell(space, 0, lives("Leeds")), tell(space, 1, lives("Leeds"))
    loss = space.forgetting.of_messages([first], echoes=True)
    space.forgetting.erase(loss)
    assert (loss.facts, fact(space, "Leeds").message_id) == ([], second.id)


def test_a_name_does_not_live_on_in_a_later_she(app, space, home):
    learn(app, space, "My sister Quillon lives in Lyon.", "She loves roses.")
    assert "Quillon loves roses" in known(space)
    say(space, "What does my sister love?", memory="entity")
    source = space.conversations.message(fact(space, "Lyon").message_id)
    space.forgetting.erase(space.forgetting.of_messages([source], echoes=True))
    assert (files_holding(home, "quillon"), "She loves roses." in contents(space)) == ([], True)


def test_an_entity_goes_with_all_that_names_it(app, space, cli, home):
    learn(app, space, "My sister Quillon lives in Lyon.", "She loves roses.", "Is Quillon well?", "I like chess.")
    space.facts.editing.add(space.facts.entity("Quillon"), "plays", "oboe")
    assert cli("memory", "forget", "--entity", "quillon", "--yes").status == 0
    assert [files_holding(home, word) for word in ("quillon", "roses", "lyon", "oboe")] == [[]] * 4
    assert (known(space), app.check()) == (["user likes chess"], [])


def test_a_reply_is_not_kept_if_what_it_drew_on_was_forgotten_while_it_was_written(app, space, models, home):
    def forget_and_repeat(request):
        space.forgetting.erase(space.forgetting.of_text("Zanzibaria"))
        return "You live in Zanzibaria."

    say(space, "I live in Zanzibaria.", "told")
    models.talker.reply = forget_and_repeat
    with pytest.raises(DeskmateError, match="forgotten meanwhile"):
        say(space, "Where do I live?", "told")
    assert contents(space) == ["All right.", "Where do I live?"]
    assert files_holding(home, "zanzibar") == []


def test_a_namesake_stays(space):
    tell(space, 0, likes("golf", my("brother", "Sam")))
    tell(space, 1, likes("jazz", my("colleague", "Sam")), likes("samba", Mention("Ann")))
    space.forgetting.erase(space.forgetting.of_entity(space.facts.entity(f"#{fact(space, 'golf').subject_id}")))
    assert known(space) == ["Ann likes samba", "Sam likes jazz", "user has colleague Sam"]


def test_an_imported_reply_that_repeats_a_message_goes_with_it(space, cli, tmp_path):
    lines = rows(lines=["My code is 4471.", "Noted: 4471.", "Bye"])
    lines[1]["role"] = "assistant"
    cli("import", write_lines(tmp_path / "in.jsonl", lines))
    cli("memory", "forget", "--message", 1, "--yes")
    assert contents(space) == ["Bye"]
    cli("memory", "forget", "--conversation", "Trip", "--yes")
    assert space.conversations.all() == []


def test_a_fact_ended_by_hand_goes_with_its_last_message(space, home):
    first, second = tell(space, 0, lives("Quillon")), tell(space, 1, lives("Quillon"))
    space.facts.editing.end(fact(space, "Quillon"))
    with pytest.raises(DeskmateError, match="already ended"):
        space.facts.editing.end(fact(space, "Quillon"))
    space.forgetting.erase(space.forgetting.of_messages([second], echoes=True))
    assert not fact(space, "Quillon").current
    space.forgetting.erase(space.forgetting.of_messages([first], echoes=True))
    assert not files_holding(home, "Quillon")


def test_ids_and_machine_made_names_are_not_what_was_said(space, cli, tmp_path):
    lines = [
        {"conversation": name, "id": key, "role": "user", "content": text}
        for name, key, text in (
            ("1f0b-dada-77", "9c-dada-01", "The kettle whistles."),
            ("1f0b-ada-77", "ada", "My bicycle is green."),
            ("Lunch with Ada", "3", "Soup is served."),
            ("Lunch with Ada", "4", "Ada was late."),
        )
    ]
    cli("import", write_lines(tmp_path / "in.jsonl", lines))
    assert cli("memory", "forget", "--yes", "Ada", "--json").rows[0]["messages"] == 1
    assert contents(space) == ["My bicycle is green.", "Soup is served.", "The kettle whistles."]
    names = {conversation.name for conversation in space.conversations.all()}
    assert (len(names), {"1f0b-dada-77", "1f0b-ada-77"} < names, "Lunch with Ada" in names) == (3, True, False)


@pytest.mark.parametrize(
    ("text", "going", "staying"),
    [
        ("Ann", ["ANN!", "Ann's car", "ann@x.org", "lee.ann1990@x.org", "我和Ann去了", "_ann_", "a\\nAnn"], ["Anna"]),
        ("Ann", ["planning with Ann"], ["planning the annual fair", "Joann", "Annéee", "the id 7ann3f"]),
        ("Don", ["Ask Don."], ["I don't know", "I don’t"]),
        ("4471", ["code4471", "#4471.", "4471kg", "密码是４４７１"], ["144710", "44712"]),
        ("7946 0018", ["+44 20 7946  0018"], ["7946 00189"]),
        ("13800138000", ["+8613800138000"], ["13800138001"]),
        ("ann@x.org", ["Write to <Ann@X.org>."], ["joann@x.org", "ann@x.organic"]),
        ("凤梨", ["我喜歡鳳梨酥"], ["梨"]),
        ("서울", ["서울에서"], ["울산"]),
        ("Аня", ["Это Аня."], ["Таня"]),
        ("C++", ["I like C++17"], ["I like C", "ABC++"]),
    ],
)
def test_a_text_is_matched_as_whole_words(space, text, going, staying):
    space._store.messages.add(space.conversations.open(), [Draft("user", said) for said in (*going, *staying)])
    assert [message.content for message in space.forgetting.of_text(text).messages] == going


def test_what_only_has_a_text_inside_a_word_is_not_struck(app, space):
    reply = say(space, "We are planning the annual fair.", "Annual planning")
    conversation = space.conversations.get("Annual planning")
    space.conversations.edit_summary(conversation, "Planning goes on. Ann helps.")
    space.conversations.save_draft(conversation, "Cannot wait")
    space.facts.editing.add("Joanna", "runs", "the annual fair")
    space.forgetting.erase(space.forgetting.of_text("Ann"))
    assert space.conversations.get("Annual planning").title == "Annual planning"
    assert (space.conversations.summary(conversation).own, space.conversations.draft(conversation)) == (
        "Planning goes on.",
        "Cannot wait",
    )
    assert (known(space), space.conversations.receipt(reply.message).redacted) == (
        ["Joanna runs the annual fair"],
        False,
    )


def test_an_entity_whose_name_is_a_word_takes_only_what_names_it(space, cli):
    tell(space, 0, likes("golf", my("brother", "Mark")))
    going = ["Give Mark the keys.", "Mark is late.", "Mark, come in.", "That is mark's car.", "Write to mark@x.org"]
    staying = ["Mark the invoice as paid.", "Please mark the invoice as paid.", "That left a mark."]
    staying += ["Mark as paid.", "Mark invoice 17 as paid", "Mark both as read", "Mark invoices as paid"]
    conversation = space.conversations.open("Notes")
    space._store.messages.add(conversation, [Draft("user", said) for said in (*going, *staying, "To the market")])
    space.conversations.edit_summary(conversation, "We met Mark. Do not mark it.")
    run = cli("memory", "forget", "--entity", "Mark", "--yes")
    assert contents(space) == sorted([*staying, "To the market"])
    assert all(text in run.err.partition("that stay")[2] for text in staying)
    assert (space.conversations.summary(conversation).own, known(space)) == ("Do not mark it.", [])
