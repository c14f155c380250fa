"""The order in which a person reads the lines of a PDF page."""

from collections.abc import Iterable
from typing import NamedTuple

from askwell.readers.pdf_lines import Line, Lines

_MOST_BOXES = 500  # More than this is a map or a chart, and sorting takes quadratic time.


class _Area(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    def is_over(self, other: "_Area") -> bool:
        return self.top < other.top and min(self.right, other.right) > max(self.left, other.left)

    def precedes(self, other: "_Area") -> bool:
        is_level = min(self.bottom, other.bottom) > max(self.top, other.top)
        return self.is_over(other) or (is_level and self.right <= other.left)


def boxes_in_reading_order(page: Iterable[Line]) -> list[Lines]:
    return _in_reading_order(_boxes(page))


def _boxes(page: Iterable[Line]) -> list[Lines]:
    """Lines that stand close under one another in one size: a stretch of a column, or a cell."""
    boxes: list[Lines] = []
    for line in page:
        box = next((box for box in reversed(boxes[-12:]) if _follows(box[-1], line)), None)
        if box is None:
            boxes.append([line])
        else:
            box.append(line)
    return boxes


def _in_reading_order(boxes: list[Lines]) -> list[Lines]:
    """The order of drawing, but with no box after one that is under it or to its right."""
    if len(boxes) > _MOST_BOXES:
        return boxes
    ordered: list[tuple[_Area, Lines]] = []
    for box in boxes:
        area = _Area(
            min(line.left for line in box),
            max(line.right for line in box),
            box[0].baseline - box[0].size,
            box[-1].baseline,
        )
        places = range(len(ordered))
        earliest = max((i + 1 for i in places if ordered[i][0].is_over(area)), default=0)
        later = (i for i in places[earliest:] if area.precedes(ordered[i][0]))
        ordered.insert(next(later, len(ordered)), (area, box))
    return [box for _, box in ordered]


def _follows(above: Line, line: Line) -> bool:
    overlaps = min(above.right, line.right) > max(above.left, line.left)
    drop = (line.baseline - above.baseline) / line.size
    return overlaps and above.is_sized_like(line) and 0.6 < drop < 2.6
