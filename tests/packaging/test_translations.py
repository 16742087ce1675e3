import re
import shutil
from xml.etree import ElementTree

import pytest
import translations

from deskmate_desktop.theme import core_texts
from deskmate_desktop.theme.core_texts import translated

FOLDER = translations.WINDOW / "translations"


def lines(file):
    return file.read_bytes().splitlines()  # Git may change line ends on Windows


def finished(file):
    """Each source and its translation."""
    messages = list(ElementTree.parse(FOLDER / file).iter("message"))
    assert messages
    for message in messages:
        source, translation = message.findtext("source"), message.find("translation")
        text = "".join(translation.itertext()).strip()
        assert text, source
        assert translation.get("type") != "unfinished", source
        yield source, text


def test_the_translation_files_match_the_code(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "fresh")
    translations.update(tmp_path / "fresh")
    stale = [file.name for file in (tmp_path / "fresh").iterdir() if lines(file) != lines(FOLDER / file.name)]
    assert not stale, "run .venv/bin/python packaging/translations.py"


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_every_text_is_translated_and_keeps_its_placeholders(language):
    for source, text in finished(f"deskmate_{language}.ts"):
        assert sorted(re.findall(r"\{\w*\}|%n", text)) == sorted(re.findall(r"\{\w*\}|%n", source)), source


@pytest.mark.parametrize("language", [*translations.LANGUAGES, "en"])
def test_every_text_of_the_core_is_worded_with_its_placeholders_and_no_command(language):
    for source, text in finished(f"core_{language}.ts"):
        held, kept = (dict(re.findall(r"\{(\d):?(\w*)\}", one)) for one in (source, text))
        assert not translations.COMMAND.search(text), source
        assert kept.keys() <= held.keys(), source
        assert set(kept.values()) <= {"", *core_texts.KINDS, *core_texts.SHAPES}, source
        if text != core_texts.NEVER_SHOWN and not translations.COMMAND.search(source):
            assert kept.keys() == held.keys(), source
            assert all(kept[number] == mark for number, mark in held.items() if mark), source
            assert re.search("[一-鿿]", text) or not re.search("[a-z]{2} [a-z{]", source), source


def test_both_scripts_show_the_same_texts():
    one, other = (
        {source for source, text in finished(f"core_{language}.ts") if text == core_texts.NEVER_SHOWN}
        for language in translations.LANGUAGES
    )
    assert one == other


def test_a_new_message_is_gathered_a_sentence_at_a_time(tmp_path, monkeypatch):
    (tmp_path / "ovens.py").write_text(
        '''
"""Bakes what the user asks for."""
def bake(name, error):
    advice = "Light it: deskmate oven on"
    report(Progress(f"Baking {name}"))
    log.debug("The oven is old.")
    db.run("SELECT heat FROM ovens")
    raise DeskmateError(f"{name} is burnt: {explain(error)}. Try again. {advice}")
'''
    )
    monkeypatch.setattr(translations, "FOLDERS", ())
    before = translations.entries()
    monkeypatch.setattr(translations, "FOLDERS", (tmp_path,))
    assert translations.entries() - before == {
        ("label", "Baking {0}"),
        ("message", "{0} is burnt: {1:message}."),
        ("message", "Try again."),
        ("message", "Light it: deskmate oven on"),
    }


@pytest.fixture
def speak(monkeypatch):
    return lambda choice: monkeypatch.setattr(core_texts, "_language", lambda: choice)


@pytest.fixture(scope="module")
def messages():
    return {re.sub("[\0\1]+", "7", text) for text in translations.messages()}


@pytest.mark.parametrize("choice", ["en", *translations.LANGUAGES])
def test_no_message_names_a_command_in_the_window(speak, messages, choice):
    speak(choice)
    advice = [text for text in messages if translations.COMMAND.search(text)]
    assert advice
    for text in advice:
        for whole in text, f"Memory could not be updated. {text}", f"Words of a library. {text}\n(HTTP 400: no)":
            assert not translations.COMMAND.search(translated(whole)), whole


def test_english_is_otherwise_left_as_it_is(speak, messages):
    speak("en")
    assert [text for text in messages if translated(text) != text and not translations.COMMAND.search(text)] == []


@pytest.mark.parametrize("choice", translations.LANGUAGES)
def test_each_sentence_gets_its_own_wording_and_keeps_the_users_words(speak, choice):
    speak(choice)
    for kind in core_texts.KINDS:
        for source, wording in core_texts._wordings(choice)[kind].items():
            if re.search(r"[a-z]{2}", re.sub(r"\{.*?\}", "", source)):
                marked = re.findall(r"\{(\d):", wording)
                values = ["7" if str(number) in marked else f"/It is empty/{{{number}}}" for number in range(9)]
                text, expected = (re.sub(r"(?<=\{\d):\w+", "", one).format(*values) for one in (source, wording))
                assert translated(text, kind).rstrip("。.") == expected.rstrip("。"), source
