import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate import DeskmateError
from deskmate.assistants.templates import Template


def fill(text, **values):
    return Template(text, "a.toml").fill(values)


def test_names_and_fields_are_filled():
    template = Template("{who} owes { bill.total } to {who}, {城市}", "a.toml")
    assert template.variables == ("who", "bill", "城市")
    assert template.fill({"who": "Noor", "bill": {"total": 12.5}, "城市": "杭州"}) == "Noor owes 12.5 to Noor, 杭州"


def test_lists_tables_and_nulls_read_as_text():
    assert fill("{a}|{b}|{c}|{c.x}", a=["x", "y"], b={"名": True}, c=None) == 'x\ny|{"名": true}||'


@pytest.mark.parametrize(
    "text", ['{"a": {"b": 1}}', "{}", "{0}", "{a!r}", "{a:>99}", "{a[0]}", "{a()}", "{{ 7*7 }}", "{% if a %}", "} {a"]
)
def test_other_braces_are_text(text):
    assert fill(text, a="filled") == text


def test_doubled_braces_write_a_placeholder():
    assert fill('{{a}} {"x": {a}}', a=1) == '{a} {"x": 1}'


@given(st.lists(st.sampled_from(["{", "}", "{b}", "{{b}}", "{c}", "\\1", "\\g<0>", "$b", "%s", "\n"])).map("".join))
def test_a_value_stays_text(value):
    assert fill("<{a}>{b}", a=value, b="B") == f"<{value}>B"


@pytest.mark.parametrize("path", ["a.__class__", "a.upper", "b.keys", "b.y"])
def test_a_field_is_never_an_attribute(path):
    with pytest.raises(DeskmateError, match=rf"a\.toml.*no field '{path[2:]}'"):
        fill(f"{{{path}}}", a="text", b={"x": 1})


def test_an_unknown_variable_is_named():
    with pytest.raises(DeskmateError, match=r"a\.toml: there is no variable 'nmae'\. Known: name"):
        fill("{nmae}", name="x")
