import pytest

from deskmate.chat import loop
from deskmate.chat.reply import STAYS_LOCAL
from deskmate.memory.facts.facts import Edge
from deskmate.records import USER, Entity, Label
from deskmate_desktop.memory import words
from deskmate_desktop.theme import language
from deskmate_desktop.theme.core_texts import translated
from deskmate_desktop.widgets.status import Banner, ProgressLine
from deskmate_models import Progress


@pytest.fixture
def chinese(qapp):
    language.speak(qapp, "zh_CN")
    yield
    language.speak(qapp, "en")


def test_the_cores_notices_and_what_it_ships_are_translated(chinese, app, space):
    texts = [STAYS_LOCAL, loop.REPEATED, loop.OUT_OF_STEPS, loop.OUT_OF_TIME]
    texts += [text for one in app.assistants.listing() for text in (one.title, one.description)]
    texts += [workflow.description for workflow in space.workflows.all().values()]
    assert [text for text in texts if translated(text, forms=True) == text] == []


def test_names_are_kept_and_a_users_own_title_is_left_alone(chinese, qtbot):
    line = ProgressLine()
    qtbot.addWidget(line)
    line.report(Progress("Downloading owner/{model}", 1, 2))
    assert line.what.text() == "正在下载 owner/{model}"
    assert translated("Checking invoices") == "Checking invoices"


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
