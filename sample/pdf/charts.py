"""Draws a bar, column or line chart over its caption. Labels and values are real text."""

from sample.content.model import Chart
from sample.pdf.marks import GREY, LEFT, RIGHT, SANS, SANS_BOLD, TINT, Line, Mark, Rectangle, Text
from sample.pdf.measuring import centred, width

SIZE, HEIGHT = 8.0, 108.0


def draw_chart(chart: Chart, top: float, accent: str) -> list[Mark]:
    values = [float(value.replace(",", "")) for _, value in chart.rows]
    shares = [value / max(values) for value in values]
    plot = _bars if chart.shape == "bars" else _upright
    return [
        Rectangle(LEFT, top, RIGHT - LEFT, HEIGHT, TINT),
        *plot(chart, shares, top, accent),
        Text(LEFT, top + HEIGHT + 11, chart.caption, SANS_BOLD, 8.5, accent),
    ]


def _bars(chart: Chart, shares: list[float], top: float, accent: str) -> list[Mark]:
    axis = LEFT + 20 + max(width(label, SANS, SIZE) for label, _ in chart.rows)
    step = (HEIGHT - 16) / len(shares)
    marks: list[Mark] = [Line(((axis, top + 8), (axis, top + HEIGHT - 8)), GREY)]
    for number, ((label, value), share) in enumerate(zip(chart.rows, shares, strict=True)):
        middle = top + 8 + (number + 0.5) * step
        length = share * (RIGHT - 40 - axis)
        marks += [
            Text(axis - 6 - width(label, SANS, SIZE), middle + 3, label, SANS, SIZE),
            Rectangle(axis, middle - 6, length, 12, accent),
            Text(axis + length + 5, middle + 3, value, SANS, SIZE),
        ]
    return marks


def _upright(chart: Chart, shares: list[float], top: float, accent: str) -> list[Mark]:
    axis = top + HEIGHT - 18
    step = (RIGHT - LEFT - 24) / len(shares)
    points = tuple((LEFT + 12 + (n + 0.5) * step, axis - share * (HEIGHT - 38)) for n, share in enumerate(shares))
    marks: list[Mark] = [Line(((LEFT + 12, axis), (RIGHT - 12, axis)), GREY)]
    if chart.shape == "line":
        marks.append(Line(points, accent, 1.2))
    for (label, value), (x, y) in zip(chart.rows, points, strict=True):
        if chart.shape == "line":
            marks.append(Rectangle(x - 2, y - 2, 4, 4, accent))
        else:
            marks.append(Rectangle(x - step / 4, y, step / 2, axis - y, accent))
        marks += [centred(x, y - 6, value, SIZE), centred(x, axis + 11, label, SIZE)]
    return marks
