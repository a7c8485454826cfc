"""The pile of jewels: 6 x 13 cells inside an 8 x 16 grid, as the QuickBASIC game kept it."""

from collections.abc import Iterable
from typing import NamedTuple

LANES = 6
ROWS = 13
HIDDEN_ROWS = 2
SPAWN_LANE = 3

EMPTY = 0
COLOURS = 7  # the coloured jewels are 1 to 7
WILD = 8
MAGIC = 9
STONE = 10  # the walls, the floor and raised rows: never matches, never clears

Cell = tuple[int, int]
"""Lane and row. Row 0 is the top visible row, so the hidden rows are -1 and -2."""

Jewels = tuple[int, int, int]
"""A column's top, middle and bottom jewel."""

MAGIC_COLUMN: Jewels = (MAGIC, MAGIC, MAGIC)
NO_JEWELS: Jewels = (EMPTY, EMPTY, EMPTY)

_STRIDE = HIDDEN_ROWS + ROWS + 1
_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (-1, 1))


class Move(NamedTuple):
    """Where a column lands, and in what order."""

    lane: int
    jewels: Jewels


class Match(NamedTuple):
    """Every cell that is in a run of three, and how many such runs there are."""

    cells: frozenset[Cell]
    runs: int


def cycled(jewels: Jewels) -> Jewels:
    """The column with its bottom jewel moved to the top."""
    return jewels[2], jewels[0], jewels[1]


def _index(lane: int, row: int) -> int:
    return (lane + 1) * _STRIDE + HIDDEN_ROWS + row


_VISIBLE_ROWS = [slice(_index(0, row), _index(LANES, row), _STRIDE) for row in range(ROWS)]


def _is_run(first: int, second: int, third: int) -> bool:
    kinds = {first, second, third} - {WILD}
    return not kinds or (len(kinds) == 1 and EMPTY < kinds.pop() <= COLOURS)


class Grid:
    """The cells, lane by lane, with a stone lane at each side and a stone row below."""

    def __init__(self, rows: Iterable[bytes] = ()) -> None:
        """Empty, or with the visible rows given, top first."""
        wall = bytes([STONE]) * _STRIDE
        lane = bytes(_STRIDE - 1) + bytes([STONE])
        self._cells = bytearray(wall + lane * LANES + wall)
        self._rows: tuple[bytes, ...] | None = None
        for row, values in enumerate(rows):
            self._cells[_VISIBLE_ROWS[row]] = values

    def __copy__(self) -> "Grid":
        copy = Grid()
        copy._cells[:], copy._rows = self._cells, self._rows
        return copy

    def __getitem__(self, cell: Cell) -> int:
        return self._cells[_index(*cell)]

    def __setitem__(self, cell: Cell, value: int) -> None:
        self._cells[_index(*cell)] = value
        self._rows = None

    @property
    def rows(self) -> tuple[bytes, ...]:
        """The visible rows, top first; the same object until a cell changes."""
        if self._rows is None:
            self._rows = tuple(map(bytes(self._cells).__getitem__, _VISIBLE_ROWS))
        return self._rows

    def top(self, lane: int) -> int:
        """The row of the lane's highest filled cell; the walls are lanes -1 and 6."""
        start = _index(lane, -HIDDEN_ROWS)
        return ROWS + 1 - len(self._cells[start : start + _STRIDE].lstrip(b"\0"))

    @property
    def overflowing(self) -> bool:
        """The game-over test: a jewel in a hidden row, or in the spawn cell."""
        return self.top(SPAWN_LANE) <= 0 or any(self.top(lane) < 0 for lane in range(LANES))

    def stack(self, lane: int, jewels: Jewels) -> None:
        """Put a column on top of a lane."""
        for row, jewel in enumerate(jewels, self.top(lane) - len(jewels)):
            self[lane, row] = jewel

    def find(self, value: int) -> list[Cell]:
        """The cells inside the walls that hold `value`, lane by lane and from the top."""
        if value not in self._cells:
            return []
        rows = range(-HIDDEN_ROWS, ROWS)
        return [(lane, row) for lane in range(LANES) for row in rows if self[lane, row] == value]

    def match(self) -> Match:
        """Find the runs of three. No direction leads upwards, so none enters a hidden row."""
        grid = self._cells
        cells: set[Cell] = set()
        runs = 0
        for lane in range(LANES):
            for row in range(max(self.top(lane), 0), ROWS):
                here = _index(lane, row)
                first = grid[here]
                for across, down in _DIRECTIONS:
                    stride = across * _STRIDE + down
                    second = grid[here + stride]
                    # Stopping at a stone keeps the third cell inside the grid.
                    if second == STONE or (first != second and WILD not in (first, second)):
                        continue
                    if _is_run(first, second, grid[here + 2 * stride]):
                        cells.update((lane + across * n, row + down * n) for n in range(3))
                        runs += 1
        return Match(frozenset(cells), runs)

    def collapse(self, removed: Iterable[Cell] = ()) -> dict[Cell, int]:
        """Remove cells and let the rest fall. Gives the rows fallen, by each one's new cell."""
        for cell in removed:
            self[cell] = EMPTY
        fallen = {}
        for lane in range(LANES):
            gap = 0
            for row in range(ROWS - 1, self.top(lane) - 1, -1):
                value = self[lane, row]
                if value == EMPTY:
                    gap += 1
                elif gap:
                    self[lane, row], self[lane, row + gap] = EMPTY, value
                    fallen[lane, row + gap] = gap
        return fallen

    def raise_floor(self) -> None:
        """Push the pile up by a row of stone."""
        for lane in range(LANES):
            start, floor = _index(lane, -HIDDEN_ROWS), _index(lane, ROWS)
            self._cells[start:floor] = self._cells[start + 1 : floor + 1]
        self._rows = None
