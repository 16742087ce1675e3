"""Reads English and Chinese in a picture, on this computer."""

import os
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from deskmate.errors import DeskmateError
from deskmate.library.readers.pages import layout
from deskmate.library.readers.pages.cells import RunningHeader
from deskmate.library.readers.pages.shapes import Line, Rect, Word

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 1800  # pixels: about 150 to the inch on a page
SURE, LEGIBLE = 0.85, 0.6
_PAGE_POINTS = 800  # The layout's distances are in points.


def lines(picture: "Image", running: RunningHeader | None = None) -> list[Line]:
    paper = Rect(0, 0, *picture.size)
    found, turns = _recognise(picture), 0
    if found and _confidence(found) < SURE:
        upside_down = _recognise(picture.rotate(180))
        if _confidence(upside_down) > _confidence(found):
            found, turns = upside_down, 2
    # The engine reads a tall line by turning it anticlockwise.
    is_sideways = 2 * sum(rect.height > 1.5 * rect.width for _, rect, _ in found) > len(found)
    scale = _PAGE_POINTS / max(picture.size)
    words = []
    for text, rect, score in found:
        if score >= LEGIBLE and text.strip():
            shown = rect.turned(turns).within(paper.turned(turns))
            words.append(Word(text.strip(), Rect(*(side * scale for side in rect)).turned(-is_sideways), shown))
    return layout.lines(words, running=running, are_runs=True)


def _confidence(found: list[tuple[str, Rect, float]]) -> float:
    return fmean([score for _, _, score in found] or [0])


def _recognise(picture: "Image") -> list[tuple[str, Rect, float]]:
    if max(picture.size) > 100 * min(picture.size) or picture.getcolors(1):  # a sliver, or one flat colour
        return []
    result = _engine()(picture)
    if not getattr(result, "txts", None):
        return []
    rects = [Rect(*map(float, [*corners.min(axis=0), *corners.max(axis=0)])) for corners in result.boxes]
    return list(zip(result.txts, rects, result.scores, strict=True))


@cache
def _engine() -> Any:
    # ONNX Runtime reports to its makers unless this is set before it loads.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import rapidocr

    # With the paths given, a missing model is an error and not a download.
    folder = Path(rapidocr.__file__).parent / "models"
    models = {part: next(folder.glob(f"*_{part.lower()}_*.onnx"), None) for part in ("Det", "Rec")}
    if not all(models.values()):
        raise DeskmateError("The models that read scans are missing. Install Deskmate again.")
    settings = {"Global.log_level": "critical", "Global.use_cls": False, "Global.text_score": 0.0}
    return rapidocr.RapidOCR(params=settings | {f"{part}.model_path": str(path) for part, path in models.items()})
