from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate.files import packaged
from deskmate.memory.reading import read_claims
from deskmate.memory.reading.judge import Judge
from deskmate.memory.reading.roles import roles_in
from deskmate.records import Draft, Message
from tests.core.ledger import day
from tests.scripted import ScriptedChat


def read(*texts, model=None, roles=()):
    """The claims of the last text, given the ones before it."""
    roles = roles or ["user"] * len(texts)
    *earlier, last = (Message(i, 1, roles[i], t, datetime(2025, 5, 8), None, None) for i, t in enumerate(texts))
    model = model or ScriptedChat()
    return read_claims(Judge(lambda: model, {}, None), last, earlier, set())


def lines(*texts, **options):
    return [f"{c.subject.name or c.subject.role or 'user'}|{c.relation}|{c.value}" for c in read(*texts, **options)]


def learned(space, *texts):
    """Each value that these messages teach, and whether it still holds."""
    for number, text in enumerate(texts):
        (message,) = space._store.messages.add(
            space.conversations.open(f"day {number}"), [Draft("user", text, day(number))]
        )
        space.facts.learning.learn(message.id)
    return {fact.value: fact.current for fact in space.facts.all(ended=True)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I live in Ghent and work at Norvik Ltd.", ["user|lives in|Ghent", "user|works at|Norvik Ltd"]),
        ("My older brother Piet keeps bees.", ["Piet|keeps|bees"]),
        ("I don't eat meat.", ["user|does not eat|meat"]),
        ("i dont drive", ["user|does not|drive"]),
        ("that is cool i love jazz and chess do you ?", ["user|loves|jazz", "user|loves|chess"]),
        ("I'm allergic to nuts, so what can I bake?", ["user|is allergic to|nuts"]),
        ("Draft a card for my aunt Rosa.", ["user|has aunt|Rosa"]),
        ("Ana and Bo study law.", ["Ana|studies|law", "Bo|studies|law"]),
        ("Sam is building a robot with Deven", ["Sam|is building a|robot with Deven"]),
        ("我养了一条狗，叫旺财", ["user|养了一条|狗", "user|的狗是|旺财"]),
        ("我叫八六，25岁", ["user|叫|八六", "user|年龄是|25"]),
        ("米哈游是做游戏的公司", ["米哈游|是|做游戏的公司"]),
        ("我不吃肉。", ["user|不吃|肉"]),
        ("我对花生不过敏", ["user|对…不过敏|花生"]),
        ("I almost always drink tea.", ["user|drinks|tea"]),
        ("我同事小周喜歡釣魚和圍棋", ["小周|喜歡|釣魚", "小周|喜歡|圍棋"]),
    ],
)
def test_statements(text, expected):
    assert lines(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Do I live in Ghent?",
        "Did I tell you I live in Ghent?",
        "If I have a dog, which food is best?",
        "I would love a boat.",
        "I almost moved to Porto.",
        "I hardly eat meat.",
        "It's not true that I live in Leeds.",
        "Neither my sister nor I like fish.",
        "I live in Leeds, just kidding.",
        "I live in Leeds, right?",
        "I live in Rome, said Tom.",
        "I told my boss I live in Rome, which was a lie.",
        "I live in Rome, which is not true.",
        "How about we go to Rome?",
        "I left my Pixel at home.",
        "I finished work.",
        "My friend moved out.",
        "I put Elsie to sleep.",
        "我的猫可爱死了",
        "我梦见我住在东京",
        "我喜欢猫才怪",
        "Suppose we start again. I live in Rome.",
        "Pretend you are my guide. I live in Rome.",
        'She wrote "I live in Rome and I have a dog".',
        "Proofread this:\nI live in Rome.",
        "Tell him that I work at Norvik.",
        "```\nI live in Rome.\n```",
        "I have a question. I love that!",
        "Remember that day in Rome?",
        "I live in Rome. " * 200,
        "我住在哪里？",
        "如果我住在巴黎，我喜欢塞纳河",
        "我想搬到大理",
        "翻译下面这句：我住在巴黎",
    ],
)
def test_nothing_is_learned_from(text):
    assert read(text) == []


def test_a_role_play_lasts_until_it_is_ended():
    assert read("Let's role-play.", "I live in Rome.") == []
    assert lines("Let's role-play.", "Enough, back to real life.", "I live in Rome.") == ["user|lives in|Rome"]


def test_pronouns_come_from_the_users_own_turns():
    assert lines("My sister Maya and my brother Tom visited.", "She lives in Lyon.") == ["Maya|lives in|Lyon"]
    assert lines("明天是我姐姐的生日", "她最爱粉色玫瑰") == ["sister|爱|粉色玫瑰"]
    assert read("My friend Ada wrote programs.", "She lives in London.", roles=["assistant", "user"]) == []
    (claim,) = read("My sister Maya called.", "Her husband works at Airbus.")
    assert (claim.subject.role, claim.subject.owner.name) == ("husband", "Maya")


