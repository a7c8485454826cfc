"""What stands on a well's pillars: the column in play, a high pile's alarm, and rows to come."""

from functools import cache

import numpy as np

from game.assets import colours
from game.assets.layout import CELL_HEIGHT, CELL_WIDTH, SCREEN, PlayerLayout, Rect
from game.drawing.jewel_set import JewelSet
from game.drawing.theme import Theme
from game.drawing.view import Item, place
from game.rules import EMPTY, ROWS, Well
from modey import Picture

_PILLAR_WIDTH = 12  # of the narrower kind, beside two wells
_LABEL_HEIGHT = 10
_RAIL_WIDTH = 2
_BLINK_FRAMES = 12
_ARROW = ("...##...", "..####..", ".######.", "########", *["..####.."] * 4)


class Markers:
    def __init__(self, theme: Theme, well: Well, layout: PlayerLayout, alone: bool) -> None:
        """`alone` says that there is no second well, so that the pillars are wide."""
        self._well = well
        area, on_left = layout.well, layout.well.x < SCREEN.width // 2
        # The column in play hangs between the well and the next one, level with that.
        width = CELL_WIDTH + (6 if alone else 2)
        x = area.x - width - 2 if alone else area.right if on_left else area.x - width
        self._tag = place(_tag(theme, width, layout.next.height), x, layout.next.y - _LABEL_HEIGHT)
        left, top = _window(width, layout.next.height)
        self._spot = x + left, self._tag.area.y + top
        self._rails = [self._rail(x, area) for x in (area.x - _RAIL_WIDTH, area.right)]
        self._outside = Rect(
            area.x - _PILLAR_WIDTH if on_left else area.right, area.y, _PILLAR_WIDTH, area.height
        )
        self._state: tuple[object, ...] = ()
        self._items: tuple[Item, ...] = ()

    def items(self, jewels: JewelSet, frame: int, calm: bool, running: bool) -> tuple[Item, ...]:
        well = self._well
        column = well.column.jewels if well.column else (EMPTY,) * 3
        rises, danger = (well.pending_rises, well.danger) if running else (0, False)
        urgent = well.rises_due and (calm or frame // _BLINK_FRAMES % 2 == 0)
        state = (jewels, column, rises, urgent, danger)
        if state != self._state:
            self._state = state
            self._items = (
                *(self._rails if danger else ()),
                *self._arrows(rises, urgent),
                self._tag,
                place(jewels.on_panel(column), *self._spot),
            )
        return self._items

    def _rail(self, x: int, well: Rect) -> Item:
        """It runs down to the floor, from the well's top or from under the tag."""
        tag = self._tag.area
        top = tag.bottom if tag.x <= x < tag.right else well.y
        return place(_stripes(well.bottom - top), x, top)

    def _arrows(self, rises: int, urgent: bool) -> list[Item]:
        """One for each row on its way, from the floor up."""
        x, bottom = self._outside.x, self._outside.bottom
        rows = range(1, min(rises, ROWS) + 1)
        return [place(_arrow(urgent), x, bottom - CELL_HEIGHT * row) for row in rows]


def _window(width: int, inside: int) -> tuple[int, int]:
    """Return where in a tag its three jewels begin."""
    return (width - CELL_WIDTH) // 2, _LABEL_HEIGHT + (inside - 3 * CELL_HEIGHT + 1) // 2


def _tag(theme: Theme, width: int, inside: int) -> Picture:
    """It has a hole for the jewels, so that changing them redraws none of it."""
    pixels = np.full((_LABEL_HEIGHT + inside + 1, width), colours.GOLD[5], np.uint8)
    pixels[:, -1] = pixels[-1] = colours.GOLD[3]
    pixels[0] = colours.GOLD[7]
    pixels[_LABEL_HEIGHT:-1, 1:-1] = colours.PANEL
    label = theme.small.picture("Now").pixels[:, :width]
    x = (width - label.shape[1] + 1) // 2
    pixels[2 : 2 + len(label), x : x + label.shape[1]][label != 0] = colours.SHADOW
    left, top = _window(width, inside)
    pixels[top : top + 3 * CELL_HEIGHT, left : left + CELL_WIDTH] = 0
    return Picture(pixels, transparent=0)


@cache
def _stripes(height: int) -> Picture:
    """Stripes of red and yellow, which do not depend on colour to be seen."""
    slant = np.add.outer(np.arange(height), np.arange(_RAIL_WIDTH))
    return Picture(np.where(slant // 7 % 2, colours.YELLOW[6], colours.RED[4]).astype(np.uint8))


@cache
def _arrow(urgent: bool) -> Picture:
    ramp, ink = (colours.YELLOW, colours.RED[2]) if urgent else (colours.RED, colours.WHITE)
    pixels = np.full((CELL_HEIGHT, _PILLAR_WIDTH), ramp[5 if urgent else 3], np.uint8)
    pixels[0] = pixels[:, 0] = ramp[7 if urgent else 5]
    pixels[-1] = pixels[:, -1] = ramp[1]
    shape = np.array([list(row) for row in _ARROW]) == "#"
    pixels[3:11, 2:10][shape] = ink
    return Picture(pixels)
