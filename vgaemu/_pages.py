"""Any part of video memory as a picture, for a debugger. The beam's own decoder draws it."""

from dataclasses import replace

import numpy as np

from vgaemu._bands import Band, draw_bands, pack_counters, translate
from vgaemu._layout import decode_layout, decode_rows
from vgaemu._palette import decode_tables
from vgaemu._pixels import Pixels
from vgaemu._planes import PLANE_SIZE
from vgaemu._text import copy_text
from vgaemu._units import Units


def draw_memory(units: Units, start: int, count: int) -> Pixels:
    shown, rows = decode_layout(units), decode_rows(units.crtc)
    pitch = rows.pitch or shown.characters
    most = -(-PLANE_SIZE // pitch)
    if not (0 <= start < PLANE_SIZE and 0 < count <= most):
        raise ValueError(f"there are no {count} rows at {start:#x}: use 1 to {most} at 0 to 0xFFFF")
    layout = replace(shown, characters=pitch << shown.count_shift)
    height = rows.height if layout.lines_differ else 1
    first, end = layout.cells(start, start + (count - 1) * pitch + layout.characters)
    raw, text = units.planes.raw, None
    if layout.text:
        text = copy_text(raw, layout.font_maps, units.crtc.cursor_location)
    cells, stop = raw[4 * first : 4 * end], count * height
    counters = pack_counters(0, start, 0, 0, pitch, height, 0, first, end - first)
    band = Band(0, stop, counters, cells, layout, 0, text, None)
    width = layout.characters * (8 + layout.nine_dots) >> layout.eight_bit_pixels
    pixels = np.array(draw_bands([band], np.arange(stop), 0)[:, :width])
    if table := decode_tables(units, layout, has_palette=True)[0]:
        translate(pixels, table)
    return pixels
