"""The 256 KB of video memory, and the several ways of looking at the same bytes."""

import struct
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

PLANE_SIZE = 0x10000
# For each byte, its eight bits as eight bytes, leftmost first.
DOTS = np.unpackbits(np.arange(256, dtype=np.uint8)).view(np.uint64)

# In cells. A view of larger ones at every place has more bytes than a 32-bit host can count.
LARGEST_TILE = 4096

_MAX_SHAPES = 512
_FEWEST_FOR_ARRAYS = 12  # tiles

Shape = tuple[int, int, int]  # width, height and stride of a rectangle, in cells


class Planes:
    """The four planes, interleaved: so a mode Y page is its pixels in order."""

    def __init__(self, contents: bytes = bytes(4 * PLANE_SIZE)) -> None:
        self.raw = bytearray(contents)
        self.cell = memoryview(self.raw).cast("I")  # quickest for one cell at a time
        self.cells: NDArray[np.uint32] = np.frombuffer(self.raw, "<u4")
        self.bytes: NDArray[np.uint8] = np.frombuffer(self.raw, np.uint8).reshape(PLANE_SIZE, 4)
        self.tiles, self.patches = _Views(self.raw, _tiles), _Views(self.raw, _patches)

    def __reduce__(self) -> tuple[Any, ...]:
        # Copied one by one, the views would each get a memory of their own.
        return Planes, (bytes(self.raw),)

    def rectangle(
        self, first: int, width: int, height: int, stride: int, step: int = 1
    ) -> NDArray[np.uint8]:
        """A (height, width, plane) view, of cells that are `step` apart in a row."""
        strides = (4 * stride, 4 * step, 1)
        return np.ndarray((height, width, 4), np.uint8, self.raw, 4 * first, strides)

    def copy_tiles(
        self,
        sources: Sequence[int],
        targets: Sequence[int],
        start: int,
        read: Shape,
        written: Shape,
    ) -> None:
        """Cell 0 has the address `start`. No source may meet any target."""
        origin, destination = self.tiles[read], self.tiles[written]
        if len(sources) < _FEWEST_FOR_ARRAYS:
            for number, source in enumerate(sources):
                destination[targets[number] - start] = origin[source - start]
            return
        # Several times quicker than handing numpy the lists.
        packed = struct.pack(f"{2 * len(sources)}n", *sources, *targets)
        cells = np.frombuffer(packed, np.intp) - start
        if read[1] == 1:  # numpy is several times quicker with one dimension
            origin, destination = origin[:, 0], destination[:, 0]
        destination[cells[len(sources) :]] = origin[cells[: len(sources)]]


def split(cells: NDArray[Any]) -> NDArray[np.uint8]:
    """The same cells with a last axis of four planes."""
    return np.ascontiguousarray(cells, "<u4").view(np.uint8).reshape(*cells.shape, 4)


class _Views(dict[Shape, NDArray[Any]]):
    """For each shape, a view whose items are the rectangles at every place that has room."""

    def __init__(self, raw: bytearray, make: Callable[..., NDArray[Any]]) -> None:
        self._raw, self._make = raw, make

    def __missing__(self, shape: Shape) -> NDArray[Any]:
        if len(self) >= _MAX_SHAPES:
            self.clear()
        width, height, stride = shape
        places = PLANE_SIZE - (height - 1) * stride - width + 1
        view = self[shape] = self._make(self._raw, places, *shape)
        return view


def _tiles(raw: bytearray, places: int, width: int, height: int, stride: int) -> NDArray[np.void]:
    """Item n is at cell n, in all four planes, with a row as one element."""
    return np.ndarray((places, height), np.dtype((np.void, 4 * width)), raw, 0, (4, 4 * stride))


def _patches(
    raw: bytearray, places: int, width: int, height: int, stride: int
) -> NDArray[np.uint8]:
    """Item 4n + p is at cell n, in plane p."""
    return np.ndarray((4 * places, height, width), np.uint8, raw, 0, (1, 4 * stride, 4))
