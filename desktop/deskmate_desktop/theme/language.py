"""The window's language, through Qt's translation files."""

from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QApplication

FOLDER = Path(__file__).parents[1] / "translations"


def resolve(choice: str, system: QLocale) -> str:
    """The first of the system's languages that Deskmate speaks, unless the user has chosen."""
    for locale in map(QLocale, system.uiLanguages() if choice == "system" else [choice]):
        if locale.language() == QLocale.Language.Chinese:
            return "zh_TW" if locale.script() == QLocale.Script.TraditionalHanScript else "zh_CN"
        if locale.language() == QLocale.Language.English:
            break
    return "en"


def script(choice: str) -> str | None:
    """Of Chinese, if that is the window's language."""
    return {"zh_CN": "simplified", "zh_TW": "traditional"}.get(resolve(choice, QLocale.system()))


def speak(qt: QApplication, choice: str) -> None:
    """Widgets that are made from now on use this language."""
    for old in qt.findChildren(QTranslator):
        qt.removeTranslator(old)
        old.setParent(None)
    system = QLocale.system()
    language = resolve(choice, system)
    own_region = language == "en" and system.language() == QLocale.Language.English
    QLocale.setDefault(system if own_region else QLocale("en_GB" if language == "en" else language))
    for name, folder in (
        ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
        ("deskmate", FOLDER),
    ):
        translator = QTranslator(qt)
        if translator.load(f"{name}_{language}", str(folder)):
            qt.installTranslator(translator)
