"""The CRTC's counters on their way down a frame, noting what the beam has read."""

from functools import partial

from vgaemu._attribute import PEL_PANNING
from vgaemu._bands import Band, Picture, pack_counters
from vgaemu._layout import ROW_SCAN_WRAP, Layout, Rows, line_step
from vgaemu._palette import Table
from vgaemu._planes import PLANE_SIZE
from vgaemu._sequencer import MAP_MASK
from vgaemu._text import FONT_SIZE, Text, copy_text
from vgaemu._units import Units

_FONT_PLANE = 0b0100
_band = partial(tuple.__new__, Band)  # a third of the time that `Band(...)` takes
# Of copied memory, before the lines so far are drawn to be rid of it. With twice as much, a view of
# its widest lines would have more bytes than a 32-bit host can count.
_MAX_BYTES = 4 << 20


class Scanout:
    """One frame, whose size, preset row scan and pel panning are fixed as it begins.

    IBM's card holds the panning for a frame, and some clones take it at once: so say the notes on
    real cards in Jukka Jylänki's CRT Terminator repository (DOS/SCROLL).
    """

    def __init__(self, units: Units, layout: Layout, rows: Rows, start: int, number: int) -> None:
        self.picture = Picture(layout, line_step(layout, rows), number)
        self.line = 0  # the first that is not in a band yet
        self.text: Text | None = None  # as last copied; None once a font may have changed
        self._units, self._raw = units, units.planes.raw
        self._row = start  # the address count at which the current row begins
        self._scan = rows.preset_row_scan
        self._repeat = 0  # 1 on the second line of a doubled pair
        self._below_split = False
        self._panning = units.attribute.values[PEL_PANNING] & 0x0F
        self._font_maps = layout.font_maps
        self._bytes = 0

    def record(self, layout: Layout, rows: Rows, table: Table, stop: int) -> None:
        """Keep all that the lines before `stop` need of the card as it is now."""
        pitch, height, doubling, _, byte_panning, split_line = rows
        picture = self.picture
        if stop > picture.lines:
            stop = picture.lines
        while (top := self.line) < stop:
            if top == split_line:
                self._row = self._scan = self._repeat = 0
                self._below_split = True
            bottom = split_line if top < split_line < stop else stop
            row, scan, repeat, left = self._row, self._scan, self._repeat & doubling, 0
            text = None
            if layout.text:
                if not (scan or repeat):  # a new choice of fonts waits for a new row (IBM, 2-97)
                    if self._font_maps != layout.font_maps:
                        self._font_maps, self.text = layout.font_maps, None
                elif self._font_maps != layout.font_maps:
                    bottom = min(bottom, top + self._lines_to_row(rows, 1))
                text = self.text or self._copy_text()
            if scan >= height:  # it must count round to 0 before the row can end
                scan -= ROW_SCAN_WRAP
            if not (self._below_split and layout.split_stops_panning):
                row, left = row + byte_panning, layout.pannings[self._panning]

            lines = bottom - top + repeat
            last_scan, next_scan = scan + (lines - 1 >> doubling), scan + (lines >> doubling)
            last_row = row + last_scan // height * pitch if last_scan > 0 else row
            start, end = layout.cells(row, last_row + layout.characters)
            size = end - start
            counters = pack_counters(top, row, scan, repeat, pitch, height, doubling, start, size)
            cells = self._raw[4 * start : 4 * end]
            picture.bands.append(_band((top, bottom, counters, cells, layout, left, text, table)))
            self._bytes += 4 * size

            self.line, self._repeat = bottom, lines & doubling
            if next_scan >= 0:
                self._row = (self._row + next_scan // height * pitch) & 0xFFFF
                self._scan = next_scan % height
            else:
                self._scan = next_scan + ROW_SCAN_WRAP
        if self._bytes > _MAX_BYTES:
            picture.draw_so_far()
            self._bytes = 0

    def lines_until_read(self, layout: Layout, rows: Rows, start: int, end: int) -> int:
        """How many lines, from the first not in a band, will surely read none of those cells."""
        if layout.text and self.reaches_fonts(layout, start, end):
            return 0
        lines = self.picture.lines - self.line
        if rows.split_line >= self.line:
            lines = min(lines, rows.split_line - self.line)
        # Addresses go round, and sooner where the row scan counter stands in for their high bits.
        circle, shift = 0x2000 if layout.scan_bits else PLANE_SIZE, layout.address_shift
        ahead = (start - (self._row << shift)) % circle
        reach = (rows.byte_panning + layout.characters + 1) << shift
        if ahead < reach or ahead + end - start > circle:
            return 0
        if not rows.pitch:
            return lines
        return min(lines, self._lines_to_row(rows, (ahead - reach) // (rows.pitch << shift) + 1))

    def reaches_fonts(self, layout: Layout, start: int, end: int) -> bool:
        """Whether a write to those cells could change a font that is in use, or soon will be."""
        if not self._units.sequencer.values[MAP_MASK] & _FONT_PLANE:
            return False
        fonts = (*self._font_maps, *layout.font_maps)
        return any(start // FONT_SIZE <= font <= (end - 1) // FONT_SIZE for font in fonts)

    def _lines_to_row(self, rows: Rows, down: int) -> int:
        scans = (rows.height - 1 - self._scan) % ROW_SCAN_WRAP + 1 + (down - 1) * rows.height
        return (scans << rows.scan_doubling) - (self._repeat & rows.scan_doubling)

    def _copy_text(self) -> Text:
        self.text = copy_text(self._raw, self._font_maps, self._units.crtc.cursor_location)
        self._bytes += 2 * FONT_SIZE
        return self.text
