import pytest
from semantic_text_splitter import TextSplitter

from deskmate.library.indexer import PASSAGE_TOKENS, split
from deskmate.records import Section
from tests.core.samples import read

ENGLISH = " ".join(f"Boat {number} leaves the harbour at dawn." for number in range(40))
CHINESE = "".join(f"第{number}艘船清晨离开港口，傍晚回来{'。！？'[number % 3]}" for number in range(60))


class Cutter:
    """Cuts as the real embedder does, with three bytes to a token."""

    def fit(self, texts, tokens):
        splitter = TextSplitter.from_callback(lambda text: len(text.encode()) // 3, tokens)
        return [[(start, start + len(chunk)) for start, chunk in splitter.chunk_indices(text)] for text in texts]


def passages(sections):
    spans = split(Cutter(), sections)
    return [section.text[slice(*span)] for section, held in zip(sections, spans, strict=True) for span in held]


@pytest.mark.parametrize("text", [ENGLISH, CHINESE], ids=["English", "Chinese"])
def test_passages_are_whole_sentences_that_fit_and_lose_nothing(text):
    found = passages([Section(text)])
    assert all(passage[-1] in ".。！？" and len(passage.encode()) // 3 <= PASSAGE_TOKENS for passage in found)
    assert "".join("".join(found).split()) == "".join(text.split())


def test_plain_prose_is_left_to_the_embedder(tmp_path):
    text = f"Boats\n\n{ENGLISH}\n\nA short one.\n\n{CHINESE}"
    assert split(Cutter(), read(tmp_path, "a.txt", text)) == Cutter().fit([text], PASSAGE_TOKENS)


@pytest.mark.parametrize("heading", ["## The *boats*", "The boats\n---"])
def test_a_heading_starts_a_passage_and_does_not_stand_alone(tmp_path, heading):
    found = passages(read(tmp_path, "a.md", f"Welcome.\n\n{heading}\n\n{ENGLISH}"))
    assert found[0] == "Welcome."
    assert found[1].startswith(f"{heading}\n\nBoat 0 leaves")


def test_every_passage_of_a_table_has_whole_cells_under_their_header(tmp_path):
    header = ["Shop", *(f"Week {week}" for week in range(40))]
    table = "\n".join(map(",".join, [header, *([f"Shop {n}", *["1234"] * 40] for n in range(5))]))
    found = passages(read(tmp_path, "a.csv", table))
    assert len(found) > 5
    assert all(passage.startswith("Shop: Shop ") and passage.endswith(": 1234") for passage in found)
