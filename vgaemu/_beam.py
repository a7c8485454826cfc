"""Where the beam is at any time, worked out from the CRTC's timing."""

from dataclasses import dataclass
from functools import lru_cache
from math import gcd

import numpy as np
from numpy.typing import NDArray

from vgaemu._crtc import Crtc
from vgaemu._general import General
from vgaemu._sequencer import Sequencer

# Clock selects 2 and 3 name an external clock that is not fitted; they repeat the first two.
_DOT_CLOCKS = (25_175_000, 28_322_000)

_LATEST_LISTED = 1 << 62  # numpy's integers end soon after

DISPLAY_DISABLED, VERTICAL_RETRACE = 0x01, 0x08  # bits of Input Status 1


@dataclass(frozen=True, slots=True)
class Timing:
    """The shape of a frame in dots and scan lines, counted from its first displayed dot.

    `retrace_lines` is 0 when the registers make no vertical retrace.
    """

    dot_hz: int
    line_dots: int
    display_dots: int
    frame_lines: int
    display_lines: int
    retrace_start: int
    retrace_lines: int

    @property
    def line_hz(self) -> float:
        """Scan lines a second."""
        return self.dot_hz / self.line_dots

    @property
    def frame_hz(self) -> float:
        """Frames a second."""
        return self.line_hz / self.frame_lines


def decode_timing(general: General, sequencer: Sequencer, crtc: Crtc) -> Timing:
    character_dots = 8 if sequencer.eight_dots else 9
    characters = crtc.horizontal_total + 5
    lines, start = crtc.vertical_total + 2, crtc.vertical_retrace_start
    retrace = (crtc.vertical_retrace_end - start - 1) % 16 + 1
    if start >= lines or not crtc.sync_enable:
        retrace = 0
    elif start + retrace > lines:  # the line count restarts before its low bits match
        retrace = min(lines - start + crtc.vertical_retrace_end, lines - 1)
    by_2 = crtc.lines_by_2
    return Timing(
        dot_hz=_DOT_CLOCKS[general.clock_select & 1] >> sequencer.half_dot_clock,
        line_dots=characters * character_dots,
        display_dots=min(crtc.horizontal_display_end + 1, characters) * character_dots,
        frame_lines=lines << by_2,
        display_lines=min(crtc.vertical_display_end + 1, lines) << by_2,
        retrace_start=start << by_2,
        retrace_lines=retrace << by_2,
    )


