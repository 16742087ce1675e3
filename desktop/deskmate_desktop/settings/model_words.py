"""How models are described, here and on the first run."""

from PySide6.QtCore import QCoreApplication, QLocale

from deskmate.services import Model
from deskmate_models import Role


def role_title(role: Role) -> str:
    return {
        "chat": QCoreApplication.translate("Models", "Chat model"),
        "embedding": QCoreApplication.translate("Models", "Search model"),
        "reranker": QCoreApplication.translate("Models", "Ranking model"),
        "speech": QCoreApplication.translate("Models", "Speech model"),
    }[role]


def role_purpose(role: Role) -> str:
    return {
        "chat": QCoreApplication.translate("Models", "Writes the replies."),
        "embedding": QCoreApplication.translate("Models", "Finds messages and passages by their meaning."),
        "reranker": QCoreApplication.translate("Models", "Picks the passages that answer a question."),
        "speech": QCoreApplication.translate("Models", "Hears recordings and dictation. Fetched when first needed."),
    }[role]


def size(count: int) -> str:
    return QLocale().formattedDataSize(count, 1 if count >= 10**9 else 0, QLocale.DataSizeFormat.DataSizeSIFormat)


def particulars(model: Model) -> str:
    languages = {
        ("en",): QCoreApplication.translate("Models", "English only"),
        ("en", "zh"): QCoreApplication.translate("Models", "English and Chinese"),
    }.get(model.languages, ", ".join(model.languages))
    amount = size(model.size) if model.size else ""
    if model.arrived and not model.installed:
        words = QCoreApplication.translate("Models", "{done} of {total} downloaded")
        amount = words.format(done=size(model.arrived), total=size(max(model.size, model.arrived)))
    if model.converted_size:
        words = QCoreApplication.translate("Models", "{download}, and {size} once converted")
        amount = words.format(download=amount, size=size(model.converted_size))
    return " · ".join(filter(None, [amount, languages, model.licence]))


def standing_in(default: str) -> str:
    words = QCoreApplication.translate("Models", "Stands in until {name} can be downloaded.")
    return words.format(name=default) if default else ""


def gguf_files() -> list[str]:
    return [QCoreApplication.translate("Models", "Model files (*.gguf)")]
