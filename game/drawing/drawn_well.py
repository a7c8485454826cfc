"""Keeps one well on one page up to date, by redrawing only the cells of a lane that differ.

A set of scan lines is an integer: bit n is line n, counted from the top of the well.
"""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import compress
from operator import or_

import modey
from game.assets.layout import CELL_HEIGHT, CELL_WIDTH, WELL_HEIGHT, Rect
from game.drawing.view import Lane, Tile, overlap
from game.rules import LANES

_ALL_LINES = (1 << WELL_HEIGHT) - 1
# No fewer bus accesses than a tile takes, and a line of a sprite, with their port writes.
_CELL_COST = 8 * CELL_HEIGHT + 6
_SPRITE_LINE_COST = 18

Placement = tuple[modey.Picture, int, int]


class DrawnWell:
    def __init__(self, screen: modey.Screen, area: Rect, empty: modey.Picture) -> None:
        self.area = area
        self.complete = False  # whether the last `paint` put no lane off
        self._screen = screen
        self._empty_cells = [(y, empty) for y in range(0, WELL_HEIGHT, CELL_HEIGHT)]
        self._drawn = [Lane()] * LANES
        self._spoilt = [_ALL_LINES] * LANES

    def spoil(self, area: Rect) -> None:
        """Note that something else was drawn over this area of the page."""
        if part := overlap(self.area, area):
            lines = _lines(part.y - self.area.y, part.height)
            first, last = part.x - self.area.x, part.right - 1 - self.area.x
            for index in range(first // CELL_WIDTH, last // CELL_WIDTH + 1):
                self._spoilt[index] |= lines

    def paint(self, lanes: tuple[Lane, ...], budget: float) -> list[tuple[int, int]]:
        """Redraw the lanes that the budget allows, and return the x and the lines of each."""
        screen, drawn, spoilt = self._screen, self._drawn, self._spoilt
        left, top = self.area.x, self.area.y
        whole: list[Placement] = []
        painted, self.complete = [], True
        budget -= screen.spent
        for index, lane in enumerate(lanes):
            if not spoilt[index] and lane == drawn[index]:
                continue
            lines = spoilt[index] | _differing_lines(drawn[index], lane)
            tiles, lines = self._tiles(lane.solids, lines)
            cost = _CELL_COST * len(tiles)
            for y, picture in lane.sprites:
                cost += _SPRITE_LINE_COST * (lines & _lines(y, picture.height)).bit_count()
            if cost > budget:
                self.complete = False
                continue
            budget -= cost
            x = left + CELL_WIDTH * index
            for y, picture in tiles:
                if 0 <= y <= WELL_HEIGHT - CELL_HEIGHT:
                    whole.append((picture, x, top + y))
                else:
                    self._draw(whole, picture, x, y, _cell_lines(y))
            for y, picture in lane.sprites:
                self._draw(whole, picture, x, y, lines & _lines(y, picture.height))
            drawn[index], spoilt[index] = lane, 0
            painted.append((x, lines))
        if whole:
            screen.draw_many(whole)
        return painted

    def areas(self, painted: list[tuple[int, int]]) -> Iterator[Rect]:
        for x, lines in painted:
            for y, height in _runs(lines):
                yield Rect(x, self.area.y + y, CELL_WIDTH, height)

    def _tiles(self, solids: tuple[Tile, ...], lines: int) -> tuple[list[Tile], int]:
        """Return the tiles that cover those lines, from back to front, and all that they cover.

        A whole tile is quicker to draw than a part, so an empty cell may lie behind a falling one.
        """
        cells = [_cell_lines(y) for y, _ in solids]
        bare, tiles = lines & ~reduce(or_, cells, 0), []
        while bare:
            tiles.append(tile := self._empty_cells[(bare.bit_length() - 1) // CELL_HEIGHT])
            lines |= (cell := _cell_lines(tile[0]))
            bare &= ~cell
        touched = [*map(lines.__and__, cells)]
        tiles += compress(solids, touched)
        return tiles, reduce(or_, compress(cells, touched), lines)

    def _draw(
        self, behind: list[Placement], picture: modey.Picture, x: int, y: int, lines: int
    ) -> None:
        """Draw some lines of a picture, after the whole tiles that are waiting."""
        for top, height in _runs(lines):
            if behind:
                self._screen.draw_many(behind)
                behind.clear()
            part = None if height == picture.height else (0, top - y, CELL_WIDTH, height)
            self._screen.draw(picture, x, self.area.y + top, part)


@cache
def _lines(top: int, height: int) -> int:
    block = (1 << height) - 1
    return (block << top if top >= 0 else block >> -top) & _ALL_LINES


@cache
def _cell_lines(top: int) -> int:
    return _lines(top, CELL_HEIGHT)


def _differing_lines(one: Lane, other: Lane) -> int:
    lines = 0
    for y, _ in set(one.solids).symmetric_difference(other.solids):
        lines |= _cell_lines(y)
    if one.sprites != other.sprites:
        for y, picture in set(one.sprites).symmetric_difference(other.sprites):
            lines |= _lines(y, picture.height)
    return lines


def _runs(lines: int) -> Iterator[tuple[int, int]]:
    """Yield the top and the height of each unbroken run of lines."""
    while lines:
        lowest = lines & -lines
        carried = lines + lowest
        top = lowest.bit_length() - 1
        yield top, (carried & -carried).bit_length() - 1 - top
        lines &= carried
