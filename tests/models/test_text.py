"""Templates and streamed text, which need no model."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate_models import ModelError, Turn
from deskmate_models.runtime.reply import ReplyText
from deskmate_models.runtime.template import ChatTemplate


@given(st.text("ab\n里😀", max_size=20), st.text("ab\n里", min_size=1, max_size=3), st.integers(1, 5))
def test_a_reply_is_the_same_however_its_bytes_are_cut(text, stop_text, step):
    reply, data, shown = ReplyText([stop_text]), text.encode(), ""
    for start in range(0, len(data), step):
        if not reply.stopped:
            shown += reply.add(data[start : start + step])
    assert shown + reply.rest() == text.split(stop_text)[0]


def test_a_template_gets_its_options_and_the_usual_helpers():
    source = "{% generation %}{{ messages[0].content | tojson }}{% endgeneration %} {{ enable_thinking }}"
    template = ChatTemplate(source, {"enable_thinking": False})
    assert template.fill([Turn("user", "<里>")], open_reply=True) == '"<里>" False'


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("{{ ''.__class__.__mro__ }}", "unsafe"),
        ("{{ raise_exception('Roles must alternate') }}", "Roles must alternate"),
        ("{% if %}", "damaged"),
    ],
)
def test_a_bad_template_gives_a_plain_error(source, message):
    with pytest.raises(ModelError, match=message):
        ChatTemplate(source, {}).fill([], open_reply=True)
