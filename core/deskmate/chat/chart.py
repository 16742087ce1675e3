"""Draws a measure, such as prompt tokens, against the turns of a conversation."""

import math
from collections.abc import Mapping, Sequence
from io import StringIO
from itertools import count, cycle

# Okabe and Ito's colours, which colour-blind readers can tell apart, and four more.
COLOURS = "#000000 #d55e00 #0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #7b3294 #8c510a #b8b000 #999999"
WIDTH, HEIGHT = 840, 520
LEGEND_OVERHANG = 80
MAX_TICKS = 8


def growth_chart(growth: Mapping[str, Sequence[int]]) -> str:
    return turn_chart(growth, "Prompt tokens under each memory preset", "Prompt tokens", bold="default")


def turn_chart(lines: Mapping[str, Sequence[float]], title: str, measure: str, bold: str) -> str:
    """An SVG. The legend runs from the line that ends highest to the one that ends lowest."""
    import leather

    for part in ("title", "legend", "axis_title", "tick"):
        setattr(leather.theme, f"{part}_font_family", "sans-serif")
    leather.theme.background_color, leather.theme.label_color = "#ffffff", "#555555"
    leather.theme.title_gap = leather.theme.legend_gap = 10
    chart = leather.Chart(title)
    turns, heights = ticks(max(map(len, lines.values()))), ticks(math.ceil(max(map(max, lines.values()))))
    chart.add_x_scale(0, turns[-1])
    chart.add_y_scale(0, heights[-1])
    chart.add_x_axis(turns, name="Turn")
    chart.add_y_axis(heights, name=measure)
    colours = dict(zip(lines, cycle(COLOURS.split())))
    for name in sorted(lines, key=lambda name: -lines[name][-1]):
        points = list(enumerate(lines[name], 1))
        if len(points) == 1:
            chart.add_dots(points, name=name, fill_color=colours[name])
        else:
            chart.add_line(points, name=name, stroke_color=colours[name], width=3 if name == bold else 1.5)
    svg = StringIO()
    chart.to_svg(svg, WIDTH, HEIGHT)
    # leather wraps its legend without allowing for the left margin, so the page and its background get more room.
    return svg.getvalue().replace(f' width="{WIDTH}"', f' width="{WIDTH + LEGEND_OVERHANG}"')


def ticks(highest: int) -> list[int]:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * MAX_TICKS >= highest)
    return list(range(0, highest + step, step))
