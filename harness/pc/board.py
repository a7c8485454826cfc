"""The motherboard: the devices, the map of their ports, and their interrupt lines."""

from functools import partial
from typing import TypeVar

from harness.pc.checks import check_port
from harness.pc.clock import Clock
from harness.pc.device import NOBODY_ANSWERS, Changed, Device, NextChange, Reader, Writer
from harness.pc.keyboard import KeyboardController
from harness.pc.mouse import BusMouse
from harness.pc.pic import InterruptController
from harness.pc.timer import Timer
from speaker import CLOCK_HZ
from vgaemu import Vga

TIMER_IRQ, KEYBOARD_IRQ, VGA_IRQ, MOUSE_IRQ = 0, 1, 2, 5

_Device = TypeVar("_Device", bound=Device)


class Board:
    """The clock is told whenever an access may have moved the time of the next event."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.readers: dict[int, Reader] = {}
        self.writers: dict[int, Writer] = {}
        self.next_changes: dict[int, NextChange] = {}
        self.pic = InterruptController(self._connect, clock.reschedule_interrupts)

        self.timer = self._attach(Timer(), TIMER_IRQ)
        self.keyboard = self._attach(KeyboardController(), KEYBOARD_IRQ)
        self.vga = self._attach(Vga(CLOCK_HZ), VGA_IRQ, self._vga_changed)
        self.mouse = self._attach(BusMouse(self.vga.picture_size), MOUSE_IRQ)

    def inb(self, port: int, now: int) -> int:
        if reader := self.readers.get(port):
            return reader(now)
        check_port(port)
        return NOBODY_ANSWERS

    def outb(self, port: int, byte: int, now: int) -> None:
        if writer := self.writers.get(port):
            writer(byte, now)
        else:
            check_port(port)

    def _attach(self, device: _Device, irq: int, changed: Changed | None = None) -> _Device:
        self.pic.wire(irq, device)
        device.attach(self._connect, changed or partial(self.pic.follow, irq))
        return device

    def _connect(
        self, port: int, read: Reader | None, write: Writer | None, next_change: NextChange | None
    ) -> None:
        """Replace all that the map has for a port. The maps change in place: others hold them."""
        for table in (self.readers, self.writers, self.next_changes):
            table.pop(port, None)
        if read:
            self.readers[port] = read
        if write:
            self.writers[port] = write
        if next_change:
            self.next_changes[port] = next_change

    def _vga_changed(self, now: int) -> None:
        self._clock.reschedule()  # the host is called at the retrace
        self.pic.follow(VGA_IRQ, now)
        self.mouse.resize(self.vga.picture_size, now)
