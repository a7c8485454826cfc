"""The run of frames. Changes are noted as they come, and a frame is drawn when it is looked at."""

from collections.abc import Callable
from functools import lru_cache

from vgaemu._attribute import OVERSCAN, PEL_PANNING
from vgaemu._bands import Picture
from vgaemu._beam import Beam, Timing
from vgaemu._crtc import START_HIGH, START_LOW
from vgaemu._frame import Frame
from vgaemu._layout import decode_layout, decode_rows, line_step, shown_cells
from vgaemu._palette import decode_tables
from vgaemu._planes import PLANE_SIZE
from vgaemu._raster import ScannedFrame
from vgaemu._scanout import Scanout
from vgaemu._text import CHARACTER_BLINK, CURSOR_BLINK
from vgaemu._tinting import Tint, Tinting
from vgaemu._units import Units

NEVER = 1 << 100
_BLACK = bytes(768)


class Display:
    """Follows the beam through each frame's three events: its beginning, its end and the retrace.

    A write that could show calls a `before_*` method first, which notes what the lines that the
    beam has begun have read. A quiet frame is one band, and raster effects need nothing more.
    """

    before_showing: Callable[[], None]  # called before any hidden cells may come into view

    def __init__(self, units: Units, clock_hz: int) -> None:
        self._units = units
        self._layout, self._rows = decode_layout(units), decode_rows(units.crtc)
        self._tables = decode_tables(units, self._layout, True)
        self.beam = Beam(clock_hz, self._layout.timing)
        self.picture_size = self._picture_size()
        self.retraces = 0
        self.start_address = 0  # as latched at the last retrace
        self.vertical_interrupt = False
        self._interrupts = False  # whether the end of the display raises it
        # Before `shown_until`, only cells before `split_end` or in the shown range can show.
        self.split_end, self.shown_start, self.shown_end = 0, 0, PLANE_SIZE
        self.shown_until = self.beam.next_retrace(0) or NEVER
        self._scanout: Scanout | None = None
        self._tinting = Tinting()
        self._above = True  # between a retrace and the display that follows it
        self._picture, self._tints = Picture(self._layout, 1, 0), self._tinting.so_far(self._tint())
        self._frame: Frame | None = None  # of those two, once it has been asked for
        self._frames = 0
        self._blink = False  # which half of a blink the frame is in
        self._lines = 0  # the beam's count of the first line whose events are still to come
        self._lines_to_event = _lines_to_events(self.beam.timing)
        self._next_event = 0
        self._next_line = 0  # before this time, every line begun is in a band
        self._changed = True  # since the last finished frame began
        self._changed_in_frame = True  # since the frame being scanned began
        units.dac.before_recolour = self._before_recolour

    def advance(self, now: int) -> None:
        """Let every event up to `now` happen."""
        if now < self._next_event:
            return
        timing, begun = self.beam.timing, self.beam.lines_begun(now)
        frame_lines, display_lines = timing.frame_lines, timing.display_lines
        while self._lines < begun:
            line = self._lines % frame_lines
            if line == display_lines % frame_lines:
                self._end_frame()
                self.vertical_interrupt |= self._interrupts
            if line == 0:
                if self._scanout:  # a change of timing made the beam miss its last line
                    self._end_frame()
                if (unseen := (begun - self._lines) // frame_lines - 2) > 0:
                    self._skip_frames(unseen)
                self._begin_frame()
            if line == timing.retrace_start and timing.retrace_lines:
                self._retrace()
            self._lines += self._lines_to_event[line]
        self._next_event = self.beam.line_time(self._lines)

    def last_frame(self, now: int) -> Frame:
        self.advance(now)
        if self._frame is None:
            self._frame = ScannedFrame(self._picture, self._tints)
        return self._frame

    def next_interrupt(self, now: int) -> int | None:
        """When the vertical interrupt will be raised, if it is armed and not raised already."""
        self.advance(now)
        if self.vertical_interrupt or not self._interrupts:
            return None
        return self.beam.next_time_at(self.beam.timing.display_lines, now)

    def before_change(self, now: int) -> None:
        """A register that shapes the picture is about to change."""
        if now >= self._next_line:
            self._record_lines_begun(now)
        if now >= self._units.dac.steady_until:
            self._before_recolour(now)

    def before_rows_change(self, now: int) -> None:
        """The same, for a register that leaves the colours alone."""
        if now >= self._next_line:
            self._record_lines_begun(now)
        self._changed = self._changed_in_frame = True

    def before_write(self, start: int, end: int, now: int) -> None:
        """Those cells are about to be written."""
        if now >= self.shown_until:
            self.advance(now)
        if start < self.shown_end and (end > self.shown_start or start < self.split_end):
            if now >= self._next_line:
                self._record_lines_begun(now)
            self._changed = self._changed_in_frame = True
            scanout = self._scanout
            if scanout and scanout.text and scanout.reaches_fonts(self._layout, start, end):
                scanout.text = None

    def steady_until(self, start: int, end: int, now: int) -> int:
        """Until when the beam will not look at those cells."""
        if now >= self.shown_until:
            self.advance(now)
        if start >= self.shown_end or (end <= self.shown_start and start >= self.split_end):
            return self.shown_until
        if now >= self._next_line:
            self._record_lines_begun(now)
        if not self._scanout:
            return self._next_event
        lines = self._scanout.lines_until_read(self._layout, self._rows, start, end)
        return min(self.beam.line_now(now, lines)[1], self._next_event)

    def admits(self, start: int, end: int, now: int, until: int) -> bool:
        """Make ready for those cells to be written at once, unless the beam would tell."""
        hidden = start >= self.shown_end or (end <= self.shown_start and start >= self.split_end)
        if hidden and until < self.shown_until:
            return True
        self.before_write(start, end, now)
        return until < self._next_line or until < self.steady_until(start, end, now)

    def hidden_around(self, cell: int) -> range:
        """The run of hidden cells that holds that one. It is empty if the cell may be shown."""
        if cell >= self.shown_end:
            return range(self.shown_end, PLANE_SIZE)
        above = range(self.split_end, self.shown_start)
        return above if cell in above else range(0)

    def tables_changed(self) -> None:
        """Follows `before_change` and a write to the attribute controller or the PEL mask."""
        units = self._units
        self._tables = decode_tables(units, self._layout, units.attribute.display_has_palette)

    def rows_changed(self) -> bool:
        """Follows a write to a register of `Rows`. True if the picture's size has changed."""
        self._rows = decode_rows(self._units.crtc)
        self._find_shown_cells()
        size, self.picture_size = self.picture_size, self._picture_size()
        return size != self.picture_size

    def registers_changed(self, now: int) -> None:
        """Follows `before_change` and a write to any register."""
        units = self._units
        self._layout = decode_layout(units)
        armed = bool(units.crtc.interrupt_armed)
        self.vertical_interrupt &= armed
        self._interrupts = armed and not units.crtc.interrupt_off
        if self._layout.timing != self.beam.timing:
            self._retime(now)
        if self._scanout:  # for the cursor, and fonts written while the screen was off
            self._scanout.text = None
        units.dac.steady_until = now
        self.tables_changed()
        self.rows_changed()

    def _picture_size(self) -> tuple[int, int]:
        layout = self._layout
        return layout.width, -(-layout.timing.display_lines // line_step(layout, self._rows))

    def _retime(self, now: int) -> None:
        timing = self._layout.timing
        self.beam.retime(timing, now)
        line = self.beam.lines_begun(now) - 1
        if line >= timing.display_lines:
            self._end_frame()
        self._lines_to_event = _lines_to_events(timing)
        self._lines = line + self._lines_to_event[line]
        self._next_event = self.beam.line_time(self._lines)
        self._next_line = now
        self.shown_until = self.beam.next_retrace(now) or NEVER

    def _record_lines_begun(self, now: int) -> None:
        if now >= self._next_event:
            self.advance(now)
        if self._scanout:
            line, self._next_line = self.beam.line_now(now)
            self._scanout.record(self._layout, self._rows, self._tables[self._blink], line + 1)
        else:
            self._next_line = self._next_event

    def _before_recolour(self, now: int) -> None:
        if now >= self._next_event:
            self.advance(now)
        self._changed = self._changed_in_frame = True
        line, until = self.beam.line_now(now)
        if not self._above:
            self._tinting.note(self._tint(), line + 1)
        elif line >= self._layout.dark_until:
            self._tinting.note(self._tint(), line + 1 - self.beam.timing.frame_lines)
        else:  # no line has shown a colour yet
            _, until = self.beam.line_now(now, self._layout.dark_until - line - 1)
            self._units.dac.take_in_writes()
        self._units.dac.steady_until = until if until < self._next_event else self._next_event

    def _tint(self) -> Tint:
        dac = self._units.dac
        overscan = self._units.attribute.values[OVERSCAN] & dac.pel_mask
        return dac.colours(), overscan, self._layout

    def _skip_frames(self, count: int) -> None:
        """Nobody can see any but the last of a run of frames in which nothing was written."""
        timing = self.beam.timing
        self._lines += count * timing.frame_lines
        self._frames += count
        self.retraces += count if timing.retrace_lines else 0
        self._changed = True

    def _begin_frame(self) -> None:
        self._frames += 1
        self._blink = bool(self._frames & CHARACTER_BLINK)
        layout = self._layout
        if (layout.text or layout.blink) and self._frames % CURSOR_BLINK == 0:
            self._changed = True
        if not self._above:
            self._tinting.clear()
        self._above, self._changed_in_frame = False, self._tinting.begun
        self._scanout = Scanout(self._units, layout, self._rows, self.start_address, self._frames)

    def _end_frame(self) -> None:
        scanout, self._scanout = self._scanout, None
        if scanout is None:
            return
        if self._changed:  # otherwise the last frame stands for this one too
            self._picture, tint = scanout.picture, self._tint()
            lines = self.beam.timing.display_lines
            scanout.record(self._layout, self._rows, self._tables[self._blink], lines)
            if scanout.line < self._picture.lines:  # the display was cut short
                self._tinting.note(tint, scanout.line)
                self._tinting.note((_BLACK, *tint[1:]), self._picture.lines)
            self._tints, self._frame = self._tinting.so_far(tint), None
        self._changed = self._changed_in_frame

    def _retrace(self) -> None:
        self.retraces += 1
        if not self._scanout and not self._above:
            # The frame was finished as if nothing would change in the border below it.
            if self._changed and (tints := self._tinting.so_far(self._tint())) != self._tints:
                self._tints, self._frame = tints, None
            self._above = True
            self._tinting.clear()
        values = self._units.crtc.values
        start = values[START_HIGH] << 8 | values[START_LOW]
        if start != self.start_address:
            self.start_address = start
            self._changed = self._changed_in_frame = True
        self.shown_until = self.beam.line_time(self._lines + self.beam.timing.frame_lines)
        self._find_shown_cells()

    def _find_shown_cells(self) -> None:
        self.before_showing()
        if self._scanout:  # the counters are under way, from registers that have since changed
            shown = 0, 0, 0 if self._layout.screen_off else PLANE_SIZE
        else:
            panned = bool(self._units.attribute.values[PEL_PANNING])
            shown = shown_cells(self._layout, self._rows, self.start_address, panned)
        self.split_end, self.shown_start, self.shown_end = shown


@lru_cache(maxsize=64)
def _lines_to_events(timing: Timing) -> tuple[int, ...]:
    """For each line of a frame, how much further on the next event is."""
    steps: list[int] = []
    for event in sorted({timing.retrace_start, timing.display_lines, timing.frame_lines}):
        steps += range(min(event, timing.frame_lines) - len(steps), 0, -1)
    return tuple(steps)
