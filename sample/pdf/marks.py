"""What can be put on a page. Lengths are points, measured from the top left."""

from dataclasses import dataclass

PAGE_WIDTH, PAGE_HEIGHT = 420.0, 595.0  # A5
LEFT, RIGHT = 48.0, 372.0
INK, GREY, RULE, TINT, WHITE = "#1c1c1c", "#666666", "#c4c4c4", "#f1f2f4", "#ffffff"
SANS, SANS_BOLD = "Helvetica", "Helvetica-Bold"


@dataclass(frozen=True)
class Text:
    x: float
    baseline: float
    text: str
    font: str
    size: float
    colour: str = INK


@dataclass(frozen=True)
class Rectangle:
    x: float
    y: float
    width: float
    height: float
    colour: str


@dataclass(frozen=True)
class Line:
    points: tuple[tuple[float, float], ...]
    colour: str
    width: float = 0.5


Mark = Text | Rectangle | Line
