import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate_models import Thought
from deskmate_models.reply_reader import ReplyReader


def read(text, step, *stop_texts, **options):
    reader = ReplyReader(stop_texts, **options)
    pieces = [piece for start in range(0, len(text), step) for piece in reader.add(text[start : start + step])]
    pieces += reader.rest()
    thought = "".join(piece.text for piece in pieces if isinstance(piece, Thought))
    return thought, "".join(piece for piece in pieces if isinstance(piece, str)), reader.calls


@given(st.text("ab\n里<", max_size=20), st.text("ab\n里", min_size=1, max_size=3), st.integers(1, 5))
def test_a_reply_is_the_same_however_it_is_cut(text, stop_text, step):
    assert read(text, step, stop_text) == ("", text.split(stop_text)[0], "")


@pytest.mark.parametrize("step", [1, 3, 100])
@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("\n<think>a < b</think>\n\nYes <think>", {}, ("a < b", "Yes <think>", "")),
        ("Hm.</think> Yes", {"thinking": True}, ("Hm.", "Yes", "")),
        ("<think>Never closed </th", {}, ("Never closed </th", "", "")),
        ("[T]Hm[/T]Yes", {"thought_marks": ("[T]", "[/T]")}, ("Hm", "Yes", "")),
        ("<think><call></think>\n<call>1", {"call_mark": "<call>"}, ("<call>", "", "<call>1")),
        ("One <c moment.<call>1<call>2", {"call_mark": "<call>"}, ("", "One <c moment.", "<call>1<call>2")),
        ('{"name": 1}', {"call_mark": '{"name"'}, ("", "", '{"name": 1}')),
        ('Send {"name": 1}', {"call_mark": '{"name"'}, ("", 'Send {"name": 1}', "")),
        ("No tools: <call>", {}, ("", "No tools: <call>", "")),
    ],
)
def test_reasoning_words_and_calls_are_told_apart(text, options, expected, step):
    assert read(text, step, **options) == expected
