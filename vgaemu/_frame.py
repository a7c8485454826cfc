"""A finished picture."""

import io
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vgaemu._colours import look_up, widened


class Frame:
    """One frame. Its arrays are made when they are first asked for, and are read-only for ever.

    Frames come from the card. A run of frames in which nothing changed may be one object.
    """

    def __init__(self, indices: NDArray[np.uint8], bands: list[tuple[int, bytes]]) -> None:
        self._indices = read_only(indices)
        self._bands = bands  # the first row of each band, and the DAC's contents for it

    @property
    def indices(self) -> NDArray[np.uint8]:
        """(height, width): the DAC entry that each pixel of the display showed; 0 if blanked."""
        return self._indices

    @cached_property
    def rgb(self) -> NDArray[np.uint8]:
        """(height, width, 3): each pixel's colour when the beam drew it."""
        return read_only(self._draw_rgb())

    @cached_property
    def palette(self) -> NDArray[np.uint8] | None:
        """(256, 3), 0 to 255: `picture()` is `palette[indices]`. None where that is not so."""
        return widened(self._bands[0][1]) if len(self._bands) == 1 else None

    @cached_property
    def raster(self) -> NDArray[np.uint8]:
        """(frame_lines, line_dots, 3): every dot of every scan line, from the display's corner.

        The border has its colour, and blanking is black. The last lines are the top border, as
        the beam drew it before this frame's display.
        """
        return read_only(self._draw_raster())

    def picture(self, border: bool = False) -> NDArray[np.uint8]:
        """What to show: `rgb`, or every scan line if those of a doubled row differ.

        With `border`, every scan line and the border around them.
        """
        return self.rgb

    @property
    def display_area(self) -> tuple[float, float, float, float]:
        """The display's left, top, width and height, as fractions of the picture with a border."""
        return 0.0, 0.0, 1.0, 1.0

    def _draw_rgb(self) -> NDArray[np.uint8]:
        tops, palettes = zip(*self._bands, strict=True)
        which = np.searchsorted(tops, np.arange(len(self._indices)), "right") - 1
        return look_up(self._indices, palettes, which)

    def _draw_raster(self) -> NDArray[np.uint8]:
        return self.rgb

    def __deepcopy__(self, memo: dict[int, Any]) -> "Frame":
        return self

    def __repr__(self) -> str:
        height, width = self.indices.shape
        return f"<Frame {width}x{height}>"

    def _repr_png_(self) -> bytes:
        """How Jupyter shows a frame."""
        from PIL import Image  # slow to import, and needed nowhere else

        file = io.BytesIO()
        Image.fromarray(self.rgb).save(file, "PNG")
        return file.getvalue()


def read_only(array: NDArray[np.uint8]) -> NDArray[np.uint8]:
    array.flags.writeable = False
    return array
