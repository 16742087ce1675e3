from contextlib import closing
from dataclasses import replace

import pytest

from deskmate.memory.notes import is_supported
from deskmate.memory.summary import MAX_TOKENS, MIN_NOTE_TOKENS, Summariser
from deskmate.records import Draft, Ref, Summary
from deskmate.store import Store
from deskmate_models import Stopped


class Talk:
    def __init__(self, store, models):
        self.store = store
        self.models = models
        self.summariser = Summariser(store)
        self.conversation = store.conversations.ensure(store.spaces.ensure("test"), "talk")

    @property
    def summary(self):
        return self.store.summaries.get(self.conversation.id)

    @property
    def covered(self):
        return len(self.store.messages.between(self.conversation.id, before=self.summary.through + 1))

    @property
    def tokens(self):
        return self.models.talker.count([self.summary.text])[0]

    def say(self, *texts, reply="All right.", keep=0, speaker=None):
        drafts = [draft for text in texts for draft in (Draft("user", text, None, speaker), Draft("assistant", reply))]
        self.store.messages.add(self.conversation, drafts)
        self.summariser.update(self.conversation.id, keep, self.models.chat())
        return self.summary.text

    def edit(self, text):
        self.store.summaries.put(self.conversation.id, Summary(text, (), self.summary.through))


@pytest.fixture
def talk(models):
    with closing(Store(None)) as store:
        yield Talk(store, models)


def chatter(count, start=0):
    return [f"My friend Sam paid {1000 + n} for a bicycle in Leeds." for n in range(start, start + count)]


def test_the_model_writes_the_note_and_its_sources_are_recorded(talk, models):
    models.talker.lanes["summary"] = " booked the hall in York for 3 June."
    assert talk.say("So I booked the hall in York, for 3 June.") == "The user booked the hall in York for 3 June."
    sources = talk.store.provenance.sources(Ref("summary", talk.conversation.id))
    assert sources == [message.ref for message in talk.store.messages.between(talk.conversation.id)]


@pytest.mark.parametrize(
    "written",
    [
        " can pay Anna 4500 for the piano.",
        " can pay Annabel 450 for the piano.",
        " can pay Anna for the piano.",
        " cannot pay Anna 450 for the piano.",
        " will pay Anna 450 for the piano.",
        " decided Anna can pay 450 for the piano.",
        " can pay Anna 450 for the",
        "",
    ],
)
def test_a_note_that_invents_or_misses_something_gives_way_to_the_users_words(talk, models, written):
    models.talker.lanes["summary"] = written
    assert talk.say("I can pay Anna 450 for the piano.") == "User: I can pay Anna 450 for the piano."


@pytest.mark.parametrize(
    ("note", "source", "supported"),
    [
        ("The user's vet is Mbeki.", "my vet is mbeki", True),
        ("The user's vet is in paris.", "my vet is in cork", False),
        ("The user has $1200.", "I have $1,200.", True),
        ("The user has 200.", "I have 1,200.", False),
        ("The user has three cats.", "I have two cats.", False),
        ("用户的预算是十二万。", "我的預算是十二萬。", True),
        ("用户的预算是二十万。", "我的预算是十二万，二十号付。", False),
        ("用户的预算是12万。", "我的预算是120万。", False),
        ("用户的律师叫周雅琴。", "我的律师叫周雅琴。", True),
        ("用户的律师叫王雅琴。", "我的律师叫周雅琴，不姓王。", False),
        ("The user has 12.", "我的预算是12。", False),
    ],
)
def test_names_and_numbers_must_be_in_the_source(note, source, supported):
    assert is_supported(note, source) is supported


def test_a_chinese_conversation_gets_chinese_notes(talk, models):
    models.talker.lanes["summary"] = "的婚礼在苏州办。"
    assert talk.say("我们的婚礼在苏州办。") == "用户的婚礼在苏州办。"
    models.talker.lanes["summary"] = " has a budget."
    assert talk.say("预算一共十二万。") == "用户的婚礼在苏州办。\n用户：预算一共十二万。"


def test_a_model_that_spells_chinese_in_bytes_is_not_asked(talk, models):
    models.talker.count = lambda texts: [len(text.encode()) for text in texts]
    assert talk.say("预算一共十二万。") == "用户：预算一共十二万。"
    assert models.talker.requests == []


def test_a_short_answer_keeps_its_question(talk):
    talk.say("Hello.", reply="Hello. Who is your builder?")
    assert talk.say("Tomasz Nowak.") == "User: (Who is your builder?) Tomasz Nowak."


