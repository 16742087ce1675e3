"""Light and dark. Widgets name their `kind`, and the files in `styles` say how each kind looks."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

MIN_POINTS = 10.5
STYLES = Path(__file__).with_name("styles")


@dataclass(frozen=True)
class Colours:
    page: str
    side: str
    card: str
    hover: str
    line: str
    text: str
    muted: str
    accent: str  # a fill under white text
    link: str  # the accent as text
    tint: str  # the accent as a quiet background
    error: str
    error_tint: str


LIGHT = Colours(
    page="#fdfdfc",
    side="#f4f4f1",
    card="#f5f5f2",
    hover="#e8e8e4",
    line="#dfdfda",
    text="#202523",
    muted="#666d69",
    accent="#25786a",
    link="#1d6c5f",
    tint="#e2efeb",
    error="#a8352a",
    error_tint="#fbecea",
)
DARK = Colours(
    page="#1c1f1e",
    side="#161817",
    card="#242827",
    hover="#2b302e",
    line="#353a38",
    text="#e6e9e7",
    muted="#9aa29e",
    accent="#2b8373",
    link="#72cbb9",
    tint="#233833",
    error="#f2a097",
    error_tint="#3a2523",
)


SCHEMES = {"light": LIGHT, "dark": DARK}


def follow_system(qt: QApplication) -> None:
    wear(qt, "system", 100)


def wear(qt: QApplication, name: str, text_percent: int) -> None:
    """Any name but "light" and "dark" follows the system, also when that changes."""
    if qt.property("points") is None:
        qt.setStyle("Fusion")
        qt.setProperty("points", max(MIN_POINTS, qt.font().pointSizeF()))
        qt.styleHints().colorSchemeChanged.connect(lambda: wear(qt, qt.property("theme"), qt.property("percent")))
    qt.setProperty("theme", name)
    qt.setProperty("percent", text_percent)
    qt.setFont(scaled(qt.font(), qt.property("points") * text_percent / 100 / qt.font().pointSizeF()))
    apply(qt, SCHEMES.get(name, DARK if qt.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT))


def apply(qt: QApplication, colours: Colours) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.card), QColor(colours.page))
    for colour, roles in (
        (colours.page, [role.Window, role.Base, role.ToolTipBase]),
        (colours.text, [role.WindowText, role.Text, role.ButtonText, role.ToolTipText]),
        (colours.muted, [role.PlaceholderText]),
        (colours.accent, [role.Highlight, role.Accent]),
        (colours.link, [role.Link, role.LinkVisited]),
        ("white", [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    qt.setPalette(palette)
    points = qt.font().pointSizeF()
    sizes = {"small": f"{points * 0.9:.1f}pt", "large": f"{points * 1.15:.1f}pt", "huge": f"{points * 1.6:.1f}pt"}
    sheet = "".join(file.read_text(encoding="utf-8") for file in _sheets())
    sheet = Template(sheet).substitute(asdict(colours), **sizes, pictures=STYLES.as_posix())
    if sheet != qt.styleSheet():
        qt.setStyleSheet(sheet)


def _sheets() -> list[Path]:
    return sorted(STYLES.glob("*.qss"), key=lambda file: (file.stem != "base", file.stem))


def current() -> Colours:
    """For what is painted by hand."""
    return DARK if QApplication.palette().window().color().lightnessF() < 0.5 else LIGHT


def scaled(font: QFont, factor: float) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * factor)
    return font
