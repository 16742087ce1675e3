import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate.text import fold, is_chinese, sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Lee paid 3.50. Then she left!", ["Dr. Lee paid 3.50.", "Then she left!"]),
        ("我住在杭州。你呢？好", ["我住在杭州。", "你呢？", "好"]),
        ('He said "go." J. Smith went.\n\nEnd', ['He said "go."', "J. Smith went.", "End"]),
    ],
)
def test_sentences(text, expected):
    assert sentences(text) == expected


@given(st.text(alphabet='ab .!?。\n"中A'))
def test_sentences_lose_nothing(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


def test_fold_joins_case_width_and_script():
    assert fold("Ｐython  喜歡") == fold("python 喜欢")


def test_the_main_language():
    assert is_chinese("我在用 Python 写代码")
    assert not is_chinese("What does 合同 mean in English?")


def test_a_straight_quote_closes_a_chinese_sentence_or_opens_the_next():
    assert sentences('他问："几点？"\n她笑了。"三点。"') == ['他问："几点？"', "她笑了。", '"三点。"']
