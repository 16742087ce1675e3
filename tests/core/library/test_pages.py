from io import BytesIO

import pytest
from PIL import Image

from deskmate.errors import DeskmateError
from deskmate.extraction.tables import Column, schema_of, trace
from deskmate.library.citations import narrowed
from deskmate.library.pages import LEAF_CHARACTERS
from deskmate.library.readers.painter import MAX_PIXELS, Painter
from deskmate.records import Citation
from tests.helpers import write_pdf


def test_leaves_hold_all_of_a_long_text_and_never_cut_the_quote(space, tmp_path):
    (path := tmp_path / "long.txt").write_text(" ".join(f"Word {number}." for number in range(3000)))
    list(space.library.add([path]))
    (section,) = space.pages.sections(str(path))
    citation = narrowed(section, (LEAF_CHARACTERS - 20, LEAF_CHARACTERS + 20))
    opened = space.pages.open(citation)
    leaves = [space.pages.leaf(opened, number) for number in range(len(opened.leaves))]
    assert len(leaves) == 3
    assert "".join(leaf.text for leaf in leaves).replace(" ", "") == section.quote.replace(" ", "")
    assert leaves[opened.at].text[slice(*leaves[opened.at].quoted)].strip() == citation.quote.strip()


def test_a_citation_opens_nothing_of_another_space(app, space, tmp_path):
    (path := tmp_path / "a.txt").write_text("Otters swim.")
    list(space.library.add([path]))
    app.spaces.create("work")
    opened = app.space("work").pages.open(next(space.pages.sections(str(path))))
    assert (opened.trouble, opened.leaves) == ("removed", ())


def test_a_picture_has_a_limit_and_a_bad_file_a_cause(tmp_path):
    picture = Painter().paint(str(write_pdf(tmp_path / "a.pdf", ["One.", "Two."])), 1, 100_000)
    assert picture.pages == 2
    assert len(picture.rgb) == 3 * picture.width * picture.height < 3.01 * MAX_PIXELS
    Image.new("RGB", (40, 20)).save(data := BytesIO(), "PNG")
    (cut := tmp_path / "cut.png").write_bytes(data.getvalue()[:40])
    with pytest.raises(DeskmateError, match="damaged"):
        Painter().paint(str(cut), 0, 100)


def test_files_beyond_the_first_are_left_to_the_background_and_go_together(space, tmp_path):
    (folder := tmp_path / "papers").mkdir()
    for name in ("a.txt", "b.txt", "c.txt", "d.mid"):
        (folder / name).write_text("Otters swim.")
    assert [added.status for added in space.library.add([folder], at_once=1)] == ["added", "skipped"]
    assert [one.state for one in space.library.all()] == ["ready", "queued", "queued"]
    assert space.library.remove(folder / "a.txt", folder / "c.txt") == 2
    space.library.scan()
    assert [one.source for one in space.library.all()] == [str(folder / "b.txt")]


@pytest.mark.parametrize(
    ("value", "quote"),
    [
        ("bloom & stem", "Bloom &\nStem"),
        ("2024-01-15", "15 January 2024"),
        (1188.0, "The total is £1,188.00."),
        ("tulips; roses", "tulips"),
        (1249.5, "Or 1.249,50 €."),
        (12000, "共1.2万元。"),
        (1188000, None),
        ("loom", None),
        (None, None),
    ],
)
def test_a_cell_is_traced_to_its_words(value, quote):
    text = "From Bloom &\nStem on 15 January 2024. The total is £1,188.00. We sent tulips and roses."
    text += " Or 1.249,50 €. 共1.2万元。"
    found = trace(value, [Citation("a", 1, "Nothing here."), Citation("a", 2, text)])
    assert (found and found.quote) == quote


@pytest.mark.parametrize(
    ("columns", "cause"),
    [([Column("Total", "number"), Column(" total", "text")], "Two columns"), ([Column("Kind", "choice", "a")], "two")],
)
def test_faulty_columns_are_named(columns, cause):
    with pytest.raises(DeskmateError, match=cause):
        schema_of(columns)


def test_a_choice_may_stay_empty():
    assert schema_of([Column("Kind", "choice", "a, b")])["properties"] == {"Kind": {"enum": ["a", "b", None]}}
