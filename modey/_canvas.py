"""Drawing, in pixels, on any rectangle of video memory."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from modey._blitter import Blitter, Surface
from modey._colours import Colour
from modey._font import Font
from modey._geometry import (
    circle_shape,
    intersection,
    line_points,
    rounded,
    rounded_area,
    rounded_point,
    safe_strips,
    visible,
)
from modey._inks import Inks
from modey._picture import Area, Picture, opaque, stencil
from modey._plans import plan_copy, plan_fill, plan_picture
from modey._verbs import VERBS, check_put
from modey._vga import PLANES

_HALVES_BEFORE_X = {"left": 0, "centre": 1, "center": 1, "right": 2}


class Canvas:
    """A page, the panel, or off-screen memory. A `Screen` makes them, and is one itself.

    Coordinates count pixels from the top left corner, and are rounded. An area is
    (x, y, width, height). Whatever falls outside `clip` is left out. A colour is a palette
    entry, or "#rrggbb".
    """

    def __init__(
        self, blitter: Blitter, surface: Surface, width: int, height: int, inks: Inks | None = None
    ) -> None:
        self._inks = inks or Inks()
        self._blitter = blitter
        self._surface = surface
        self._size = width, height
        self._clip: Area = (0, 0, width, height)
        self._camera = 0, 0

    @property
    def width(self) -> int:
        """In pixels."""
        return self._size[0]

    @property
    def height(self) -> int:
        """In pixels."""
        return self._size[1]

    @property
    def clip(self) -> Area:
        """The area that drawing is confined to. Set it to None for the whole canvas."""
        return self._clip

    @clip.setter
    def clip(self, area: Area | None) -> None:
        whole = (0, 0, *self._size)
        self._clip = whole if area is None else intersection(rounded_area(area), whole)

    @property
    def camera(self) -> tuple[int, int]:
        """The coordinates that the top left corner has. `clip` takes no notice of it."""
        return self._camera

    @camera.setter
    def camera(self, corner: tuple[float, float]) -> None:
        self._camera = rounded_point(*corner)

    def draw(self, picture: Picture, x: float, y: float, part: Area | None = None) -> None:
        """Draw a picture, or the area `part` of it, with its top left corner at (x, y).

        Costs an access a pixel. A solid or sprite whose own left edge falls on a multiple of 4
        costs half that, wherever four pixels together are opaque.
        """
        picture = self._inks.picture(picture)
        x, y = self._place(x, y)
        clip_x, clip_y, clip_width, clip_height = self._clip
        width, height = picture.size
        left = top = 0
        if part is not None or not (
            0 <= x - clip_x <= clip_width - width and 0 <= y - clip_y <= clip_height - height
        ):
            part = (0, 0, width, height) if part is None else rounded_area(part)
            left, top, width, height = visible(part, picture.size, x, y, self._clip)
            if not (width and height):
                return
            x, y = x + left - part[0], y + top - part[1]
        blitter, surface = self._blitter, self._surface
        if blitter.watchers:
            mark = opaque(picture, (left, top, width, height))
            blitter.announce(surface, (x, y, width, height), mark)
        home = blitter.stored.get(picture)
        address, phase = surface.locate(x, y)
        plan = plan_picture(picture, (phase, left, top, width, height, home is not None))
        source, source_stride, _ = home or (0, 0, 0)
        source += top * source_stride + left // PLANES
        blitter.run(plan, address, surface.stride, source, source_stride)

    def draw_many(self, placements: Iterable[tuple[Picture, float, float]]) -> None:
        """`draw` each (picture, x, y) in turn: much quicker for a run of solids of one size.

        Such a run leaves interrupts on, so no handler may use the card's latches meanwhile.
        """
        blitter, surface, (camera_x, camera_y) = self._blitter, self._surface, self._camera
        left, top, clip_width, clip_height = self._clip
        # The clip and the addresses are moved by the camera, so that no picture need be.
        left, top, skew = left + camera_x, top + camera_y, surface.skew - camera_x
        stride, tiles, watchers = surface.stride, blitter.tiles, blitter.watchers
        address = surface.address - camera_y * stride
        sources: list[int] = []
        targets: list[int] = []
        shape = 0, 0, 0
        right = bottom = 0  # the last place for a tile of that shape
        for picture, x, y in placements:
            if type(x) is not int or type(y) is not int:
                x, y = rounded_point(x, y)
            if tile := tiles.get(picture):
                source, its_shape = tile
                if its_shape != shape:
                    if sources:
                        blitter.copy_tiles(sources, targets, shape, stride)
                    shape = its_shape
                    right, bottom = left + clip_width - shape[0], top + clip_height - shape[1]
                if left <= x <= right and top <= y <= bottom and not (x + skew) % PLANES:
                    if watchers:
                        blitter.announce(surface, (x - camera_x, y - camera_y, *shape[:2]), True)
                    sources.append(source)
                    targets.append(address + y * stride + (x + skew) // PLANES)
                    continue
            if sources:
                blitter.copy_tiles(sources, targets, shape, stride)
            self.draw(picture, x, y)
        if sources:
            blitter.copy_tiles(sources, targets, shape, stride)

    def copy(
        self, source: "Canvas", area: Area | None = None, to: tuple[float, float] | None = None
    ) -> None:
        """Copy an area of a canvas (all of it by default) to the same place on this, or to `to`.

        The two may overlap. Costs half an access a pixel if the move is a multiple of 4 across, and
        two otherwise.
        """
        if not isinstance(source, Canvas):
            raise TypeError(f"copy takes a Canvas, not {type(source).__name__}: draw() a Picture")
        surface, size = source._surface, source._size  # noqa: SLF001 (another of this class)
        left, top = source.camera
        area = (left, top, *size) if area is None else rounded_area(area)
        area = area[0] - left, area[1] - top, area[2], area[3]
        x, y = area[:2] if to is None else self._place(*to)
        dx, dy = x - area[0], y - area[1]
        area = visible(area, size, x, y, self._clip)
        if not (area[2] and area[3]):
            return
        self._blitter.announce(surface, area, False)
        self._blitter.announce(self._surface, (area[0] + dx, area[1] + dy, *area[2:]), True)
        strips = safe_strips(area, dx, dy) if surface == self._surface else (area,)
        for left, top, width, height in strips:
            origin, source_phase = surface.locate(left, top)
            target, phase = self._surface.locate(left + dx, top + dy)
            plan = plan_copy(source_phase, phase, width, height)
            self._blitter.run(plan, target, self._surface.stride, origin, surface.stride)

    def clear(self, colour: Colour = 0) -> None:
        """Fill all of `clip`."""
        self._fill(self._clip, colour)

    def fill(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """Fill a rectangle. Costs a quarter of an access a pixel."""
        area = (*self._place(x, y), *rounded_point(width, height))
        self._fill(intersection(area, self._clip), colour)

    def rectangle(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """Draw the outermost pixels of a rectangle."""
        x, y, width, height = rounded(x, y, width, height)
        if width > 0 and height > 0:
            self.fill(x, y, width, 1, colour)
            self.fill(x, y + height - 1, width, 1, colour)
            self.fill(x, y + 1, 1, height - 2, colour)
            self.fill(x + width - 1, y + 1, 1, height - 2, colour)

    def circle(
        self, x: float, y: float, radius: float, colour: Colour, *, filled: bool = False
    ) -> None:
        """Draw a ring or a disc about (x, y), as many pixels high as it is wide."""
        (x, y), ink = self._place(x, y), self._inks.colour(colour)
        radius = round(radius)
        span = 2 * radius + 1
        area = intersection((x - radius, y - radius, span, span), self._clip)
        if area[2] and area[3]:
            picture = stencil(circle_shape(x, y, radius, area, filled), ink)
            self.draw(picture, area[0] + self._camera[0], area[1] + self._camera[1])

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: Colour) -> None:
        """Draw a line, both ends included."""
        x1, y1, x2, y2 = rounded(x1, y1, x2, y2)
        if x1 == x2 or y1 == y2:
            self.fill(min(x1, x2), min(y1, y2), abs(x2 - x1) + 1, abs(y2 - y1) + 1, colour)
            return
        points = line_points(*self._place(x1, y1), *self._place(x2, y2), self._clip)
        self._blitter.plot(self._surface, points, self._inks.colour(colour))

    def pset(self, x: float, y: float, colour: Colour) -> None:
        """Set one pixel."""
        (x, y), colour = self._place(x, y), self._inks.colour(colour)
        left, top, width, height = self._clip
        if 0 <= x - left < width and 0 <= y - top < height:
            self._blitter.plot(self._surface, [(x, y)], colour)

    def point(self, x: float, y: float) -> int:
        """The colour of one pixel, or as in QuickBASIC -1 if it is off the canvas."""
        x, y = self._place(x, y)
        if not (0 <= x < self.width and 0 <= y < self.height):
            return -1
        return int(self._blitter.read(self._surface, x, y, 1, 1)[0, 0])

    def text(
        self,
        string: object,
        x: float,
        y: float,
        colour: Colour | None = None,
        font: Font | None = None,
        align: Literal["left", "centre", "center", "right"] = "left",
    ) -> None:
        """Write over what is there, from row y down. `align` says which part of a line is at x.

        Without `colour` the glyphs keep their own; without `font` it is the built-in 8x8 one.
        """
        if align not in _HALVES_BEFORE_X:
            raise ValueError(f"align is left, centre or right, not {align!r}")
        if not isinstance(font, Font | None):
            raise TypeError(f"font is a Font, such as Font.builtin(16), not {font!r}")
        x, y = rounded_point(x, y)
        font, ink = font or Font.builtin(), None if colour is None else self._inks.colour(colour)
        for number, line in enumerate(str(string).split("\n")):
            picture = font.render(line, ink)
            left = x - picture.width * _HALVES_BEFORE_X[align] // 2
            self.draw(picture, left, y + number * font.height)

    def get(self, x: float, y: float, width: float, height: float) -> Picture:
        """QuickBASIC's GET: read a rectangle, which must lie on the canvas, into system memory."""
        area = (*self._place(x, y), round(width), round(height))
        if min(area[2:]) < 1 or intersection(area, (0, 0, *self._size)) != area:
            raise ValueError(f"{area} is not an area of a {self.width}x{self.height} canvas")
        return Picture(self._blitter.read(self._surface, *area))

    def put(
        self,
        picture: Picture,
        x: float,
        y: float,
        verb: Literal["pset", "preset", "and", "or", "xor"] = "xor",
        mask: Picture | None = None,
    ) -> None:
        """QuickBASIC's PUT: combine every pixel of a picture with what is there.

        A `mask` sprite (255 where the background stays, 0 under the picture) is put first, with
        AND; the verb must then be OR or XOR.
        """
        picture = self._inks.picture(picture)
        (x, y), action = self._place(x, y), verb.lower()
        check_put(picture, action, mask)
        left, top, width, height = visible((0, 0, *picture.size), picture.size, x, y, self._clip)
        if not (width and height):
            return
        x, y, crop = x + left, y + top, np.s_[top : top + height, left : left + width]
        old = new = picture.pixels[crop]
        if action not in ("pset", "preset"):
            old = self._blitter.read(self._surface, x, y, width, height)
        if mask is not None:
            old = old & mask.pixels[crop]
        self.draw(Picture(VERBS[action](old, new)), x + self._camera[0], y + self._camera[1])

    def _place(self, x: float, y: float) -> tuple[int, int]:
        """From the program's coordinates to the surface's."""
        x, y = rounded_point(x, y)
        return x - self._camera[0], y - self._camera[1]

    def _fill(self, area: Area, colour: Colour) -> None:
        colour = self._inks.colour(colour)
        x, y, width, height = area
        if width and height:
            self._blitter.announce(self._surface, area, True)
            address, phase = self._surface.locate(x, y)
            plan = plan_fill(phase, width, height)
            self._blitter.run(plan, address, self._surface.stride, colour=colour)
