"""From the CRTC's address counts to pixels: the fetch and the shift registers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from vgaemu._layout import Layout, Shift
from vgaemu._planes import DOTS, split
from vgaemu._text import Text, draw_text

Pixels = NDArray[np.uint8]
Counts = NDArray[Any]

_TWO_PLANES = (DOTS[:, None] << np.uint64(1) | DOTS).ravel()  # as `DOTS`, for a pair of bytes
_PAIR_SHIFTS = np.array([6, 4, 2, 0], np.uint8)


def draw_lines(
    layout: Layout,
    memory: NDArray[np.uint32],
    origins: Counts,
    rows: Counts,
    scans: Counts,
    text: Text | None,
    frame: int,
) -> Pixels:
    """Pixel values for lines with those first address counts and row scans.

    `origins` says where in `memory` each line has its cell 0. Each line has one character more
    than is displayed, for panning to bring in.
    """
    # The counters have 16 bits, and so go round by themselves.
    clocks = np.arange(layout.characters + 1, dtype=np.uint16)
    rows, scans = rows.astype(np.uint16)[:, None], scans.astype(np.uint16)[:, None]
    chained = layout.load_every > 1 and layout.shift is Shift.PLANAR
    loads = clocks - clocks % layout.load_every if chained else clocks
    cells = _fetch(layout, memory, origins[:, None], rows, loads >> layout.count_shift, scans)
    if chained:  # between loads, each plane's register is fed by the next (IBM, 2-49 and 2-50)
        kept = 0x00FF_00FF if layout.load_every == 2 else 0xFFFF_FFFF
        shifted = cells >> (8 * (clocks - loads)).astype(np.uint32) & np.uint32(kept)
        cells = np.where(clocks == loads, cells, shifted)
    if layout.shift is Shift.PACKED and layout.eight_bit_pixels:
        return split(cells).reshape(len(rows), -1)
    if text:
        dots = draw_text(layout, text, cells, rows, scans, frame)
    else:
        dots = _SHIFTERS[layout.shift](split(cells))
    dots = dots.reshape(len(rows), -1)
    if layout.eight_bit_pixels:
        return np.asarray(dots[:, :-1:2] << 4 | dots[:, 1::2], np.uint8)
    if layout.shift is Shift.PACKED:
        # The DAC sees the last two nibbles on every dot, where eight-bit pixels would hold it for
        # two. DOSBox-X's author saw this on a Paradise card (its issue 951).
        dots[:, 1:] |= dots[:, :-1] << 4
    return dots


def _fetch(
    layout: Layout,
    memory: NDArray[np.uint32],
    origins: Counts,
    rows: Counts,
    steps: Counts,
    scans: Counts,
) -> NDArray[np.uint32]:
    """The cells at each row's count plus each step. Most lines are one even run of memory."""
    width, shift = len(steps), layout.address_shift
    span, jumps = width - 1 << shift, np.ones(len(rows), np.bool_)
    if layout.count_shift or layout.load_every > 1 or span >= len(memory):
        cells = np.empty((len(rows), width), np.uint32)
    else:
        ends = _addresses(layout, rows + steps[[0, -1]], scans) + origins
        even = ends[:, 1] - ends[:, 0] == span
        runs = np.ndarray((len(memory) - span, width), "<u4", memory, 0, (4, 4 << shift))
        cells, jumps = np.asarray(runs[ends[:, 0] * even], np.uint32), ~even
        if even.all():
            return cells
    addresses = _addresses(layout, rows[jumps] + steps, scans[jumps])
    cells[jumps] = memory.take(addresses + origins[jumps])
    return cells


def _addresses(layout: Layout, counts: Counts, scans: Counts) -> Counts:
    """IBM, 2-75 and 2-76."""
    if layout.address_shift == 2:
        counts = counts << 2
    elif layout.address_shift == 1:
        counts = counts << 1 | counts >> layout.wrapped_bit & 1
    if layout.scan_bits:  # how the CGA keeps odd lines 8 KB after even ones
        counts = counts & (0xFFFF ^ layout.scan_bits) | scans << 13 & layout.scan_bits
    return counts


def _planar(planes: Pixels) -> Pixels:
    """Each plane gives one bit of eight dots."""
    pairs = planes.view("<u2")
    dots = _TWO_PLANES.take(pairs[..., 1], mode="wrap")
    dots <<= np.uint64(2)
    dots |= _TWO_PLANES.take(pairs[..., 0], mode="wrap")
    return dots.view(np.uint8)


def _interleaved(planes: Pixels) -> Pixels:
    """Plane 0 and then plane 1 give the low two bits of four dots; planes 2 and 3 the high two."""
    pairs = planes[..., None] >> _PAIR_SHIFTS & 3
    return (pairs[:, :, :2] | pairs[:, :, 2:] << 2).astype(np.uint8, copy=False)


def _packed(planes: Pixels) -> Pixels:
    """Each plane in turn gives two dots."""
    return np.stack([planes >> 4, planes & 15], axis=-1)


_SHIFTERS = {Shift.PLANAR: _planar, Shift.INTERLEAVED: _interleaved, Shift.PACKED: _packed}
