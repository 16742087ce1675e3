"""What the sidebar lists: projects, chats and the archive, and how a line of it is painted."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date

from PySide6.QtCore import QCoreApplication, QDate, QLocale, QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from deskmate.records import Conversation, Project
from deskmate.services import Hit
from deskmate.space import Space
from deskmate_desktop.theme import theme
from deskmate_desktop.theme.icons import icon
from deskmate_desktop.widgets.rows import Index, Row, write_line

ICON = 14
INDENT = ICON + 6
ARCHIVE = 0  # in place of a project's id


@dataclass(frozen=True)
class Listed:
    conversation: Conversation
    label: str
    pinned: bool
    local_only: bool
    hit: Hit | None = None


@dataclass(frozen=True)
class Folder:
    """A project or, without one, the archive."""

    project: Project | None
    local_only: bool = False

    @property
    def id(self) -> int:
        return self.project.id if self.project else ARCHIVE


@dataclass(frozen=True)
class Line:
    thing: Listed | Folder
    row: Row
    symbol: str = ""
    inside: bool = False


def read_chats(space: Space, text: str, project_id: int | None = None) -> list[Listed]:
    """The pinned ones first."""
    history = space.conversations
    pinned, marked = history.pinned(), {mark.ref for mark in space.privacy.marks()}
    found = history.hits(text) if text else dict.fromkeys(history.all())
    listed = [
        Listed(one, history.label(one), one.id in pinned, one.ref in marked, hit)
        for one, hit in found.items()
        if project_id in (None, one.project_id)
    ]
    return sorted(listed, key=lambda one: not one.pinned)


def read_folders(space: Space) -> list[Folder]:
    return [Folder(project, space.privacy.is_marked(project)) for project in space.projects.all()]


def folder_of(conversation: Conversation) -> int | None:
    return ARCHIVE if conversation.archived else conversation.project_id


def when(conversation: Conversation) -> str:
    time, today = conversation.updated, date.today()
    if time.date() == today:
        return f"{time:%H:%M}"
    if time.year == today.year:
        pattern = QCoreApplication.translate("Lines", "d MMM")
    else:
        pattern = QCoreApplication.translate("Lines", "MMM yyyy")
    return QLocale().toString(QDate(time.year, time.month, time.day), pattern)


class Lines(QObject):
    def found(self, chats: Sequence[Listed]) -> list[Line]:
        return [self._chat(one, symbol="archive" * one.conversation.archived) for one in chats]

    def arranged(self, chats: Sequence[Listed], folders: Sequence[Folder], opened: Container[int]) -> list[Line]:
        """Projects, the chats in none, and the archive if it holds any."""
        within: dict[int | None, list[Listed]] = {}
        for one in chats:
            within.setdefault(folder_of(one.conversation), []).append(one)

        def unfolded(folder: Folder) -> list[Line]:
            own, is_open = within.get(folder.id, []), folder.id in opened
            title = (folder.project.name or self.tr("Project")) if folder.project else self.tr("Archive")
            row = Row(("folder", folder.id), title, str(len(own) or ""), self._marks(False, folder.local_only))
            symbol = ("folder-open" if is_open else "folder") if folder.project else "archive"
            return [Line(folder, row, symbol), *(self._chat(one, inside=True) for one in own if is_open)]

        return [
            *(line for folder in folders for line in unfolded(folder)),
            *map(self._chat, within.get(None, [])),
            *(unfolded(Folder(None)) if ARCHIVE in within else ()),
        ]

    def _chat(self, one: Listed, symbol: str = "", inside: bool = False) -> Line:
        title, marks = one.label or self.tr("New chat"), self._marks(one.pinned, one.local_only)
        detail = "\n".join(
            [when(one.conversation), *([one.hit.before + one.hit.match + one.hit.after] if one.hit else [])]
        )
        return Line(one, Row(one.conversation.id, title, detail, marks), symbol, inside)

    def _marks(self, pinned: bool, local_only: bool) -> str:
        return " ".join([self.tr("Pinned")] * pinned + [self.tr("Local-only")] * local_only)


class LinePainter(QStyledItemDelegate):
    """A title with its marks and its date or, when pointed at, its menu. A search adds the words that it found."""

    lines: Sequence[Line] = ()
    searching = False

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() * (1 + self.searching) + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, colours, state = self.lines[index.row()], theme.current(), QStyle.StateFlag
        thing, left = line.thing, Qt.AlignmentFlag.AlignLeft
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        fill = colours.hover if option.state & (state.State_MouseOver | state.State_HasFocus) else "transparent"
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.tint if option.state & state.State_Selected else fill))
        painter.drawRoundedRect(option.rect.adjusted(0, 1, 0, -1), 8, 8)
        box = option.rect.adjusted(10 + INDENT * line.inside, 7, -8, 0)
        box.setHeight(option.fontMetrics.height())
        painter.setFont(theme.scaled(option.font, 0.85))
        if isinstance(thing, Listed) and thing.hit:
            words = box.translated(0, box.height())
            _, before, match, after = thing.hit
            for text, colour in (before, colours.muted), (match, colours.link), (after, colours.muted):
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, max(words.width(), 0))
                painter.setPen(QColor(colour))
                painter.drawText(words, left | Qt.AlignmentFlag.AlignVCenter, shown)
                words.setLeft(words.left() + painter.fontMetrics().horizontalAdvance(text))
        if line.symbol:
            icon(line.symbol).paint(painter, QRect(box.left(), box.center().y() - ICON // 2 + 1, ICON, ICON))
            box.setLeft(box.left() + INDENT)
        pointed = bool(option.state & state.State_MouseOver) and thing != Folder(None)
        if not pointed and (aside := line.row.detail.partition("\n")[0]):
            write_line(painter, box, aside, colours.muted, Qt.AlignmentFlag.AlignRight)
            box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(aside) - 6)
        pinned = isinstance(thing, Listed) and thing.pinned
        for symbol in ["ellipsis"] * pointed + ["pin"] * pinned + ["lock"] * thing.local_only:
            icon(symbol).paint(painter, QRect(box.right() - ICON, box.center().y() - ICON // 2 + 1, ICON, ICON))
            box.setRight(box.right() - INDENT)
        painter.setFont(option.font)
        write_line(painter, box, line.row.title, colours.text, left)
        painter.restore()
