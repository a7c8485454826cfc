"""How the registers make a picture of video memory.

A program may change a register on every scan line, so they are decoded in three parts, each of
which is remembered: `Rows`, `Layout`, and the attribute controller's table of DAC addresses.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple, Self

from vgaemu._attribute import MODE_CONTROL
from vgaemu._beam import Timing, decode_timing
from vgaemu._blanking import blanked_dots, blanked_lines
from vgaemu._crtc import Crtc
from vgaemu._graphics import GRAPHICS_MODE, SHIFT_MODE_BITS
from vgaemu._planes import PLANE_SIZE
from vgaemu._units import Units

ROW_SCAN_WRAP = 32  # the row scan counter has five bits

_NINE_DOT_PANNINGS = (*range(1, 9), *[0] * 8)  # the register counts 8, 0, 1 ... 7 (IBM, 2-95)
_ROW_REGISTERS = (0x07, 0x08, 0x09, 0x13, 0x17, 0x18)
_row_registers = itemgetter(*_ROW_REGISTERS)
_layout_registers = itemgetter(0, 1, 2, 3, 5, 6, 7, 10, 11, 16, 18, 20, 21, 22, 23)
_MAX_LAYOUTS = 512
_layouts: dict[tuple[object, ...], "Layout"] = {}


class Rows(NamedTuple):
    """How the CRTC's counters step from line to line."""

    pitch: int  # address counts from one row to the next
    height: int
    scan_doubling: int
    preset_row_scan: int
    byte_panning: int
    split_line: int  # the first line that restarts at address 0


class Shift(Enum):
    """How a cell becomes dots."""

    TEXT = auto()
    PLANAR = auto()
    INTERLEAVED = auto()
    PACKED = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """How a line is fetched, and how it becomes pixels. `decode_layout` hands out one of each."""

    timing: Timing
    characters: int  # character clocks displayed in a line
    width: int  # pixels displayed in a line
    pixel_hz: int

    count_shift: int  # the address count steps on every character, every second or every fourth
    address_shift: int  # 0 in byte mode, 1 in word mode and 2 in doubleword mode
    wrapped_bit: int  # of the count, which is bit 0 of the address in word mode
    scan_bits: int  # those bits of the address that the row scan counter stands in for

    shift: Shift
    text: bool
    lines_differ: bool  # whether the scan lines of one row show different things
    load_every: int  # character clocks from one load of the shift registers to the next
    eight_bit_pixels: bool
    wide: bool  # a pixel's value has eight bits, not four
    nine_dots: bool  # of a character; graphics have no ninth
    pannings: tuple[int, ...]  # in pixels, for each value of the register
    split_stops_panning: bool

    font_maps: tuple[int, int]  # for attribute bit 3 clear, and set
    line_graphics: bool
    blink: bool
    underline: int
    cursor_lines: range
    cursor_skew: int

    screen_off: bool
    blanked_dots: bytes
    blanked_lines: bytes
    blanks_display: bool
    dark_until: int  # the first line after the retrace's beginning that is not blanked

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    @property
    def lies_in_order(self) -> bool:
        """Whether a line's pixels are bytes of memory, one after another, as in mode Y."""
        packed = self.shift is Shift.PACKED and self.eight_bit_pixels
        return packed and not (self.address_shift or self.count_shift or self.scan_bits)

    def cells(self, first: int, last: int) -> tuple[int, int]:
        """A range of cells that holds all that the address counts from `first` to `last` fetch."""
        low, high = first << self.address_shift, ((last + 1) << self.address_shift) - 1
        if self.scan_bits:
            varying = self.scan_bits | (0x7FFF if low >> 13 != high >> 13 else 0)
            low, high = low & ~varying, high | varying
        if low >> 16 != high >> 16:
            return 0, PLANE_SIZE
        return low & 0xFFFF, (high & 0xFFFF) + 1


@lru_cache(maxsize=64)
def shown_cells(layout: Layout, rows: Rows, start: int, panned: bool) -> tuple[int, int, int]:
    """Every cell of a frame is before the first number, or from the second to before the third."""
    if layout.screen_off:
        return 0, 0, 0
    if layout.text:  # the fonts show too
        return 0, 0, PLANE_SIZE
    lines = layout.timing.display_lines
    above, reach = min(rows.split_line, lines), rows.byte_panning + layout.characters - 1 + panned
    down = (((above - 1) >> rows.scan_doubling) + rows.preset_row_scan) // rows.height
    first, end = layout.cells(start, start + down * rows.pitch + reach)
    if above == lines:
        return 0, first, end
    down = ((lines - above - 1) >> rows.scan_doubling) // rows.height
    _, split_end = layout.cells(0, down * rows.pitch + reach)
    return split_end, first, max(end, split_end)


