from deskmate.app import App, backups_of
from deskmate.memory.facts.sentences import spoken
from deskmate.records import Ref
from tests.core.ledger import claim, ends, fact, known, lives, my, tell
from tests.helpers import files_holding, say


def keep(space, name):
    space.conversations.delete(space.conversations.get(name), keep_facts=True)


def teach(app, space):
    say(space, "I live in Leeds, beside the quokka farm. My sister Maya lives in Lyon.", "home")
    app.upkeep.finish()
    return known(space)


def test_the_facts_stay_and_the_words_go(app, space):
    facts, since = teach(app, space), fact(space, "Leeds").since
    keep(space, "home")
    space.facts.learning.rebuild()
    app.upkeep.finish()
    assert known(space) == facts != []
    assert all(one.kept and not one.sources for one in space.facts.all())
    assert (fact(space, "Leeds").since, space.facts.sentence(fact(space, "Lyon"))) == (
        since,
        "My sister Maya lives in Lyon.",
    )
    assert files_holding(app.home, "quokka") == []
    assert app.check() == []


def test_a_kept_fact_can_end_and_be_forgotten(app, space):
    teach(app, space)
    keep(space, "home")
    say(space, "I moved to Porto.")
    app.upkeep.finish()
    assert not fact(space, "Leeds").current
    space.forgetting.erase(space.forgetting.of_fact(fact(space, "Leeds")))
    assert files_holding(app.home, "Leeds") == []


def test_what_the_chat_ended_stays_ended(space):
    tell(space, 0, claim("drives", "Skoda"))
    tell(space, 1, ends("Skoda"), lives("Leeds"))
    until = fact(space, "Skoda").until
    keep(space, "day 1")
    assert fact(space, "Skoda").until == until is not None


def test_two_values_of_one_message_and_a_chain_of_roles_stay(space):
    tell(space, 0, lives("Leeds"), lives("Hull"), lives("Lyon", my("husband", owner=my("sister"))))
    keep(space, "day 0")
    said = {"I live in Leeds.", "I live in Hull.", "My sister's husband lives in Lyon."}
    assert set(map(spoken, space.facts.all())) == said


def test_a_local_only_fact_stays_so_here_and_in_an_export(app, space, server, tmp_path):
    facts = teach(app, space)
    space.privacy.mark(space.conversations.get("home"))
    keep(space, "home")
    space.privacy.unmark(next(mark for mark in space.privacy.marks() if mark.ref.kind == "conversation"))
    say(space, "Where do I live, and where does my sister live?", remote=True)
    assert not any(word in space.privacy.sent()[0].body for word in ("Leeds", "Maya", "Lyon"))
    space.transfer.export_file(tmp_path / "all.jsonl")
    app.spaces.create("Other")
    other = app.space("Other")
    other.transfer.import_file(tmp_path / "all.jsonl")
    refs = {Ref("fact", one.id) for one in other.facts.all()}
    assert (known(other), other.privacy.held(refs)) == (facts, refs)


def test_a_backup_loses_the_words_and_keeps_the_facts(home, models):
    with App(models=models) as app:
        facts = teach(app, app.space())
        backup = app.backups.make()
        keep(app.space(), "home")
    backups_of(home).restore(backup.path)
    with App(models=models) as app:
        assert (known(app.space()), app.space().conversations.all()) == (facts, [])
