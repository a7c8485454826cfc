"""The card as a whole."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from vgaemu._beam import Timing
from vgaemu._bulk import Bulk
from vgaemu._display import Display
from vgaemu._fields import NOBODY_ANSWERS, Register
from vgaemu._frame import Frame
from vgaemu._memory import VideoMemory
from vgaemu._names import register_name
from vgaemu._pages import draw_memory
from vgaemu._ports import Changed, Connect, Ports
from vgaemu._shortcuts import Shortcuts
from vgaemu._units import Units


class Vga:
    """A VGA card with 256 KB. It has mode 3's registers and a black DAC when new.

    The card keeps no time. Whatever depends on the beam is told `now`, an integer that never
    falls and that counts `clock_hz` to the second: nanoseconds, by default.
    """

    def __init__(self, clock_hz: int = 1_000_000_000) -> None:
        self._units = Units()
        self._display = Display(self._units, clock_hz)
        self._memory = VideoMemory(self._units, self._display)
        self._ports = Ports(self._units, self._display, self._memory)
        self._bulk = Bulk(self._memory, self._units.planes, self._display)
        self._shortcuts = Shortcuts(self._memory, self._units, self._display, self._ports)

    def attach(self, connect: Connect, changed: Changed) -> None:
        """Hand a board the handlers of the ports, which saves it a call on every access.

        `connect(port, read, write, next_change)` is called for each port, and again for those
        that move. They are `inb`, `outb` and `next_change` without the port, or None.
        `changed(now)` follows each write that may move `irq_line`, `next_irq`, `timing` or
        `picture_size`.
        """
        self._ports.attach(connect, changed)

    def outb(self, port: int, byte: int, now: int) -> None:
        """Write to a port. One that the card does not decode is ignored."""
        if writer := self._ports.writers.get(port):
            writer(byte, now)

    def inb(self, port: int, now: int) -> int:
        """Read a port. One that the card does not decode gives FFh."""
        reader = self._ports.readers.get(port)
        return reader(now) if reader else NOBODY_ANSWERS

    def poke(self, address: int, byte: int, now: int) -> None:
        """Write to a physical address. One outside the card's window is ignored."""
        self._memory.poke(address, byte, now)

    def peek(self, address: int) -> int:
        """Read a physical address, and load the latches. One outside the window gives FFh."""
        return self._memory.peek(address)

    def next_change(self, port: int, mask: int, now: int) -> int | None:
        """When time alone will next change those bits of a read; None if it never will."""
        next_change = self._ports.next_changes.get(port)
        return next_change(mask, now) if next_change else None

    def irq_line(self, now: int) -> bool:
        """The vertical interrupt's line: high from the end of the display until it is cleared."""
        self._display.advance(now)
        return self._display.vertical_interrupt

    def next_irq(self, after: int) -> int | None:
        """When time alone will next raise that line; None if it never will."""
        return self._display.next_interrupt(after)

    def next_retrace(self, after: int) -> int | None:
        """When the next vertical retrace begins; None if the registers make none."""
        return self._display.beam.next_retrace(after)

    @property
    def bulk(self) -> Bulk:
        """`peek` and `poke` for arrays of addresses."""
        return self._bulk

    @property
    def shortcuts(self) -> Shortcuts:
        """Whole strings and rectangles at once, where nothing could tell the difference."""
        return self._shortcuts

    def last_frame(self, now: int) -> Frame:
        """The newest frame that the beam has finished."""
        return self._display.last_frame(now)

    def next_frame_end(self, now: int) -> int:
        """When the beam will finish the first frame that begins after the next retrace."""
        beam = self._display.beam
        begins = beam.next_time_at(0, (beam.next_retrace(now) or now + 1) - 1)
        return beam.next_time_at(beam.timing.display_lines, begins)

    def retraces(self, now: int) -> int:
        """How many vertical retraces have begun."""
        self._display.advance(now)
        return self._display.retraces

    def beam(self, now: int) -> tuple[int, int]:
        """The scan line and the dot that the beam is at; (0, 0) is the first that is displayed."""
        return self._display.beam.position(now)

    @property
    def timing(self) -> Timing:
        """The frame's timing, as the registers now have it."""
        return self._display.beam.timing

    @property
    def picture_size(self) -> tuple[int, int]:
        """The width and height in pixels of a frame that began now."""
        return self._display.picture_size

    @property
    def shown_address(self) -> int:
        """The start address as the card last latched it, at a retrace."""
        return self._display.start_address

    @property
    def planes(self) -> NDArray[np.uint8]:
        """A live, read-only (65536, 4) view of video memory: offset, then plane."""
        self._memory.settle()
        self._memory.watched = True
        view = self._units.planes.bytes.view()
        view.flags.writeable = False
        return view

    def draw_memory(self, start_address: int, rows: int) -> NDArray[np.uint8]:
        """DAC indices of that many rows, as the registers would show them, at their whole length.

        A row gives one line, or all its scan lines in text and the CGA's modes.
        """
        self._memory.settle()
        return draw_memory(self._units, start_address, rows)

    @property
    def latches(self) -> bytes:
        """The four latches, plane 0 first."""
        self._memory.settle()
        return self._memory.latches.to_bytes(4, "little")

    @property
    def palette(self) -> NDArray[np.uint8]:
        """A (256, 3) copy of the DAC's six-bit colours."""
        return np.frombuffer(self._units.dac.colours(), np.uint8).reshape(256, 3).copy()

    def registers(self) -> list[Register]:
        """Every register with its decoded fields. Unlike reading the ports, it changes nothing."""
        units, dac = self._units, self._units.dac
        general = zip((0x3C2, 0x3CA, 0x3C3), units.general.describe(), strict=True)
        indexed = (units.sequencer, units.graphics, units.crtc, units.attribute)
        return [
            *(replace(register, index=port) for port, register in general),
            *(register for unit in indexed for register in unit.describe()),
            Register("DAC", 0x3C6, "PEL Mask", dac.pel_mask, {}),
            Register("DAC", 0x3C7, "DAC Read Address", dac.read_address, {}),
            Register("DAC", 0x3C8, "DAC Write Address", dac.read_write_address(0), {}),
        ]

    def register_name(self, port: int, *, writing: bool | None = None) -> str | None:
        """The name of the register that a port reaches now; None if the port is not the VGA's."""
        units = self._units
        if port == 0x3C0 and not units.attribute.expects_data:
            return register_name(port)
        selected = {
            0x3C5: units.sequencer,
            0x3CF: units.graphics,
            0x3B5: units.crtc,
            0x3D5: units.crtc,
        }
        return register_name(port, selected.get(port, units.attribute).index, writing=writing)