@pytest.mark.parametrize(
    ("text", "topic", "effect", "negated"),
    [
        ("I moved to Porto.", "home", "states", False),
        ("我搬到成都了", "home", "states", False),
        ("I can't stand celery.", "like", "states", True),
        ("I don't like celery.", "like", "states", True),
        ("I used to live in Cork.", "home", "past", False),
        ("I sold the car.", "vehicle", "ends", False),
        ("I quit my job.", "work", "ends", False),
        ("I no longer play chess.", "", "ends", False),
        ("我把车卖了", "vehicle", "ends", False),
    ],
)
def test_what_a_statement_changes(text, topic, effect, negated):
    (claim,) = read(text)
    assert (claim.topic, claim.effect, claim.negated) == (topic, effect, negated)


@pytest.mark.parametrize(
    ("before", "change", "value"),
    [
        ("I play tennis.", "I don't play tennis any more.", "tennis"),
        ("I play golf.", "I haven't played golf in years.", "golf"),
        ("I drive a Volvo.", "I had to sell the Volvo.", "Volvo"),
        ("I drive a Volvo.", "My Volvo got stolen.", "Volvo"),
        ("I have a piano.", "I gave the piano away.", "piano"),
        ("I play chess.", "Chess was dull, so I gave it up.", "chess"),
        ("I live in Ghent.", "Living in Porto now.", "Ghent"),
        ("I work as a nurse.", "I retired last year.", "nurse"),
        ("I am a nurse.", "I'm a pilot now.", "nurse"),
        ("I work at Norvik.", "I got laid off.", "Norvik"),
        ("My boyfriend is called Jake.", "me and jake broke up", "Jake"),
        ("My dog Rex is here.", "Rex died last night.", "Rex"),
        ("I go to Hill School.", "I transferred to Dale Academy.", "Hill School"),
        ("I'm vegetarian.", "I eat meat again.", "vegetarian"),
        ("我在学韩语", "韩语不学了", "韩语"),
        ("我喜欢弹吉他", "吉他早就不弹了", "弹吉他"),
        ("我开的是思域", "思域上周被我卖了", "思域"),
        ("我女朋友叫小雨", "我们分手了", "小雨"),
        ("我在宁波上班", "我搬到厦门了", "宁波"),
        ("我的手机是小米13", "手机坏了，刚换了华为P60", "小米13"),
    ],
)
def test_a_change_ends_what_was_said_before(space, before, change, value):
    assert learned(space, before, change)[value] is False


@pytest.mark.parametrize(
    ("before", "change", "value"),
    [
        ("My sister Maya is here.", "Maya moved out.", "Maya"),
        ("My wife is called Ana.", "We split up the chores.", "Ana"),
        ("My wife is called Ana.", "My parents got divorced.", "Ana"),
        ("I work at Norvik.", "I played chess but I quit.", "Norvik"),
        ("I drive a Volvo.", "I nearly sold the Volvo.", "Volvo"),
        ("I drive a Volvo.", "I never had to sell the Volvo.", "Volvo"),
        ("I drive a Volvo.", "If my Volvo got stolen I would cry.", "Volvo"),
        ("我开的是思域", "我没把思域卖了", "思域"),
    ],
)
def test_what_only_sounds_like_a_change_ends_nothing(space, before, change, value):
    assert learned(space, before, change)[value] is True


def test_the_model_tells_what_kind_of_thing_a_value_is():
    kinds = {"fear": "other", "china": "place", "iPhone 15": "phone"}
    model = ScriptedChat()
    model.weights = lambda request, options: [float(kinds.get(request.turns[-1].content) == o) for o in options]
    assert lines("I live in fear.", model=model) == []
    assert lines("i live in china", model=model) == ["user|lives in|china"]
    (claim,) = read("Switched to an iPhone 15.", model=model)
    assert (claim.topic, claim.single) == ("phone", True)


def test_a_relative_date_counts_from_the_message():
    assert read("I moved to Porto two months ago.")[0].when == date(2025, 3, 1)


def test_remember_that_is_always_kept():
    assert lines("Remember that the gate code is 4471.") == ["user|asked to remember|the gate code is 4471."]
    assert lines("请记住：周五倒垃圾") == ["user|请求记住|周五倒垃圾"]
    assert lines("Remember that I live in Ghent.") == ["user|lives in|Ghent"]


def test_the_model_decides_where_the_wording_does_not():
    facts = {*packaged("memory/reading/judge.toml")["lasting"]["english"]["yes"], "I am diabetic"}
    model = ScriptedChat()
    model.weights = lambda request, options: [float(request.turns[-1].content in facts), 0.0]
    assert lines("I am diabetic.", model=model) == ["user|is|diabetic"]
    assert lines("I am soaked.", model=model) == lines("I am thirsty.", model=model) == []


def test_the_model_chooses_where_the_users_words_are_cut():
    model = ScriptedChat()
    model.weights = lambda request, options: [float(option in ("种兰|花", "是")) for option in options]
    assert lines("我种兰花", model=model) == ["user|种兰|花"]


def test_roles_have_one_name():
    assert roles_in("my mum's brother, 我媽") == ["mother", "brother", "mother"]


WORDS = "I my sister Maya she is not live in have a , ? 's and like to 3 İ 我 的 姐姐 住在 不 是 喜欢 ， 当"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=14), st.sampled_from([" ", ""]))
def test_a_value_stands_in_its_quote_and_the_quote_in_the_message(parts, gap):
    text = gap.join(parts)
    for claim in read("My friend Jo called.", text):
        assert claim.value
        assert claim.value in claim.quote in text
