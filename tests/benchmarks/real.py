"""A throwaway data folder with the models that the figures are measured with."""

import math
import tempfile
from contextlib import contextmanager
from pathlib import Path
from pydoc_data.topics import topics

from deskmate.app import App
from deskmate_models import catalogue

MODELS = {role: catalogue.default(role) for role in ("embedding", "reranker")} | {"chat": "SmolLM3-3B"}


@contextmanager
def real_app():
    """Yields the app, and a folder beside its own for files to add."""
    with tempfile.TemporaryDirectory() as folder, App(Path(folder, "data")) as app:
        for role, name in MODELS.items():
            app.use_model(role, name)
        yield app, Path(folder)


def write_reference(folder, characters=math.inf):
    """Python's reference, a file for each topic. Deskmate embeds a repeated paragraph only once, so repeats go."""
    folder.mkdir()
    seen = set()
    for name, text in topics.items():
        paragraphs = [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]
        if characters > 0 and (new := [paragraph for paragraph in dict.fromkeys(paragraphs) if paragraph not in seen]):
            characters -= (folder / f"{name}.txt").write_text("\n\n".join(new), encoding="utf-8")
            seen.update(new)
    return folder
