from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import Qt

from deskmate_desktop.memory import MemoryPage
from deskmate_desktop.memory.canvas import Canvas
from deskmate_desktop.memory.layout import MOST, SPACING, Link, lay_out
from tests.desktop.driving import click, learn

IDS = range(1, 31)
FAMILIES = [Link(1 if one < 60 else 2 + one % 58, one, "knows") for one in range(2, 501)]


@given(st.lists(st.builds(Link, st.sampled_from(IDS), st.sampled_from(IDS), st.just("knows")), max_size=60))
def test_every_entity_has_room_of_its_own(links):
    places = lay_out(IDS, links, 1, whole=True).places
    assert set(places) == set(IDS)
    assert min(abs(one - other) for one, other in combinations(places.values(), 2)) > SPACING


def test_a_neighbourhood_takes_a_second_step_only_while_it_is_small():
    chain = [Link(one, one + 1, "knows") for one in range(1, 9)]
    assert set(lay_out(range(1, 10), chain, 5, whole=False).places) == {3, 4, 5, 6, 7}
    assert set(lay_out(range(1, 501), FAMILIES, 1, whole=False).places) == set(range(1, 60))
    assert len(lay_out(range(1, 2 * MOST), FAMILIES, 1, whole=True).places) == MOST


def test_at_500_entities_no_label_covers_another_and_zooming_in_names_all_in_sight(qtbot):
    canvas = Canvas()
    qtbot.addWidget(canvas)
    canvas.resize(960, 480)
    names = {one: f"Person {one}" for one in range(1, 501)}
    canvas.show_drawing(lay_out(names, FAMILIES, 1, whole=True), names, set())
    for steps in (0, 2, 5):
        canvas.zoom(steps)
        canvas.grab()
        assert len(canvas.labels) > 15
        assert not any(one.intersects(other) for one, other in combinations(canvas.labels.values(), 2))
    assert set(canvas.labels) == {one for one in names if canvas.rect().toRectF().contains(canvas.point(one))}


def test_the_graph_is_explored_by_mouse_and_keyboard(qtbot, app, space, desk):
    learn(app, space, "My sister Maya lives in Lyon.", "Tom lives in Lyon.", "Tom works at Airbus.")
    page = MemoryPage(space, desk)
    qtbot.addWidget(page)
    page.resize(1032, 720)
    page.show()
    page.tabs.setCurrentIndex(2)
    graph, canvas, lyon = page.graph, page.graph.canvas, space.facts.entity("Lyon").id
    qtbot.waitUntil(lambda: graph.count.text() == "3 of 5 shown" and lyon in canvas.labels)
    qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=canvas.point(lyon).toPoint())
    assert graph.name.text() == "Lyon"
    qtbot.keyClick(canvas, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: graph.count.text() == "5 of 5 shown")
    qtbot.keyClick(canvas, Qt.Key.Key_Left)
    assert canvas.point(canvas.selected).x() < canvas.point(lyon).x()
    click(graph.card)
    qtbot.waitUntil(lambda: page.cards.isVisible() and page.cards.name.text() == graph.name.text())
