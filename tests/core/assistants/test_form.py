import tomllib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskmate.assistants.folder import SHIPPED
from deskmate.assistants.form import AssistantForm

BY_HAND = """\
# My cook.
Description = "Recipes"  # for the router
instructions = 'Every dish must be {diet}.'
places = ["Cookbooks"]
temperature = 0.2

[variables]
diet = "vegetarian"

[[examples]]
user = "Eggs?"  # a favourite
assistant = "A frittata."

[choose]
by = "mmr"
"""
FILES = [BY_HAND, 'description = "x"\nexamples = [{user = "a", assistant = "b"}]\ninstructions.english = "e"\n']
FILES += [path.read_text(encoding="utf-8") for path in sorted(SHIPPED.glob("*.toml"))]
words = (
    st.text("ab 茶\"'\\\n\t\r#=[]\x01", min_size=1, max_size=12).map(lambda text: text.strip(" \n\t\r")).filter(bool)
)


@pytest.mark.parametrize("text", FILES)
def test_an_untouched_form_changes_nothing(text):
    assert AssistantForm.read(text).write(text) == text


def test_a_change_leaves_the_rest_of_the_file():
    form = replace(AssistantForm.read(BY_HAND), description="Dinners", tools=("calculate",))
    written = replace(form, examples=(*form.examples, ("Salty?", "Add water."))).write(BY_HAND)
    assert set(BY_HAND.replace('"Recipes"', '"Dinners"').splitlines()) <= set(written.splitlines())
    assert tomllib.loads(written)["tools"] == ["calculate"]


@given(st.sampled_from(["", *FILES]), words, words, st.just("") | words, st.lists(st.tuples(words, words), max_size=3))
def test_whatever_is_typed_is_read_back(text, title, instructions, chinese, examples):
    typed = {"title": title, "description": title, "instructions": instructions, "examples": tuple(examples)}
    form = replace(
        AssistantForm.read(text), **typed, chinese=chinese and f"中{chinese}", requests=(title,), routed=False
    )
    assert AssistantForm.read(form.write(text)) == form


def test_braces_that_name_no_variable_are_text(app):
    form = AssistantForm("Mail: merge", instructions="Open with Dear {name}. Reply in {language}.")
    saved = app.assistants.create(form.name, text=form.write(""))
    assert (saved.name, saved.description) == ("mail merge", "Mail: merge")
    assert app.assistants.instructions(saved, "Hi") == "Open with Dear {name}. Reply in English."
    assert AssistantForm.read(app.assistants.read_text(saved.name)).instructions == form.instructions
