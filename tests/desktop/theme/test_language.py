import pytest

from deskmate.memory.facts.facts import Edge
from deskmate.records import USER, Entity, Label
from deskmate_desktop.memory import words
from deskmate_desktop.theme import language
from deskmate_desktop.widgets.status import Banner


@pytest.fixture
def chinese(qapp):
    language.speak(qapp, "zh_CN")
    yield
    language.speak(qapp, "en")


def test_a_subclass_finds_the_texts_of_its_base(chinese, qtbot):
    class Special(Banner):
        pass

    banner = Special("notice")
    qtbot.addWidget(banner)
    assert banner.dismiss.accessibleName() == "关闭"


@pytest.mark.parametrize(("name", "shown"), [(USER, "你"), (f"{USER}的妹妹", "你的妹妹"), ("小王的猫", "小王的猫")])
def test_the_user_is_addressed(chinese, name, shown):
    assert words._addressed(name) == shown


@pytest.mark.parametrize(("said", "shown"), [("妹妹", "妹妹"), ("little sister", "has sister")])
def test_a_role_that_was_said_in_chinese_is_drawn_in_chinese(said, shown):
    sister = Entity(2, 1, said, (Label(1, 2, said, "sister", 1),), is_user=False, settled=False)
    assert words.relation_of(Edge(1, 2, "has sister", None), sister) == shown
