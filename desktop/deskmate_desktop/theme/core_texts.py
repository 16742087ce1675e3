"""The core speaks English. These are its texts that show in ordinary use, so that the window can translate them."""

import re

from PySide6.QtCore import QT_TRANSLATE_NOOP, QCoreApplication

TEXTS = (
    # Notices
    QT_TRANSLATE_NOOP("Core", "This is marked local-only, so the local model answers."),
    QT_TRANSLATE_NOOP("Core", "The model repeated a call, so it answers with what it has."),
    QT_TRANSLATE_NOOP("Core", "The time for tools has run out, so the model answers with what it has."),
    QT_TRANSLATE_NOOP("Core", "The reply reached its length limit before it was finished."),
    # Assistants
    QT_TRANSLATE_NOOP("Core", "General"),
    QT_TRANSLATE_NOOP("Core", "Everyday conversation, advice and general knowledge."),
    QT_TRANSLATE_NOOP("Core", "Agent"),
    QT_TRANSLATE_NOOP(
        "Core", "Works in steps with tools: searches, recalls, calculates, counts days and reads web pages."
    ),
    QT_TRANSLATE_NOOP("Core", "Editor"),
    QT_TRANSLATE_NOOP("Core", "Corrects and improves writing: grammar, spelling, clarity and tone."),
    QT_TRANSLATE_NOOP("Core", "Researcher"),
    QT_TRANSLATE_NOOP("Core", "Finds answers in your documents and files, and names the source."),
    QT_TRANSLATE_NOOP("Core", "Translator"),
    QT_TRANSLATE_NOOP("Core", "Translates words and text from one language into another."),
    # Tools
    QT_TRANSLATE_NOOP("Core", "search"),
    QT_TRANSLATE_NOOP("Core", "recall"),
    QT_TRANSLATE_NOOP("Core", "facts"),
    QT_TRANSLATE_NOOP("Core", "remember"),
    QT_TRANSLATE_NOOP("Core", "calculate"),
    QT_TRANSLATE_NOOP("Core", "dates"),
    QT_TRANSLATE_NOOP("Core", "fetch"),
    # Workflows, with their steps and variables
    QT_TRANSLATE_NOOP("Core", "Action items"),
    QT_TRANSLATE_NOOP("Core", "Meeting notes to a table of action items: who, by when, and the words of the notes."),
    QT_TRANSLATE_NOOP("Core", "kind"),
    QT_TRANSLATE_NOOP("Core", "action"),
    QT_TRANSLATE_NOOP("Core", "Invoices"),
    QT_TRANSLATE_NOOP("Core", "A folder of invoices to a table: supplier, number, dates and total."),
    QT_TRANSLATE_NOOP("Core", "invoice"),
    QT_TRANSLATE_NOOP("Core", "Translate"),
    QT_TRANSLATE_NOOP(
        "Core", "Translate documents passage by passage, then review each translation against its original."
    ),
    QT_TRANSLATE_NOOP("Core", "Language"),
    QT_TRANSLATE_NOOP("Core", "draft"),
    QT_TRANSLATE_NOOP("Core", "review"),
)
FORMS = (
    QT_TRANSLATE_NOOP("Core", "Downloading {name} ({size} MB) to stand in for it."),
    QT_TRANSLATE_NOOP("Core", "{name} stands in until {default} can be downloaded."),
    QT_TRANSLATE_NOOP("Core", "{name} has arrived, and replaces its stand-in."),
    QT_TRANSLATE_NOOP("Core", "{name} is too small to answer well. For a better one, see: {command}"),
    QT_TRANSLATE_NOOP(
        "Core", "{name} is too small to answer well, so Deskmate moves on to a better model. To keep it: {command}"
    ),
    QT_TRANSLATE_NOOP("Core", "Deskmate is set to offline, and {name} is not installed."),
    QT_TRANSLATE_NOOP("Core", "Everything is indexed again in idle time. To do it now: {command}"),
    QT_TRANSLATE_NOOP("Core", "Downloading {name}"),
    QT_TRANSLATE_NOOP("Core", "Checking {name}"),
    QT_TRANSLATE_NOOP("Core", "Converting {name}"),
    QT_TRANSLATE_NOOP("Core", "Waiting for another download of {name}"),
    QT_TRANSLATE_NOOP("Core", "The limit of {count} steps is reached, so the model answers with what it has."),
    QT_TRANSLATE_NOOP("Core", "slide {number}"),
    QT_TRANSLATE_NOOP("Core", "sheet {name}"),
)


def translated(text: str, *, forms: bool = False) -> str:
    """Any other text comes back as it is. `forms` is for what only the core writes: a user's title may fit a form."""
    if text in TEXTS:
        return QCoreApplication.translate("Core", text)
    for form in map(str, FORMS if forms else ()):
        if found := re.fullmatch(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(form)), text):
            return QCoreApplication.translate("Core", form).format(**found.groupdict())
    return text
