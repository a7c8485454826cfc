"""From addresses in the DAC to red, green and blue, which is most of the cost of a picture."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Bytes = NDArray[np.uint8]
Which = NDArray[np.intp] | None  # the palette of each row, if there is more than one

# More would need working arrays so large that the system hands out fresh pages for each.
_ITEMS_AT_ONCE = 12_000


def widen(six_bits: ArrayLike) -> NDArray[np.uint8]:
    """Turn the DAC's levels, 0-63, into 0-255."""
    levels = np.asarray(six_bits, np.uint8)
    return np.asarray(levels << 2 | levels >> 4, np.uint8)


_WIDENED = widen(np.arange(256) & 0x3F).tobytes()


def widened(palette: bytes) -> Bytes:
    """The DAC's contents as a read-only (256, 3) array."""
    return np.frombuffer(palette.translate(_WIDENED), np.uint8).reshape(256, 3)


def look_up(indices: Bytes, palettes: Sequence[bytes], which: Which) -> Bytes:
    return _take(_colours(palettes).ravel(), indices, which, 3).reshape(*indices.shape, 3)


def look_up_sixteen(
    values: Bytes, addresses: bytes, palettes: Sequence[bytes], which: Which
) -> Bytes:
    """For an even width of four-bit values with those DAC addresses: two pixels at a time."""
    colours = _colours(palettes)[:, np.frombuffer(addresses, np.uint8)].astype("<u8")
    colours &= np.uint64(0xFF_FFFF)
    table = colours[:, None, :] | colours[:, :, None] << np.uint64(24)
    words = values.view("<u2")
    pairs = (words | words >> 4).astype(np.uint8)
    return _take(table.ravel(), pairs, which, 6).reshape(*values.shape, 3)


def _colours(palettes: Sequence[bytes]) -> NDArray[np.uint32]:
    """For each palette and entry, a word that begins with its red, green and blue."""
    levels = b"".join([*palettes, b"\0"]).translate(_WIDENED)
    return np.ndarray((len(palettes), 256), "<u4", levels, strides=(768, 3))


def _take(table: NDArray[Any], indices: Bytes, which: Which, size: int) -> Bytes:
    """Items of three or six bytes, moved as four or eight, which numpy does twice as fast.

    An item's spare bytes fall on the next one's first, so items stored in order leave no gaps.
    """
    packed = np.empty(size * indices.size + 2, np.uint8)
    pixels = np.ndarray(indices.shape, table.dtype, packed, strides=(size * indices.shape[1], size))
    step = 1 + _ITEMS_AT_ONCE // indices.shape[1]
    for top in range(0, len(indices), step):
        rows = slice(top, top + step)
        entries = indices[rows] if which is None else indices[rows] + 256 * which[rows, None]
        # No index can be out of range, and "wrap" is the mode that checks least.
        pixels[rows] = table.take(entries, mode="wrap")
    return packed[:-2]
