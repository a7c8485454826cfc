"""Latch copies to hidden memory, put off so that many are made in one array operation."""

from vgaemu._planes import Planes


class CopyQueue:
    """While it is open, a board may append to `sources` and `targets` in place of making a copy.

    The copy must be of `count` bytes, from `low` to `high` and to `first` to `last`, inclusive;
    and, lasting for `cost`, it must end before `until`. No source meets any target.
    """

    def __init__(self, planes: Planes) -> None:
        self.count: int | None = None  # None while it is closed
        self.low = self.high = self.first = self.last = self.cost = self.until = 0
        self.sources: list[int] = []
        self.targets: list[int] = []
        self._planes = planes
        self._start = self._width = 0

    def open(
        self, start: int, count: int, read: range, written: range, cost: int, until: int
    ) -> None:
        """`start` is the address of cell 0, and the ranges are of cells."""
        self._start, self._width = start, count
        self.low, self.high = start + read.start, start + read.stop - count
        self.first, self.last = start + written.start, start + written.stop - count
        self.count, self.cost, self.until = count, cost, until

    def copy_all(self) -> int:
        """Empty it, and return the last cell that was read."""
        sources, row = self.sources, (self._width, 1, self._width)
        self._planes.copy_tiles(sources, self.targets, self._start, row, row)
        self.sources, self.targets = [], []
        return self._planes.cell[sources[-1] - self._start + self._width - 1]