def line_step(layout: Layout, rows: Rows) -> int:
    """2 when a frame's `rgb` keeps one line of each doubled pair, else 1."""
    if rows.scan_doubling:
        return 2
    if layout.lines_differ or rows.height % 2:
        return 1
    # Taller rows are halved too, unless one of them begins on an odd line.
    above_split = min(rows.split_line, layout.timing.display_lines)
    return 2 if rows.height == 2 or not (rows.preset_row_scan | above_split) & 1 else 1


def decode_rows(crtc: Crtc) -> Rows:
    return _decode_rows(_row_registers(crtc.values))


@lru_cache(maxsize=1024)
def _decode_rows(values: tuple[int, ...]) -> Rows:
    crtc = Crtc()
    for index, value in zip(_ROW_REGISTERS, values, strict=True):
        crtc.values[index] = value
    return Rows(
        pitch=2 * crtc.offset,
        height=crtc.maximum_scan_line + 1,
        scan_doubling=crtc.scan_doubling,
        preset_row_scan=crtc.preset_row_scan,
        byte_panning=crtc.byte_panning,
        split_line=(crtc.line_compare + 1) << crtc.lines_by_2,
    )


def decode_layout(units: Units) -> Layout:
    sequencer, crtc = units.sequencer.values, units.crtc.values
    key = (  # every bit that `fresh_layout` reads
        units.general.values[0],
        *(sequencer[0], sequencer[1], sequencer[3], sequencer[4]),
        units.graphics.values[GRAPHICS_MODE] & SHIFT_MODE_BITS,
        *(_layout_registers(crtc), crtc[0x09] & 0x20, crtc[0x11] & 0x0F),
        units.attribute.values[MODE_CONTROL],
    )
    layout = _layouts.get(key)
    if layout is None:
        if len(_layouts) >= _MAX_LAYOUTS:
            _layouts.clear()
        layout = _layouts[key] = fresh_layout(units)
    return layout


def fresh_layout(units: Units) -> Layout:
    sequencer, crtc, attribute = units.sequencer, units.crtc, units.attribute
    timing, shift = decode_timing(units.general, sequencer, crtc), _shift(units)
    characters = timing.display_dots // (8 if sequencer.eight_dots else 9)
    nine_dots = shift is Shift.TEXT and not sequencer.eight_dots
    halved = attribute.eight_bit_pixels
    scan_bits = (not crtc.map_address_13) << 13 | (not crtc.map_address_14) << 14
    pannings = _NINE_DOT_PANNINGS if nine_dots else (*range(8), *range(8))
    maps = sequencer.character_map_b, sequencer.character_map_a
    running = sequencer.asynchronous_reset and sequencer.synchronous_reset
    screen_off = bool(sequencer.screen_off or not running)
    dots, lines = blanked_dots(crtc, timing), blanked_lines(crtc)
    blanked_display = dots[: timing.display_dots] + lines[: timing.display_lines]
    return Layout(
        timing=timing,
        characters=characters,
        width=(characters * (8 + nine_dots)) >> halved,
        pixel_hz=timing.dot_hz >> halved,
        count_shift=2 if crtc.count_by_4 else crtc.count_by_2,
        address_shift=2 if crtc.doubleword_mode else 1 - crtc.byte_mode,
        wrapped_bit=15 if crtc.address_wrap else 13,
        scan_bits=scan_bits,
        shift=shift,
        text=shift is Shift.TEXT,
        lines_differ=shift is Shift.TEXT or bool(scan_bits),
        load_every=4 if sequencer.shift_4 else 1 + sequencer.shift_load,
        eight_bit_pixels=bool(halved),
        wide=bool(halved) or shift is Shift.PACKED,
        nine_dots=nine_dots,
        pannings=tuple(dots >> halved for dots in pannings),
        split_stops_panning=bool(attribute.split_stops_panning),
        font_maps=maps if sequencer.extended_memory else (0, 0),
        line_graphics=bool(attribute.line_graphics),
        blink=bool(attribute.blink),
        underline=crtc.underline_location,
        cursor_lines=range(0) if crtc.cursor_off else range(crtc.cursor_start, crtc.cursor_end + 1),
        cursor_skew=crtc.cursor_skew,
        screen_off=screen_off,
        blanked_dots=dots,
        blanked_lines=lines,
        blanks_display=screen_off or 1 in blanked_display,
        dark_until=(lines + b"\0").find(0, min(timing.retrace_start, len(lines))),
    )


def _shift(units: Units) -> Shift:
    if not units.attribute.graphics:
        return Shift.TEXT
    if units.graphics.shift_256:
        return Shift.PACKED
    return Shift.INTERLEAVED if units.graphics.shift_interleave else Shift.PLANAR
