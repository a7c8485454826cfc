"""The text logic. Plane 0 holds a character, plane 1 its attribute and plane 2 the fonts."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from vgaemu._layout import Layout
from vgaemu._planes import DOTS, PLANE_SIZE

Bytes = NDArray[np.uint8]

CURSOR_BLINK, CHARACTER_BLINK = 8, 16  # frames for which each is shown, and then hidden
FONT_SIZE, _GLYPH_SIZE = 0x2000, 32

_NINE_DOTS = np.dtype([("eight", np.uint64), ("ninth", np.uint8)])


class Text(NamedTuple):
    """What a line of text needs besides its characters."""

    fonts: bytes  # the one for attribute bit 3 clear; then, if it is another, the one for it set
    cursor_location: int


def copy_text(raw: bytearray, font_maps: tuple[int, int], cursor_location: int) -> Text:
    fonts = np.frombuffer(raw, np.uint8)[2::4].reshape(-1, FONT_SIZE)
    return Text(
        b"".join(fonts[font].tobytes() for font in dict.fromkeys(font_maps)), cursor_location
    )


def draw_text(
    layout: Layout,
    text: Text,
    cells: NDArray[np.uint32],
    rows: NDArray[np.uint16],
    scans: NDArray[np.uint16],
    frame: int,
) -> Bytes:
    """The dots of those cells, for lines with those first address counts and row scans."""
    words = cells.astype(np.uint16)
    codes, attributes = words.astype(np.uint8), (words >> 8).astype(np.uint8)
    places = (words & 0xFF) * _GLYPH_SIZE + scans
    if len(text.fonts) > FONT_SIZE:
        places += (words >> 11 & 1) * FONT_SIZE
    glyphs = np.frombuffer(text.fonts, np.uint8).take(places, mode="wrap")
    # Whatever lights or hides a character's line does so to all its dots, the ninth included.
    whole = ((attributes & 0x77) == 0x01) & (scans == layout.underline)  # as on the MDA
    shown = attributes < 0x80 if layout.blink and frame & CHARACTER_BLINK else np.True_
    if layout.cursor_lines and not frame & CURSOR_BLINK:
        cursor = _cursor(layout, text, rows, scans)
        whole, shown = whole | cursor, shown | cursor
    glyphs |= whole * np.uint8(0xFF)
    background = attributes >> 4 & (7 if layout.blink else 15)
    to_foreground = (attributes & 15 ^ background) * shown
    eight: NDArray[np.uint64] = DOTS.take(glyphs, mode="wrap")
    eight *= to_foreground
    eight ^= DOTS[0xFF] * background.astype(np.uint64)
    if not layout.nine_dots:
        return eight.view(np.uint8)
    joins = whole | (codes & 0xE0 == 0xC0) if layout.line_graphics else whole
    nine = np.empty(glyphs.shape, _NINE_DOTS)
    nine["eight"], nine["ninth"] = eight, (glyphs & joins) * to_foreground ^ background
    return nine.view(np.uint8)


def _cursor(
    layout: Layout, text: Text, rows: NDArray[np.uint16], scans: NDArray[np.uint16]
) -> NDArray[Any]:
    counts = rows + (np.arange(layout.characters + 1, dtype=np.uint16) >> layout.count_shift)
    cursor: NDArray[Any] = counts == (text.cursor_location + layout.cursor_skew) % PLANE_SIZE
    cursor &= (scans >= layout.cursor_lines.start) & (scans < layout.cursor_lines.stop)
    return cursor
