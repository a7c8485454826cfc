"""Whole strings and rectangles as slices of video memory, where the registers allow it."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import index

import numpy as np
from numpy.typing import NDArray

from vgaemu._beam import DISPLAY_DISABLED, VERTICAL_RETRACE
from vgaemu._dac import DAC_DATA
from vgaemu._datapath import Datapath
from vgaemu._display import Display
from vgaemu._memory import VideoMemory
from vgaemu._planes import LARGEST_TILE, split
from vgaemu._ports import Ports
from vgaemu._units import Units

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_] | None

_COPIES_BEFORE_QUEUE = 16  # so that opening it in vain adds little to each
_MOST_QUEUED = 4096


class Shortcuts:
    """Each method stands for a loop of single accesses that would last from `now` to `end`.

    It does the whole loop at once and returns True; or, if it cannot, or if the beam could tell
    the difference, it does nothing.
    """

    def __init__(self, memory: VideoMemory, units: Units, display: Display, ports: Ports) -> None:
        self.queue = memory.queue
        self._copies_to_queue = _COPIES_BEFORE_QUEUE
        self._memory, self._display = memory, display
        self._planes, self._dac = units.planes, units.dac
        self._ports, self._attribute, self._beam = ports, units.attribute, display.beam
        self._indexed = ports.indexed

    def wait(self, port: int, mask: int, xor: int, now: int, cost: int, limit: int) -> int | None:
        """A wait on bit 0 or bit 3 of Input Status 1, whose reads each take `cost`.

        Returns the time after its last read, if that read begins no later than `limit`.
        """
        if port != self._ports.status_port:
            return None
        edge: int | None
        if mask == DISPLAY_DISABLED:
            edges = self._beam.edges
            if (passed := bisect_right(edges, now)) == len(edges):
                if not (edges := self._beam.list_edges(now)):
                    return None
                passed = bisect_right(edges, now)
            edge = now if passed & 1 == xor else edges[passed]
        elif mask != VERTICAL_RETRACE or (edge := self._beam.retrace_edge(not xor, now)) is None:
            return None
        if edge > limit or (second := now + cost) >= limit or now < edge < second:
            return None
        self._attribute.expects_data = False
        return edge + cost

    def write(self, address: int, data: bytes, now: int, end: int) -> bool:
        """For a few bytes, where making arrays would take longer than the loop."""
        path = self._memory.path or self._memory.decode()
        first, bits = address - path.start, path.cell_bits
        if not (
            0 <= first <= path.sliceable - len(data)
            and path.stores_data
            and self._display.admits(first & bits, first + len(data), now, end)
        ):
            return False
        raw, lane_planes = self._planes.raw, path.lane_planes
        for offset, byte in enumerate(data, first):
            at = 4 * (offset & bits)
            for plane in lane_planes[offset & 3]:
                raw[at + plane] = byte
        return True

    def outw(self, port: int, word: int) -> bool:
        """For a register whose value stays as it is, or whose change cannot show."""
        if port not in self._indexed:
            return False
        unit = self._indexed[port]
        register, value = word & unit.index_mask, word >> 8
        if changed := unit.values[register] ^ value:
            if changed & unit.showing[register]:
                return False
            unit.values[register] = value
            self._memory.path = self.queue.count = None
        unit.index = register
        return True

    def outsb(self, port: int, data: bytes, now: int, end: int) -> bool:
        return port == DAC_DATA and self._dac.try_write_data(data, now, end)

    def copy(self, source: int, target: int, count: int, now: int, end: int) -> bool:
        path = self._memory.path or self._memory.decode()
        source -= path.start
        target -= path.start
        source_end = source + count
        target_end = target + count
        if source < target:
            if source < 0 or source_end > target or target_end > path.copyable or count < 1:
                return False
        elif target < 0 or source_end > path.copyable or count < 1:
            return False
        if not self._display.admits(target, target_end, now, end):
            return False
        cell = self._planes.cell
        self._memory.latches = cell[source_end - 1]
        cell[target:target_end] = cell[source:source_end]
        self._copies_to_queue -= 1
        if not self._copies_to_queue:
            self._copies_to_queue = _COPIES_BEFORE_QUEUE
            self._open_queue(path, source, target, count, now, end)
        return True

    def copy_rect(
        self,
        source: int,
        target: int,
        width: int,
        height: int,
        source_stride: int,
        target_stride: int,
        mask: Mask,
        now: int,
        end: int,
    ) -> bool:
        path = self._memory.path or self._memory.decode()
        start = path.start
        source -= start
        target -= start
        source_end = source + (height - 1) * source_stride + width
        target_end = target + (height - 1) * target_stride + width
        if source < target:
            apart = source >= 0 and source_end <= target and start + target_end <= path.planar_end
        else:
            apart = target >= 0 and target_end <= source and start + source_end <= path.planar_end
        if not (
            apart
            and source_stride >= width <= target_stride
            and self._display.admits(target, target_end, now, end)
        ):
            return False
        planes = self._planes
        if mask is None and path.copyable and width * height <= LARGEST_TILE:
            tile = planes.tiles[width, height, source_stride][source]
            planes.tiles[width, height, target_stride][target] = tile
            self._memory.latches = planes.cell[source_end - 1]
            return True
        read = planes.rectangle(source, width, height, source_stride)
        written = planes.rectangle(target, width, height, target_stride)
        if path.stores_latches:
            _store(path.written_planes, written, read, mask)
        elif path.stores_data and path.read_mode == 0:
            _store(path.written_planes, written, read[:, :, path.read_map], mask)
        else:
            latches = read.view("<u4")[:, :, 0]
            _store(
                path.written_planes,
                written,
                split(path.write(path.read(latches, latches), latches)),
                mask,
            )
        if mask is not None:  # the latches keep the last cell that was not skipped
            row, column = divmod(mask.tobytes().rindex(1), width)
            source_end = source + row * source_stride + column + 1
        self._memory.latches = planes.cell[source_end - 1]
        return True

    def copy_tiles(
        self,
        sources: Sequence[int],
        targets: Sequence[int],
        width: int,
        height: int,
        source_stride: int,
        target_stride: int,
        now: int,
        end: int,
    ) -> bool:
        path = self._memory.path or self._memory.decode()
        start, read, written = path.start, sorted(sources), sorted(targets)
        source, target = index(read[0]) - start, index(written[0]) - start
        source_span = (height - 1) * source_stride + width
        source_end = index(read[-1]) - start + source_span
        target_end = index(written[-1]) - start + (height - 1) * target_stride + width
        if source < target:
            apart = source >= 0 and source_end <= target and target_end <= path.copyable
        else:
            apart = target >= 0 and target_end <= source and source_end <= path.copyable
        if not (
            apart
            and source_stride >= width <= target_stride
            and width * height <= LARGEST_TILE
            and self._display.admits(target, target_end, now, end)
        ):
            return False
        planes = self._planes
        shapes = (width, height, source_stride), (width, height, target_stride)
        planes.copy_tiles(sources, targets, start, *shapes)
        self._memory.latches = planes.cell[index(sources[-1]) - start + source_span - 1]
        return True

    def write_rect(
        self,
        address: int,
        width: int,
        height: int,
        stride: int,
        data: Bytes | int,
        mask: Mask,
        now: int,
        end: int,
    ) -> bool:
        path = self._memory.path or self._memory.decode()
        first, lanes = address - path.start, path.lanes
        stop = first + (height - 1) * stride + width
        if not (
            first >= 0
            and stop <= path.sliceable
            and stride >= width
            and (height == 1 or not stride % lanes)
            and self._display.admits(first & -lanes, stop, now, end)
        ):
            return False
        one_plane = path.stores_data and lanes == 1 and len(path.written_planes) == 1
        if one_plane and width * height <= LARGEST_TILE:
            patches = self._planes.patches[width, height, stride]
            at = 4 * first + path.written_planes[0]
            if mask is None:
                patches[at] = data
            else:
                np.copyto(patches[at], data, where=mask)
            return True
        if not path.stores_data:
            latches = np.full((height, width), self._memory.latches, np.uint32)
            data = split(path.write(np.asarray(data, np.uint32), latches))
        if lanes == 1:
            written = self._planes.rectangle(first, width, height, stride)
            _store(path.written_planes, written, data, mask)
            return True
        # Chained addresses take turns among the planes, so each turn's are a rectangle apart.
        # Where two reach one byte, the higher address comes later.
        for lane in sorted(range(min(lanes, width)), key=lambda lane: (first + lane) % lanes):
            columns = -((lane - width) // lanes)
            _store(
                path.lane_planes[first + lane & 3],
                self._planes.rectangle(first + lane & -lanes, columns, height, stride, lanes),
                data if isinstance(data, int) else data[:, lane::lanes],
                None if mask is None else mask[:, lane::lanes],
            )
        return True

    def _open_queue(
        self, path: Datapath, source: int, target: int, count: int, now: int, end: int
    ) -> None:
        """For more copies like the one just made: a picture drawn by rows has hundreds."""
        hidden = self._display.hidden_around(target)
        if self._memory.watched or end == now or not hidden or count > LARGEST_TILE:
            return
        middle = (source + target + count) // 2
        if source < target:
            read, written = range(middle), range(middle, path.copyable)
        else:
            read, written = range(middle, path.copyable), range(middle)
        written = range(max(written.start, hidden.start), min(written.stop, hidden.stop))
        until = min(self._display.shown_until, end + _MOST_QUEUED * (end - now))
        self.queue.open(path.start, count, read, written, end - now, until)
        self._memory.path = None


def _store(planes: tuple[int, ...], written: Bytes, data: Bytes | int, mask: Mask) -> None:
    """`data` is a byte, a byte for each cell, or four for each cell."""
    if mask is None and len(planes) == 4 and (isinstance(data, int) or data.ndim == 3):
        written[...] = data
        return
    for plane in planes:
        values = data if isinstance(data, int) or data.ndim == 2 else data[:, :, plane]
        if mask is None:
            written[:, :, plane] = values
        else:
            np.copyto(written[:, :, plane], values, where=mask)