def test_notes_name_their_speaker(talk, models):
    models.talker.lanes["summary"] = " lives in Oslo."
    assert talk.say("I live in Oslo.", speaker="Kari") == "Kari lives in Oslo."


def test_early_details_outlast_sixty_turns_of_other_names_and_numbers(talk):
    early = ["The wedding is in Porto.", "We can spend 9,000 euros.", "It is on 3 June."]
    lines = talk.say(*early, *chatter(57)).split("\n")
    assert lines[:3] == [f"User: {text}" for text in early]
    assert MAX_TOKENS - 20 < talk.tokens <= MAX_TOKENS


def test_a_decision_gets_into_a_full_summary_and_stays(talk):
    talk.say(*(f"We decided to pay Sam {1000 + n} in June." for n in range(200)))
    talk.say("settled, the blue tiles")
    assert "the blue tiles" in talk.say(*chatter(30))
    assert talk.tokens <= MAX_TOKENS


def test_a_correction_outlasts_what_it_corrects(talk):
    talk.say("Our budget is 9,000 for June.", *chatter(40), "actually the budget is 7")
    assert "the budget is 7" in talk.say(*chatter(40, 40))


def test_the_model_is_not_asked_for_a_note_that_has_no_room(talk, models):
    talk.say(*chatter(60))
    models.talker.requests.clear()
    talk.say("How long should green lentils be boiled before they go into a cold salad?")
    assert models.talker.requests == []
    assert talk.covered == 122


@pytest.mark.parametrize(("words", "bound"), [(200, MAX_TOKENS), (500, 500 + MIN_NOTE_TOKENS)])
def test_the_users_edit_is_untouched_and_counts_toward_the_bound(talk, words, bound):
    talk.edit("mine " * words)
    talk.say(*chatter(60))
    assert talk.summary.own == "mine " * words
    assert bound - 20 < talk.tokens <= bound


def test_an_edit_made_while_the_model_writes_wins(talk, models):
    models.talker.lanes["summary"] = lambda request: talk.edit("Mine.") or ""
    talk.say("I live in Oslo.")
    assert talk.summary == Summary("Mine.")


def test_an_interruption_keeps_the_turns_that_are_done(talk, models):
    def interrupted(request):
        if "Bergen" in request.turns[-1].content:
            raise Stopped
        return ""

    models.talker.lanes["summary"] = interrupted
    with pytest.raises(Stopped):
        talk.say("I live in Oslo.", "I work in Bergen.")
    assert (talk.summary.text, talk.covered) == ("User: I live in Oslo.", 2)


def test_turns_are_covered_in_batches_and_the_last_one_stays(talk):
    talk.say(*chatter(4), keep=88)
    assert talk.covered == 0
    talk.say(*chatter(1, 4), keep=88)
    assert talk.covered == 6
    talk.say("Write an essay.", reply="word " * 500, keep=88)
    assert talk.covered == 10


def test_a_batch_that_was_interrupted_is_neither_changed_by_new_turns_nor_written_again(talk, models):
    expected = []

    def before_saving(conversation_id, summary, stop):
        expected.append(summary)
        if len(expected) == 1:
            raise Stopped

    talk.summariser = Summariser(talk.store, before_saving)
    with pytest.raises(Stopped):
        talk.say(*chatter(5), keep=88)
    assert (talk.covered, len(models.talker.requests)) == (0, 3)
    talk.say(*chatter(1, 5), keep=88)
    assert (talk.covered, len(models.talker.requests)) == (6, 3)
    assert expected == [talk.summary] * 2


@pytest.mark.parametrize("context", [60, 2048])
@pytest.mark.parametrize("text", ["word " * 50_000, "长" * 50_000, "x" * 50_000], ids=["words", "chinese", "unbroken"])
def test_every_prompt_fits_the_side_context(talk, models, context, text):
    models.talker.context_size = context
    assert "Oslo" in talk.say(f"I live in Oslo. {text}")
    assert all(models.talker.render(r).tokens + r.max_tokens <= context for r in models.talker.requests)
    assert talk.tokens <= MAX_TOKENS


def test_prompts_differ_only_at_their_end(talk, models):
    talk.say("I live in Oslo.", "I work in Bergen.")
    first, second = (replace(request, turns=request.turns[:-1]) for request in models.talker.requests)
    assert first == second
