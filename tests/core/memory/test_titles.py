from contextlib import closing

import pytest

from deskmate.memory.titles import Titler
from deskmate.records import Draft, Ref
from deskmate.store import Store


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path / "titles.db")) as opened:
        yield opened


def titled(store, models, *texts, title=""):
    conversation = store.conversations.ensure(store.spaces.ensure("test"), "talk", title)
    store.messages.add(conversation, [Draft("user", text) for text in texts])
    Titler(store, models.chat).write(conversation.id)
    return store.conversations.get(conversation.id).title


def test_the_title_comes_from_the_first_message_with_a_topic(store, models):
    models.talker.lanes["titles"] = '"Portuguese holiday."\nEnjoy!'
    assert titled(store, models, "Hello!", "Help me plan a trip to porto") == "Portuguese holiday"
    assert store.provenance.sources(Ref("title", 1)) == [Ref("message", 2)]


@pytest.mark.parametrize("written", ["", '"."', "Sure, here is a plan " * 3, "| Day | Sight |", "```json", "1. Fly"])
def test_an_empty_title_or_an_answer_gives_way_to_the_messages_opening(store, models, written):
    models.talker.lanes["titles"] = written
    assert titled(store, models, "help me plan a trip to Porto.") == "Help me plan a trip to Porto"


def test_a_chinese_conversation_gets_a_chinese_title(store, models):
    models.talker.lanes["titles"] = "《婚礼计划》"
    assert titled(store, models, "你好！", "请帮我筹备婚礼。") == "婚礼计划"
    assert "标题" in models.talker.requests[0].turns[0].content


def test_a_greeting_gets_no_title_yet(store, models):
    assert titled(store, models, "Hi there") == ""
    assert models.talker.requests == []


def test_an_existing_title_stays(store, models):
    assert titled(store, models, "Help me plan a trip to Porto", title="Mine") == "Mine"
    assert models.talker.requests == []


def test_a_rename_while_the_model_writes_wins(store, models):
    models.talker.lanes["titles"] = lambda request: store.conversations.rename(1, "Mine") or "Trip to Porto"
    assert titled(store, models, "Help me plan a trip to Porto") == "Mine"
    assert store.provenance.sources(Ref("title", 1)) == []


@pytest.mark.parametrize(
    ("text", "written", "title"),
    [
        ("When is my dentist open?", "When is your dentist open?", "When is my dentist open?"),
        ("我的护照什么时候到期？", "您的护照到期时间", "我的护照什么时候到期？"),
        ("Write a thank you note to Ana", "Thank you note", "Thank you note"),
    ],
)
def test_a_title_does_not_turn_to_the_user(store, models, text, written, title):
    models.talker.lanes["titles"] = written
    assert titled(store, models, text) == title


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("@costs.csv @lease how much is the rent?", "How much is the rent?"),
        ("@Annual report 2024.pdf Who signed the accounts?", "Who signed the accounts?"),
        ("@合同.pdf 押金什么时候退？", "押金什么时候退？"),
        ("@lease.pdf summarise", "Lease.pdf summarise"),
        ("Send @lease.pdf to jo@example.org", "Send lease.pdf to jo@example.org"),
    ],
)
def test_a_title_does_not_open_with_a_mention(store, models, text, title):
    models.talker.lanes["titles"] = lambda request: request.turns[-1].content
    assert titled(store, models, text) == title


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("车位的租期是多久？押金是多少？", "车位租期1年"),
        ("车位的租期是多久？押金是多少？", "车位租期为两年"),
        ("车位的租期是多久？押金是多少？", "车位通常按照季度签约缴费"),
        ("How long is the lease on flat 12?", "Flat lease is 2 years"),
        ("How long is the lease?", "Leases usually run until cancelled"),
    ],
)
def test_a_title_with_figures_or_many_words_of_its_own_gives_way(store, models, text, written):
    models.talker.lanes["titles"] = written
    assert titled(store, models, text) == text


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("How long is the lease on flat 12?", "Flat 12 lease length"),
        ("How long do examiners have for a thesis, and how long may it be?", "Thesis examination duration and length"),
        ("车位的租期是多久？押金是多少？", "车位租期与押金问题"),
    ],
)
def test_a_title_may_sum_up_in_a_word_or_two(store, models, text, written):
    models.talker.lanes["titles"] = written
    assert titled(store, models, text) == written


def test_a_title_that_was_cut_short_gives_way(store, models):
    text = "请比较一下车位租赁合同和仓库租赁合同里关于提前退租、押金退还和违约责任的条款"
    models.talker.lanes["titles"] = text[3:-6]
    assert titled(store, models, text) == text
