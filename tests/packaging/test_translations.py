import re
import shutil
from xml.etree import ElementTree

import pytest
import translations

FOLDER = translations.WINDOW / "translations"


def lines(file):
    return file.read_bytes().splitlines()  # Git may change line ends on Windows


def test_the_translation_files_match_the_code(tmp_path):
    shutil.copytree(FOLDER, tmp_path / "fresh")
    translations.update(tmp_path / "fresh")
    stale = [file.name for file in (tmp_path / "fresh").iterdir() if lines(file) != lines(FOLDER / file.name)]
    assert not stale, "run .venv/bin/python packaging/translations.py"


@pytest.mark.parametrize("language", translations.LANGUAGES)
def test_every_text_is_translated_and_keeps_its_placeholders(language):
    messages = list(ElementTree.parse(FOLDER / f"deskmate_{language}.ts").iter("message"))
    assert messages
    for message in messages:
        source, translation = message.findtext("source"), message.find("translation")
        text = "".join(translation.itertext()).strip()
        assert text, source
        assert translation.get("type") != "unfinished", source
        assert sorted(re.findall(r"\{\w*\}|%n", text)) == sorted(re.findall(r"\{\w*\}|%n", source)), source
