import pytest

from deskmate_desktop.shell.runner import Runner
from deskmate_desktop.theme import core_texts, language
from deskmate_desktop.theme.core_texts import translated, translated_title
from deskmate_desktop.widgets.status import ProgressLine
from deskmate_models import Progress

OFFLINE = "Deskmate is set to offline, so it cannot fetch this page. To allow it: deskmate offline off"


@pytest.fixture
def speak(qapp):
    yield lambda choice: language.speak(qapp, choice)
    language.speak(qapp, "en")


@pytest.fixture
def chinese(speak):
    speak("zh_CN")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (OFFLINE, "Deskmate 处于离线模式，无法获取此网页。如需允许，请在“设置”的“隐私”中关闭“保持离线”。"),
        ("No backup could be made. /mnt/a: Permission denied.", "无法创建备份。/mnt/a: 没有权限。"),
        ("The chat model m ran out of memory.", "对话模型“m”内存不足。"),
        ("Left out: a.pdf, page 3: It is damaged. And 2 more.", "已略过：a.pdf, 第 3 页: 已损坏。另有 2 处。"),
        ("/a/Dr. Who/x is a folder. Name a file to write.", "/a/Dr. Who/x 是一个文件夹。请指定要写入的文件。"),
        ("There is no folder /a/Dr. Who.", "找不到文件夹 /a/Dr. Who。"),
        (
            "There is no space called 'A. There is no such file or folder. B'. Known: It is empty.",
            "没有名为“A. There is no such file or folder. B”的空间。现有：It is empty。",
        ),
        ("Checking account.pdf: It is empty.", "Checking account.pdf: 文件是空的。"),
        ("sheet music.pdf: It is empty.", "sheet music.pdf: 文件是空的。"),
        ("a.org refused the request. (HTTP 400: Bad. Sorry)", "a.org 拒绝了此请求。(HTTP 400: Bad. Sorry)"),
        ("Words of a library: no more. \n", "Words of a library: no more. \n"),
        ("", ""),
    ],
)
def test_a_message_is_translated_around_what_the_core_did_not_write(chinese, text, shown):
    assert translated(text) == shown


@pytest.mark.parametrize(("choice", "advice"), [("en", "choose the local model"), ("zh_TW", "選擇本機模型")])
def test_a_real_error_reaches_the_window_without_its_command(qtbot, speak, app, space, choice, advice):
    speak(choice)
    conversation = space.conversations.open("Trip")
    space._store.conversations.choose(conversation.id, "remote", "gone")
    runner = Runner()
    with qtbot.waitSignal(runner.failed) as failed:
        runner.run(lambda: space.chats.destination(conversation))
    runner.close()
    assert advice in failed.args[0]
    assert "gone" in failed.args[0]
    assert "deskmate " not in failed.args[0]


@pytest.mark.parametrize("piece", ["a. ", "a: ", "x failed: y is damaged: z could not a: b. ", "It is empty.\n"])
def test_the_work_on_a_long_text_is_bounded_and_none_of_it_is_lost(chinese, piece):
    core_texts._phrase.cache_clear()
    shown = translated(f"There is no space called '{piece * 100_000}'. {OFFLINE}")
    assert core_texts._phrase.cache_info().misses < 1000
    assert piece * 100_000 in shown
    assert shown.endswith(translated(OFFLINE))


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("slide 3", "第 3 张幻灯片"),
        ("sheet Costs", "工作表 Costs"),
        ("slide deck.pptx, slide 3", "slide deck.pptx, 第 3 张幻灯片"),
    ],
)
def test_a_file_does_not_pass_for_a_place(chinese, place, shown):
    assert translated(place, "place") == shown


def test_a_progress_label_keeps_its_name(chinese, qtbot):
    line = ProgressLine()
    qtbot.addWidget(line)
    line.report(Progress("Downloading owner/{model}", 1, 2))
    assert line.what.text() == "正在下载 owner/{model}"


def test_what_is_shipped_is_translated_and_a_users_own_title_is_not(chinese, app, space):
    texts = [text for one in app.assistants.listing() for text in (one.title, one.description)]
    texts += [workflow.description for workflow in space.workflows.all().values()]
    assert [text for text in texts if translated_title(text) == text] == []
    assert [translated_title(text) for text in ("Checking bills", "It is empty.")] == ["Checking bills", "It is empty."]
