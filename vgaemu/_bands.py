"""A frame as bands of lines between changes to the card, which are drawn together on demand."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from struct import Struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vgaemu._layout import ROW_SCAN_WRAP, Layout
from vgaemu._palette import Table
from vgaemu._pixels import Pixels, draw_lines
from vgaemu._planes import PLANE_SIZE
from vgaemu._text import Text

Lines = NDArray[np.intp]


# A band's counters: its first line; the address count at which its first row begins; its row scan,
# which is negative while it counts round to 0; 1 on the second line of a doubled pair; the rows'
# pitch, height and doubling; its first cell, and how many it has.
_COUNTERS = 9
_PACKED = Struct(f"{_COUNTERS}n")
pack_counters = _PACKED.pack


class Band(NamedTuple):
    """Lines that were drawn with nothing changed, from `top` to before `stop`."""

    top: int
    stop: int
    counters: bytes  # packed, as numpy is slow to take in hundreds of tuples
    cells: bytearray  # a copy of the part of video memory that the lines read
    layout: Layout
    left: int  # the pel panning, in pixels
    text: Text | None
    table: Table


class Picture:
    """The display area of a frame, with the size that `layout` gave it as it began."""

    def __init__(self, layout: Layout, step: int, number: int) -> None:
        self.layout, self.step, self.number = layout, step, number
        self.lines = layout.timing.display_lines
        self.bands: list[Band] = []
        self._drawn: list[Pixels] = []  # every line above the bands, if any

    def odd_lines_out(self) -> Lines:
        """The odd lines that may not repeat the line above."""
        end = self.bands[-1].stop if self.bands else sum(map(len, self._drawn))
        if not self.bands:
            return np.arange(1, min(end + 1, self.lines), 2)
        differ = any(map(attrgetter("layout.lines_differ"), self.bands))
        if len(self.bands) == 1 and end == self.lines and not self._drawn:
            out = _out_of_step(_PACKED.unpack(self.bands[0].counters), differ)
            return np.arange(1, end if out else 0, 2)
        lines, counters = np.arange(1, self.lines, 2), _counters(self.bands).T
        which = counters[0].searchsorted(lines, "right") - 1
        begins = (lines <= counters[0, which]) | (lines == end)  # or comes before the first band
        return lines.compress(begins | (_out_of_step(counters, differ)[which] == 1) & (lines < end))

    def sixteen_addresses(self) -> bytes | None:
        """The DAC address of each pixel value, if the whole picture shares just 16."""
        if self.layout.wide or self._drawn or not self.bands:
            return None
        tables = set(map(attrgetter("table"), self.bands))
        if len(tables) > 1 or any(map(attrgetter("layout.wide"), self.bands)):
            return None
        table = tables.pop()
        return table[:16] if table else bytes(range(16))

    def draw_so_far(self) -> None:
        lines = np.arange(self.bands[-1].stop)
        self._drawn = [self.to_addresses(self.draw(lines), lines)]
        self.bands = []

    def draw_kept(self) -> Pixels:
        """`draw` for every `step`th line. In mode Y and its kin, they lie in memory as they are."""
        layout, height = self.layout, -(-self.lines // self.step)
        if len(self.bands) == 1 and layout.lies_in_order:
            top, stop, counters, cells, its_layout, left, _, _ = self.bands[0]
            _, _, scan, _, pitch, row_height, doubling, _, size = _PACKED.unpack(counters)
            whole = (top, stop, its_layout) == (0, self.lines, layout) and size < PLANE_SIZE
            if whole and row_height << doubling == self.step and scan >= 0:
                rows = np.ndarray((height, layout.width), np.uint8, cells, left, (4 * pitch, 1))
                return np.ascontiguousarray(rows)
        return self.draw(np.arange(0, self.lines, self.step))

    def draw(self, lines: Lines) -> Pixels:
        """The pixel values of those lines, which are in order."""
        picture = np.zeros((len(lines), self.layout.width), np.uint8)
        for above in self._drawn:
            rows = above[lines[lines < len(above)]]
            picture[: len(rows)] = rows
        for _, alike in groupby(self.bands, attrgetter("layout", "left", "text")):
            bands = list(alike)
            part = _part(lines, bands)
            if part.start < part.stop and not bands[0].layout.screen_off:
                self._place(draw_bands(bands, lines[part], self.number), bands[0], picture[part])
        return picture

    def to_addresses(self, values: Pixels, lines: Lines) -> Pixels:
        """What `draw` gave for those lines, as addresses in the DAC."""
        addresses = values
        for table, alike in groupby(self.bands, attrgetter("table")):
            if table:
                addresses = values.copy() if addresses is values else addresses
                translate(addresses[_part(lines, list(alike))], table)
        return addresses

    def _place(self, pixels: Pixels, band: Band, rows: Pixels) -> None:
        layout, left = band.layout, band.left
        if layout.width == self.layout.width and layout.pixel_hz == self.layout.pixel_hz:
            rows[:] = pixels[:, left : left + layout.width]
        else:  # the mode changed in mid-frame: each pixel shows where the beam then is
            columns = np.arange(rows.shape[1], dtype=np.int64) * layout.pixel_hz
            columns //= self.layout.pixel_hz
            columns = columns[columns < layout.width]
            rows[:, : len(columns)] = pixels[:, left + columns]


def translate(pixels: Pixels, table: bytes) -> None:
    """Several times quicker than numpy's `take`, which first makes wide integers of them."""
    pixels[:] = np.frombuffer(pixels.tobytes().translate(table), np.uint8).reshape(pixels.shape)


def draw_bands(bands: Sequence[Band], lines: Lines, frame: int) -> Pixels:
    """Pixel values for lines of bands that share a layout, each one character too wide."""
    counters = _counters(bands)
    first_cells, sizes = counters[:, 7], counters[:, 8]
    origins = sizes.cumsum() - sizes - first_cells  # where each band's cell 0 would be
    which = counters[:, 0].searchsorted(lines, "right") - 1
    top, row, scan, repeat, pitch, height, doubling = counters[:, :7].T.take(which, axis=1)
    scans = ((lines - top + repeat) >> doubling) + scan
    rows = row + np.maximum(scans, 0) // height * pitch
    scans = np.where(scans < 0, scans + ROW_SCAN_WRAP, scans % height)
    memory = bands[0].cells if len(bands) == 1 else b"".join(map(attrgetter("cells"), bands))
    layout, text, cells = bands[0].layout, bands[0].text, np.frombuffer(memory, "<u4")
    return draw_lines(layout, cells, origins[which], rows, scans, text, frame)


def _counters(bands: Sequence[Band]) -> Lines:
    packed = b"".join(map(attrgetter("counters"), bands))
    return np.frombuffer(packed, np.intp).reshape(-1, _COUNTERS)


def _out_of_step(counters: Any, lines_differ: bool) -> Any:
    """1 for a band whose pairs of equal lines, if it has any, begin on odd lines. Or for many."""
    top, _, scan, repeat, _, height, doubling, _, _ = counters
    return (doubling & (top ^ repeat) | ~doubling & (top ^ scan | height | lines_differ)) & 1


def _part(lines: Lines, bands: Sequence[Band]) -> slice:
    """Those of the lines that lie in a run of bands."""
    return slice(*lines.searchsorted((bands[0].top, bands[-1].stop)).tolist())
