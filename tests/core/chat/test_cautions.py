import pytest

from deskmate.chat.cautions import cautions, is_made_up
from deskmate.library.scope import Scope
from deskmate.records import Citation
from tests.core.library.helpers import add, write
from tests.helpers import say

REPORT = """At the end of 2015 the company had about 3,700 employees, of whom 3,500 were full-time employees.

Revenues; 2015: $6,779,511; 2014: $5,504,656; (in thousands, except per share data)

Earnings per share; 2015: $0.29; (in thousands, except per share data)

77% of older adults have a cell phone, up from 69% in 2012.

The deposit comes back within thirty days."""
BOTH = "How many full-time employees did the company have at the end of 2015, and what were its revenues?"


@pytest.fixture
def answered(space, models, tmp_path):
    add(space, write(tmp_path / "files", {"report.txt": REPORT, "年报.txt": "2023年营业收入为 4,520（单位：万元）。"}))

    def answer(question, reply, file="report.txt"):
        models.talker.reply = reply
        return say(space, question, "a", scope=Scope((file,)))

    return answer


def test_each_half_of_an_answer_is_cited_and_a_dropped_scale_is_told(answered, space):
    words = "It had 3,500 full-time employees. Its revenues that year were $6,779,511."
    reply = answered(BOTH, words)
    assert [one.quote[:8] for one in reply.receipt.citations] == ["At the e", "Revenues"]
    caution = "⚠ The source gives 6,779,511 under the heading “in thousands, except per share data”."
    assert reply.message.content.endswith(f"{words}\n\n{caution}")
    (earlier,) = (one.text for one in say(space, "Thanks!", "a").receipt.given if one.place == "assistant")
    assert earlier.endswith(words)


def test_a_dropped_scale_is_told_in_chinese(answered):
    reply = answered("2023年的营业收入是多少？", "营业收入为 4,520 元。", "年报.txt")
    assert reply.message.content.endswith("⚠ 原文对 4520 注明了“单位：万元”。")


def test_a_figure_that_no_source_gives_is_named(answered):
    reply = answered("How many older adults have a cell phone?", "77% have a cell phone, up from 74%.")
    assert reply.message.content.endswith("\n\n⚠ The sources do not give these figures: 74.")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What were the revenues in 2015?", "Revenues were $6,779,511 thousand."),
        ("What were the revenues in 2015?", "Revenues in 2015 were $6.78 billion, more than in 2014."),
        ("What were the earnings per share?", "Earnings per share were $0.29."),
        ("When does the deposit come back?", "The deposit comes back within 30 days."),
    ],
)
def test_a_sound_answer_gets_no_caution(answered, question, words):
    reply = answered(question, words)
    assert reply.receipt.citations and reply.message.content == words


@pytest.mark.parametrize(
    ("quote", "claim", "is_sound"),
    [
        ("Sales were $3.5 billion.", "销售额为35亿美元。", True),
        ("Sales were $250 million.", "销售额为2.5亿美元。", True),
        ("销售额为35亿元。", "Sales were 3.5 billion yuan.", True),
        ("Die Summe ist 1.234,56 EUR.", "It is €1,234.56.", True),
        ("The sum is 1 250 EUR.", "It is €1,250.", True),
        ("It takes thirty days and costs $50.", "It takes 30 days.", True),
        ("It starts at 3 pm.", "It starts at 15:00.", True),
        ("The share is 0.774.", "It is 77%.", True),
        ("The share is 77%.", "It is 78%.", False),
        ("It ends on 30 June 2026.", "It ends on 29 June 2027.", False),
        ("The rent is $950.", "It is $95,000.", False),
        ("Sales were $3.5 billion.", "销售额为36亿美元。", False),
    ],
)
def test_a_figure_may_be_written_in_another_way_but_not_be_another(quote, claim, is_sound):
    cited = Citation("report.txt", None, quote, claim_end=len(claim))
    assert (cautions("How much?", claim, [cited], []) == "") == is_sound


@pytest.mark.parametrize(
    ("claim", "made_up"),
    [
        ("Interest income rose to 1,580 million in 2019.", False),
        ("Interest income rose to 1.58 billion, and tax by 12%.", False),
        ("Interest income rose by 16% to 1,580 million.", True),
        ("Interest income rose to 1,640 million.", True),
    ],
)
def test_a_summary_may_not_bring_figures_of_its_own(claim, made_up):
    quotes = "Interest income; 2019: 1,580; 2018: 1,350", "The share of profit was 16 million.", "Tax rose by 12%."
    text = [Citation("report.txt", None, quote) for quote in quotes]
    assert is_made_up(claim, text[:1], text) == made_up
