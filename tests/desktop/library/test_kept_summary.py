from tests.desktop.driving import click, words


def test_a_summary_is_kept_copied_asked_about_and_goes_with_its_file(qtbot, qapp, window, space, models, send, lease):
    models.talker.lanes["notes"] = "- The monthly rent is 950 euros, sadly."
    list(space.library.add([lease]))
    workspace = window.workspace
    workspace.go_to("library")
    page = workspace.library
    qtbot.waitUntil(lambda: bool(page.list.entries))
    page.list.selectAll()

    def written(button):
        click(button)
        qtbot.waitUntil(lambda: not page.task.is_running)
        return sum(request.lane == "notes" for request in models.talker.requests)

    assert written(page.bar.summarise) == 1
    click(page.task.back)
    assert written(page.bar.summarise) == 1 and "Kept from earlier" in words(page.task)
    assert written(page.task.start_button) == 2
    click(page.task.copy)
    assert qapp.clipboard().text().endswith("sadly.[^1]\n\n[^1]: lease.txt: “The monthly rent is 950 euros.”")

    click(page.task.ask)
    chat = workspace.chat
    qtbot.waitUntil(lambda: len(chat.session.tail.entries) == 2 and bool(chat.composer.attachments.sources))
    assert workspace.place == "chat" and chat.session.tail.entries[1].receipt.citations[0].source == str(lease)
    send(window, "Where do bicycles belong?")
    assert "sadly" in models.talker.last_prompt and "cellar" in models.talker.last_prompt

    space.library.remove(lease)
    qtbot.waitUntil(lambda: not page.task.body.toPlainText() and "The summary is gone" in words(page.task))
