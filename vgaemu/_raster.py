"""A frame as the beam drew it: the display's pixels, each line's colours, border and blanking."""

from bisect import bisect_right
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vgaemu._bands import Lines, Picture
from vgaemu._blanking import margins
from vgaemu._colours import look_up, look_up_sixteen, widened
from vgaemu._frame import Frame, read_only
from vgaemu._pixels import Pixels
from vgaemu._tinting import Tints

Numbers = NDArray[Any]


class ScannedFrame(Frame):
    def __init__(self, picture: Picture, tints: Tints) -> None:
        self._picture, (self._tops, self._tints) = picture, tints
        self._timing, self._width = picture.layout.timing, picture.layout.width

    @property
    def indices(self) -> Pixels:
        return self._first_indices

    @cached_property
    def palette(self) -> Pixels | None:
        picture, (first, last) = self._picture, self._display_tints()
        if first != last or self._blanks_display:
            return None
        if picture.step == 2 and len(picture.odd_lines_out()):
            return None
        return widened(self._tints[first][0])

    def picture(self, border: bool = False) -> Pixels:
        return self._with_border if border else self._without_border

    @property
    def display_area(self) -> tuple[float, float, float, float]:
        (left, right), (top, bottom) = self._margins
        width, height = left + self._width + right, top + self._picture.lines + bottom
        return left / width, top / height, self._width / width, self._picture.lines / height

    def _draw_rgb(self) -> Pixels:
        return self._colour(self._first_values, self._first_lines)

    def _draw_raster(self) -> Pixels:
        timing = self._timing
        return self._draw(np.arange(timing.frame_lines), np.arange(timing.line_dots))

    @cached_property
    def _first_lines(self) -> Lines:
        """The lines that `rgb` keeps."""
        return np.arange(0, self._picture.lines, self._picture.step)

    @cached_property
    def _first_values(self) -> Pixels:
        return self._picture.draw_kept()

    @cached_property
    def _first_indices(self) -> Pixels:
        indices = self._picture.to_addresses(self._first_values, self._first_lines)
        if self._blanks_display:
            indices = indices.copy()
            self._blank_display(indices, self._first_lines)
        return read_only(indices)

    @cached_property
    def _blanks_display(self) -> bool:
        return any(layout.blanks_display for _, _, layout in self._tints)

    @cached_property
    def _without_border(self) -> Pixels:
        picture, first = self._picture, self.rgb
        if picture.step == 1:
            return first
        recoloured = range(picture.lines) if self._blanks_display else self._tops
        lines = picture.odd_lines_out()
        if odd := [at for at in recoloured if at & 1 and 0 < at < picture.lines]:
            lines = np.array(sorted({*odd, *lines.tolist()}), np.intp)
        if not len(lines):
            return first
        second = self._colour(picture.draw(lines), lines)
        if np.array_equal(first[lines // 2], second):
            return first
        both = first.repeat(2, axis=0)[: picture.lines]
        both[lines] = second
        return read_only(both)

    @cached_property
    def _with_border(self) -> Pixels:
        (left, right), (top, bottom) = self._margins
        lines = np.arange(-top, self._picture.lines + bottom) % self._timing.frame_lines
        return read_only(self._draw(lines, self._dots(np.arange(-left, self._width + right))))

    @cached_property
    def _margins(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """The border's pixels at the left and right, and its lines above and below."""
        layout, dots = self._picture.layout, self._timing.display_dots
        left, right = (part * self._width // dots for part in margins(layout.blanked_dots, dots))
        return (left, right), margins(layout.blanked_lines, self._picture.lines)

    def _dots(self, columns: Numbers) -> Numbers:
        """The dot in the middle of each column of pixels."""
        timing = self._timing
        dots: Numbers = (2 * columns + 1) * timing.display_dots // (2 * self._width)
        return dots % timing.line_dots

    def _display_tints(self) -> tuple[int, int]:
        """Which tints the first and the last line of the display have."""
        return bisect_right(self._tops, 0), bisect_right(self._tops, self._picture.lines - 1)

    def _colour(self, values: Pixels, lines: Lines) -> Pixels:
        """For lines of the display."""
        picture, (first, last) = self._picture, self._display_tints()
        which = None if first == last else self._which(lines) - first
        palettes = [colours for colours, _, _ in self._tints[first : last + 1]]
        if not self._width % 2 and (addresses := picture.sixteen_addresses()):
            rgb = look_up_sixteen(values, addresses, palettes, which)
        else:
            rgb = look_up(picture.to_addresses(values, lines), palettes, which)
        self._blank_display(rgb, lines)
        return rgb

    def _draw(self, lines: Numbers, dots: Numbers) -> Pixels:
        """The colours at those dots of those lines, wherever they are in the frame."""
        timing, tints, which = self._timing, self._tints, self._which(lines)
        picture = self._picture
        display = picture.to_addresses(self._first_values, self._first_lines)
        if picture.step == 2:
            display = display.repeat(2, axis=0)[: picture.lines]
            odd = picture.odd_lines_out()
            display[odd] = picture.to_addresses(picture.draw(odd), odd)
        overscan = np.array([overscan for _, overscan, _ in tints], np.uint8)[which]
        indices = overscan[:, None].repeat(len(dots), axis=1)
        rows = np.flatnonzero(lines < timing.display_lines)
        columns = np.flatnonzero(dots < timing.display_dots)
        shown = display.take(dots[columns] * self._width // timing.display_dots, axis=1)
        indices[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] = shown
        rgb = look_up(
            indices, [colours for colours, _, _ in tints], which if len(tints) > 1 else None
        )
        self._blank(rgb, lines, dots)
        return rgb

    def _which(self, lines: Numbers) -> NDArray[np.intp]:
        """The tint of each line. Those from the retrace on were drawn before the display."""
        timing = self._timing
        above = lines >= max(timing.retrace_start, timing.display_lines)
        tops = np.array(self._tops, np.intp)
        return np.asarray(tops.searchsorted(lines - above * timing.frame_lines, "right"))

    def _blank_display(self, pixels: Pixels, lines: Lines) -> None:
        if self._blanks_display:
            self._blank(pixels, lines, self._dots(np.arange(self._width)))

    def _blank(self, pixels: Pixels, lines: Numbers, dots: Numbers) -> None:
        layouts, top = [layout for _, _, layout in self._tints], 0
        for layout, run in groupby(layouts[which] for which in self._which(lines).tolist()):
            part = slice(top, top := top + len(list(run)))
            if layout.screen_off:
                pixels[part] = 0
                continue
            # After a change of mode in mid-frame, the dots are no longer the frame's own.
            places = dots.astype(np.int64) * layout.timing.dot_hz // self._timing.dot_hz
            pixels[part, _flags(layout.blanked_dots, places)] = 0
            pixels[part][_flags(layout.blanked_lines, lines[part])] = 0


def _flags(flags: bytes, places: Numbers) -> NDArray[np.bool_]:
    return np.frombuffer(flags, np.bool_).take(places, mode="wrap")
