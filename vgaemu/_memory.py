"""Video memory as the processor sees it."""

from vgaemu._datapath import EVERY_PLANE, Datapath, decode_datapath
from vgaemu._display import Display
from vgaemu._fields import NOBODY_ANSWERS
from vgaemu._general import MISCELLANEOUS_OUTPUT
from vgaemu._queue import CopyQueue
from vgaemu._units import Units


class VideoMemory:
    """Reads and writes through the latches. The bulk paths and shortcuts are held to these two."""

    def __init__(self, units: Units, display: Display) -> None:
        self.latches = 0
        # None after any write to a register behind it, and while the queue is open: so every
        # access goes through `decode`, which makes the copies that came before it.
        self.path: Datapath | None = None
        self.queue = CopyQueue(units.planes)
        self.watched = False  # through a live view, so that no copy may be put off
        self._units = units
        self._planes = units.planes
        self._display = display
        display.before_showing = self.settle

    def settle(self) -> None:
        """Close the queue and make its copies."""
        queue = self.queue
        queue.count = None
        if queue.sources:
            self.latches = queue.copy_all()

    def decode(self) -> Datapath:
        units = self._units
        if self.queue.count or self.queue.sources:
            self.settle()
        self.path = decode_datapath(
            units.general.values[MISCELLANEOUS_OUTPUT],
            tuple(units.sequencer.values),
            tuple(units.graphics.values),
        )
        return self.path

    def peek(self, address: int) -> int:
        path = self.path or self.decode()
        if not path.start <= address < path.end:
            return NOBODY_ANSWERS
        self.latches = self._planes.cell[address - path.start & path.cell_bits]
        byte: int = path.read(address, self.latches)
        return byte

    def poke(self, address: int, byte: int, now: int) -> None:
        path = self.path or self.decode()
        if path.start <= address < path.end:
            at, cell = address - path.start & path.cell_bits, self._planes.cell
            self._display.before_write(at, at + 1, now)
            value = byte * EVERY_PLANE if path.stores_data else path.write(byte, self.latches)
            mask = path.lane_masks[address & 3]
            cell[at] = cell[at] & ~mask | value & mask