class Beam:
    """Converts between the clock and dots, exactly: nothing is rounded from frame to frame.

    Dots and lines are counted on through the frames, from the frame of the last change of timing.
    """

    # `_dots` and `_time` are spelled out wherever a program comes on every frame or every line.

    def __init__(self, clock_hz: int, timing: Timing) -> None:
        self._clock_hz = clock_hz
        self._start(timing, 0, 0)

    def retime(self, timing: Timing, now: int) -> None:
        """Go on from the same place; a count that is past its new total ends at once."""
        line, dot = self.position(now)
        line, dot = min(line, timing.frame_lines - 1), min(dot, timing.line_dots - 1)
        self._start(timing, now, line * timing.line_dots + dot)

    def _start(self, timing: Timing, now: int, dots: int) -> None:
        self.timing, self._epoch, self._epoch_dots = timing, now, dots
        common = gcd(self._clock_hz, timing.dot_hz)  # small numbers divide twice as fast
        self._clocks, self._per_dots = self._clock_hz // common, timing.dot_hz // common
        # Programs poll Input Status 1, so it is kept until it may next change.
        self.last_status = self.status_until = 0
        # When each displayed line of a frame begins and ends, and then when the next frame begins.
        self.edges: list[int] = []
        # The last retrace that was asked about, and the beginning of the one after it.
        self._began = self._ended = self._retrace = 0

    def lines_begun(self, now: int) -> int:
        dots = self._epoch_dots + (now - self._epoch) * self._per_dots // self._clocks
        return dots // self.timing.line_dots + 1

    def line_time(self, line: int) -> int:
        """When that line begins."""
        dots = self._epoch_dots - line * self.timing.line_dots
        return self._epoch - dots * self._clocks // self._per_dots

    def position(self, now: int) -> tuple[int, int]:
        """The scan line within the frame, and the dot within that line."""
        line, dot = divmod(self._dots(now), self.timing.line_dots)
        return line % self.timing.frame_lines, dot

    def next_time_at(self, line: int, after: int) -> int:
        """The first time later than `after` at which that line of a frame begins."""
        begun = self.lines_begun(after)
        return self.line_time(begun + (line - begun) % self.timing.frame_lines)

    def next_retrace(self, after: int) -> int | None:
        if not self._began <= after < self._retrace:  # a machine asks several times a frame
            timing = self.timing
            if not timing.retrace_lines:
                return None
            line = self.lines_begun(after) - 1
            line -= (line - timing.retrace_start) % timing.frame_lines
            self._began = self.line_time(line)
            self._ended = self.line_time(line + timing.retrace_lines)
            self._retrace = self.line_time(line + timing.frame_lines)
        return self._retrace

    def retrace_edge(self, in_retrace: int, now: int) -> int | None:
        """The first time from `now` on that Vertical Retrace is so; None if it never changes."""
        begins = self._retrace if self._began <= now < self._retrace else self.next_retrace(now)
        if begins is None or begins == self._ended:
            return None
        if now < self._ended:
            return now if in_retrace else self._ended
        return begins if in_retrace else now

    def line_now(self, now: int, more: int = 0) -> tuple[int, int]:
        """The line within the frame, and when the next begins, or the one `more` after that."""
        timing, epoch, epoch_dots = self.timing, self._epoch, self._epoch_dots
        line = (epoch_dots + (now - epoch) * self._per_dots // self._clocks) // timing.line_dots
        dots = (line + 1 + more) * timing.line_dots
        return line % timing.frame_lines, epoch - (
            epoch_dots - dots
        ) * self._clocks // self._per_dots

    def list_edges(self, now: int) -> list[int]:
        """Fill `edges`, for the frame under way. A raster effect waits for 800 of them."""
        timing = self.timing
        first = (self.lines_begun(now) - 1) // timing.frame_lines * timing.frame_lines
        # Rounded up, as by `_time`; but from the frame's beginning, so that the products are small.
        scaled = (first * timing.line_dots - self._epoch_dots) * self._clocks + self._per_dots - 1
        begins, rest = divmod(scaled, self._per_dots)
        begins += self._epoch
        if timing.display_dots == timing.line_dots or begins > _LATEST_LISTED:
            return []
        times = (_edge_dots(timing) * self._clocks + rest) // self._per_dots + np.int64(begins)
        edges: list[int] = times.tolist()
        self.edges = edges
        return edges

    def status(self, now: int) -> int:
        """Input Status 1 (IBM, 2-45). Until `status_until`, it stays as `last_status`."""
        timing, dots = self.timing, self._dots(now)
        line, dot = dots // timing.line_dots % timing.frame_lines, dots % timing.line_dots
        status = 0
        if line >= timing.display_lines or dot >= timing.display_dots:
            status = DISPLAY_DISABLED
        if (line - timing.retrace_start) % timing.frame_lines < timing.retrace_lines:
            status |= VERTICAL_RETRACE
        edge = timing.display_dots if dot < timing.display_dots else timing.line_dots
        self.last_status, self.status_until = status, self._time(dots - dot + edge)
        return status

    def next_status_change(self, mask: int, now: int) -> int | None:
        """When one of those bits of Input Status 1 next changes; None if none ever will."""
        retrace = self._next_retrace_edge(now) if mask & VERTICAL_RETRACE else None
        display = self._next_display_edge(now) if mask & DISPLAY_DISABLED else None
        if retrace is None or display is None:
            return display if retrace is None else retrace
        return min(retrace, display)

    def _next_retrace_edge(self, now: int) -> int | None:
        edge = self.retrace_edge(True, now)
        return self.retrace_edge(False, now) if edge == now else edge

    def _next_display_edge(self, now: int) -> int | None:
        timing = self.timing
        line, dot = self.position(now)
        if line >= timing.display_lines:
            return self.next_time_at(0, now)
        if dot >= timing.display_dots:
            return self.next_time_at(line + 1 if line + 1 < timing.display_lines else 0, now)
        if timing.display_dots < timing.line_dots:
            return self._time(self._dots(now) - dot + timing.display_dots)
        if timing.display_lines < timing.frame_lines:
            return self.next_time_at(timing.display_lines, now)
        return None

    def _dots(self, now: int) -> int:
        return self._epoch_dots + (now - self._epoch) * self._per_dots // self._clocks

    def _time(self, dots: int) -> int:
        return self._epoch - (self._epoch_dots - dots) * self._clocks // self._per_dots


@lru_cache(maxsize=16)
def _edge_dots(timing: Timing) -> NDArray[np.int64]:
    begins = np.arange(timing.display_lines, dtype=np.int64) * timing.line_dots
    ends = begins + timing.display_dots
    return np.append(np.stack([begins, ends], axis=1), timing.frame_lines * timing.line_dots)
