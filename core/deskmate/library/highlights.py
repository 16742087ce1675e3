"""Where a quote stands on a painted page."""

from collections.abc import Sequence

from deskmate.records import Box


def highlights(boxes: Sequence[Box], start: int, end: int) -> list[Box]:
    """One box for each line of a section's text from `start` to `end`."""
    lines: list[Box] = []
    is_upright = _is_upright(boxes)
    for whole in boxes:
        if whole.start < end and whole.end > start:
            box = _clipped(whole, start, end) if is_upright else whole
            if lines and _adjoin(lines[-1], box):
                last = lines.pop()
                corners = min(last.left, box.left), min(last.top, box.top)
                box = Box(last.start, box.end, *corners, max(last.right, box.right), max(last.bottom, box.bottom))
            lines.append(box)
    return lines


def _is_upright(boxes: Sequence[Box]) -> bool:
    """Whether the text runs from left to right on the page as it is shown, judged by its first long runs."""
    runs = [box for box in boxes[:100] if box.end - box.start > 4]
    is_level = 2 * sum(box.right - box.left > box.bottom - box.top for box in runs) > len(runs)
    return is_level and runs[0].top <= runs[-1].bottom


def _clipped(box: Box, start: int, end: int) -> Box:
    """A scan has one box for a whole line. Letters are taken to be of one width, so a cut leaves one to spare."""
    start, end = max(box.start, start), min(box.end, end)
    letter = (box.right - box.left) / (box.end - box.start)
    left, right = box.left + letter * max(0, start - box.start - 1), box.right - letter * max(0, box.end - end - 1)
    return Box(start, end, left, box.top, right, box.bottom)


def _adjoin(one: Box, other: Box) -> bool:
    """Whether two words stand side by side on a line."""
    height = min(one.bottom - one.top, other.bottom - other.top)
    overlap = min(one.bottom, other.bottom) - max(one.top, other.top)
    return overlap > height / 2 and -height < other.left - one.right < 2 * height
