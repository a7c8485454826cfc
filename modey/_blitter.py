"""Running plans on the bus."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

import bsv
from modey import _plans
from modey._bus import Bus
from modey._geometry import outline
from modey._picture import Area, Picture, Pixels
from modey._plans import BURST_ACCESSES, COPY, Mask, Plan
from modey._vga import PLANES

_TILE_SET_UP_ACCESSES = (len(_plans.LATCH_COPIES) + 1) * _plans.OUTW_ACCESSES


class Surface(NamedTuple):
    """Where a rectangle of pixels lies in video memory."""

    address: int  # physical
    stride: int  # bytes from one row to the next
    skew: int = 0  # the plane of its first pixel

    def locate(self, x: int, y: int) -> tuple[int, int]:
        """The address of a pixel's byte, and its plane."""
        column, plane = divmod(x + self.skew, PLANES)
        return self.address + y * self.stride + column, plane


TileShape: TypeAlias = tuple[int, int, int]  # width and height in pixels, and stride
Tile: TypeAlias = tuple[int, TileShape]  # with its address
Mark: TypeAlias = bool | Mask  # which pixels of an area change: all, none, or these
Watcher: TypeAlias = Callable[[Surface, Area, Mark], None]


class Blitter:
    """What the canvases of one screen share: the bus, its tally, and the stored pictures."""

    def __init__(self, bus: Bus) -> None:
        self.bus = bus
        self.spent = 0
        self.stored: dict[Picture, Surface] = {}
        self.tiles: dict[Picture, Tile] = {}  # those of them that one latch copy draws
        self.watchers: list[Watcher] = []

    def announce(self, surface: Surface, area: Area, mark: Mark) -> None:
        """Tell the watchers of an area that is about to be drawn on, or read."""
        for watcher in self.watchers:
            watcher(surface, area, mark)

    def run(
        self,
        plan: Plan,
        target: int,
        stride: int,
        source: int = 0,
        source_stride: int = 0,
        colour: int = 0,
    ) -> None:
        """Draw from the byte `target` on. Copies read `source`; fills use `colour`."""
        bus = self.bus
        outw = bus.outw
        self.spent += plan.accesses
        for steps, afterwards in plan.bursts:
            with bus.no_interrupts():
                for registers, kind, column, row, width, height, origin, mask, pixels in steps:
                    for port, word in registers:
                        outw(port, word)
                    address = target + row * stride + column
                    if kind == COPY:
                        start = source + row * source_stride + origin
                        bus.copy_rect(start, address, width, height, source_stride, stride, mask)
                    elif pixels is None:
                        bus.fill_rect(address, width, height, stride, colour)
                    else:
                        bus.write_rect(address, pixels, stride, mask)
                for port, word in afterwards:
                    outw(port, word)

    def keep(self, picture: Picture, surface: Surface) -> None:
        """Note that a picture is stored there."""
        self.stored[picture] = surface
        if picture.transparent is None and not picture.width % PLANES:
            self.tiles[picture] = surface.address, (*picture.size, surface.stride)

    def forget(self, picture: Picture) -> Surface:
        """Undo `keep`, and return where it was."""
        self.tiles.pop(picture, None)
        return self.stored.pop(picture)

    def copy_tiles(
        self, sources: list[int], targets: list[int], shape: TileShape, stride: int
    ) -> None:
        """Latch-copy tiles that are all of one shape, and empty the two lists."""
        bus, width, height = self.bus, shape[0] // PLANES, shape[1]
        self.spent += 2 * len(sources) * width * height + _TILE_SET_UP_ACCESSES
        for port, word in _plans.LATCH_COPIES:
            bus.outw(port, word)
        bus.copy_tiles(sources, targets, width, height, shape[2], stride)
        bus.outw(*_plans.WRITE_MODE_0)
        sources.clear()
        targets.clear()

    def plot(self, surface: Surface, points: list[tuple[int, int]], colour: int) -> None:
        """Set scattered pixels, a plane at a time."""
        if self.watchers and points:
            self.announce(surface, *outline(points))
        bus, (origin, stride, skew) = self.bus, surface
        outw, poke = bus.outw, bus.poke
        for first in range(0, len(points), BURST_ACCESSES):
            by_plane: dict[int, list[int]] = {}
            for x, y in points[first : first + BURST_ACCESSES]:
                column, plane = divmod(x + skew, PLANES)
                by_plane.setdefault(plane, []).append(origin + y * stride + column)
            with bus.no_interrupts():
                for port, word in _plans.PLAIN_WRITES:
                    outw(port, word)
                for plane, addresses in by_plane.items():
                    outw(*_plans.map_mask(1 << plane))
                    for address in addresses:
                        poke(address, colour)
            self.spent += (len(_plans.PLAIN_WRITES) + len(by_plane)) * _plans.OUTW_ACCESSES
        self.spent += len(points)

    def scatter(self, surface: Surface, pixels: Pixels, chosen: Mask) -> None:
        """Write the chosen ones of a run of pixels, which goes on from each row to the next."""
        bus = self.bus
        for first in range(PLANES):
            address, plane = surface.locate(first, 0)
            row, mask = pixels[None, first::PLANES], chosen[None, first::PLANES].copy()
            columns = np.flatnonzero(mask)
            registers = (*_plans.PLAIN_WRITES, _plans.map_mask(1 << plane))
            for start in range(0, len(columns), BURST_ACCESSES):
                burst = columns[start : start + BURST_ACCESSES]
                low, high = int(burst[0]), int(burst[-1]) + 1
                with bus.no_interrupts():
                    for port, word in registers:
                        bus.outw(port, word)
                    bus.write_rect(address + low, row[:, low:high], high - low, mask[:, low:high])
                self.spent += len(burst) + len(registers) * _plans.OUTW_ACCESSES

    def read(self, surface: Surface, x: int, y: int, width: int, height: int) -> Pixels:
        """Read pixels back, a plane at a time."""
        self.announce(surface, (x, y, width, height), False)
        bus, stride = self.bus, surface.stride
        first, phase = surface.locate(x, y)
        columns = _plans.byte_width(phase, width)
        planes = np.zeros((PLANES, height, columns), np.uint8)
        rows = max(1, BURST_ACCESSES // columns)
        for plane in {(phase + n) % PLANES for n in range(min(width, PLANES))}:
            registers = _plans.reading(plane)
            for top in range(0, height, rows):
                band = planes[plane, top : top + rows]
                with bus.no_interrupts():
                    for port, word in registers:
                        bus.outw(port, word)
                    band[:] = bus.read_rect(first + top * stride, columns, len(band), stride)
                self.spent += band.size + len(registers) * _plans.OUTW_ACCESSES
        return bsv.from_planes(planes, width, phase)
