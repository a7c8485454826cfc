"""Palette effects, each a function of the frame number alone."""

from itertools import cycle
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Colours: TypeAlias = NDArray[np.int64]
Entries: TypeAlias = NDArray[np.intp]


class Fades:
    """Rows of values, each on its own way from one value to another."""

    def __init__(self, values: Colours) -> None:
        self._from = values.copy()
        self._to = values.copy()
        # One for each value, not each row: numpy is slow to spread a column.
        self._ends = np.zeros_like(values)
        self._lengths = np.ones_like(values)
        self._moving = slice(0)  # no row outside it is on its way
        self.end = 0

    def begin(self, rows: Entries, values: Colours, now: int, frames: float) -> None:
        frames = round(frames)
        if frames < 0:
            raise ValueError(f"a fade cannot last {frames} frames")
        if not frames and now >= self.end:  # nothing is on its way, so only the values matter
            self._to[rows] = values
            return
        self._from[rows] = self.at(now)[rows]
        self._to[rows] = values
        self._ends[rows] = now + frames
        self._lengths[rows] = max(1, frames)
        self.end = int(self._ends.max())
        moving = np.flatnonzero(self._ends[:, 0] > now)
        self._moving = slice(moving[0], moving[-1] + 1) if moving.size else slice(0)

    def at(self, frame: int) -> Colours:
        """A new array of the values on that frame."""
        values, rows = self._to.copy(), self._moving
        if frame < self.end:
            left, lengths = np.maximum(self._ends[rows] - frame, 0), self._lengths[rows]
            values[rows] += ((self._from[rows] - values[rows]) * left + lengths // 2) // lengths
        return values


class Cycle(NamedTuple):
    entries: Entries
    start: int
    frames: int

    def apply(self, colours: Colours, frame: int) -> int:
        """Make `colours` what they are on that frame, and return how long they stay so."""
        steps, into_step = divmod(frame - self.start, self.frames)
        cut = -steps % len(self.entries)
        colours[self.entries] = colours[np.concatenate((self.entries[cut:], self.entries[:cut]))]
        return self.frames - into_step

    def keeping(self, kept: NDArray[np.bool_]) -> "Cycle":
        return self._replace(entries=self.entries[kept])


class Flicker(NamedTuple):
    entries: Entries
    start: int
    colours: Colours
    phases: tuple[int, ...]

    def apply(self, colours: Colours, frame: int) -> int:
        """As `Cycle.apply`."""
        # Twice round, so that an odd number of phases goes on alternating.
        time = (frame - self.start) % (2 * sum(self.phases))
        other = False
        for length in cycle(self.phases):
            if time < length:
                break
            time -= length
            other = not other
        if other:
            colours[self.entries] = self.colours
        return length - time

    def keeping(self, kept: NDArray[np.bool_]) -> "Flicker":
        return self._replace(entries=self.entries[kept], colours=self.colours[kept])


Effect = TypeVar("Effect", Cycle, Flicker)
