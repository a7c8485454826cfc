"""Handing a page, its panning and its palette to the card, so that all three change together."""

from typing import NamedTuple

from modey import _pic
from modey import _vga as vga
from modey._bus import Bus
from modey._plans import BURST_ACCESSES
from modey._vga import word

_VERTICAL_IRQ = 2
_CLEAR_INTERRUPT = 0x10  # in Vertical Retrace End; active low
_DOTS_PER_PIXEL = 2
_DAC_BURST = BURST_ACCESSES // 3 * 3


def upload_colours(bus: Bus, first: int, data: bytes) -> None:
    """Write a run of DAC entries, where no handler can come between the index and the data."""
    for offset in range(0, len(data), _DAC_BURST):
        with bus.no_interrupts():
            bus.outb(vga.DAC_WRITE_INDEX, first + offset // 3)
            bus.outsb(vga.DAC_DATA, data[offset : offset + _DAC_BURST])


class View(NamedTuple):
    """All that a frame shows."""

    start: int
    pan: int | None  # None where the screen cannot scroll sideways
    colours: list[tuple[int, bytes]]  # runs of DAC entries to upload


class Display:
    """Shows each view at the next retrace, and waits for it."""

    def __init__(self, bus: Bus, start: int) -> None:
        self._bus = bus
        self._start = start

    def show(self, view: View) -> None:
        if (view.start ^ self._start) & 0xFF:
            self._wait_for_display()  # or the retrace might latch half of the address
        self._write_start(view.start)
        # A retrace already under way has latched the old address.
        self._bus.wait(vga.INPUT_STATUS_1, vga.VERTICAL_RETRACE, vga.VERTICAL_RETRACE)
        self._bus.wait(vga.INPUT_STATUS_1, vga.VERTICAL_RETRACE)
        self._in_retrace(view)

    def settle(self) -> None:
        """Wait until the card has taken the last view."""

    def _wait_for_display(self) -> None:
        """While pixels are being shown, the next retrace is at least ten lines away."""
        self._bus.wait(vga.INPUT_STATUS_1, vga.DISPLAY_DISABLED, vga.DISPLAY_DISABLED)

    def _write_start(self, start: int) -> None:
        bus = self._bus
        with bus.no_interrupts():
            bus.outw(vga.CRTC, word(vga.START_LOW, start & 0xFF))
            bus.outw(vga.CRTC, word(vga.START_HIGH, start >> 8))
        self._start = start

    def _in_retrace(self, view: View) -> None:
        """At most 773 accesses, and the 37 blank lines that follow last for 1,176 on a 286."""
        bus = self._bus
        if view.pan is not None:
            index = vga.PEL_PANNING | vga.PALETTE_ADDRESS_SOURCE
            with bus.no_interrupts():
                bus.inb(vga.INPUT_STATUS_1)
                bus.outsb(vga.ATTRIBUTE, bytes((index, view.pan * _DOTS_PER_PIXEL)))
        for first, data in view.colours:
            upload_colours(bus, first, data)


class QueuedDisplay(Display):
    """Triple buffering: leaves a view to the vertical interrupt, and waits only for the one before.

    The card's interrupt flag stays up until the next view is queued, so it also answers the
    question "has a frame ended since?", however long ago that was.
    """

    def __init__(self, bus: Bus, start: int, retrace_end: int) -> None:
        super().__init__(bus, start)
        self._retrace_end = retrace_end
        self._queued: View | None = None
        _pic.install(bus, _VERTICAL_IRQ, self._on_interrupt)

    def show(self, view: View) -> None:
        self.settle()
        # The interrupt comes at the end of the display, some lines before the address is latched.
        self._wait_for_display()
        with self._bus.no_interrupts():
            self._write_start(view.start)
            self._bus.outw(vga.CRTC, word(vga.RETRACE_END, self._retrace_end))
            self._queued = view
            self._bus.outw(vga.CRTC, word(vga.RETRACE_END, self._retrace_end | _CLEAR_INTERRUPT))

    def settle(self) -> None:
        if self._queued:
            self._bus.wait(vga.INPUT_STATUS_0, vga.CRT_INTERRUPT)
            self._take_queued()  # in case the program has interrupts off

    def _on_interrupt(self, bus: Bus) -> None:
        if bus.inb(vga.INPUT_STATUS_0) & vga.CRT_INTERRUPT:
            self._take_queued()
        _pic.end_of_interrupt(bus)

    def _take_queued(self) -> None:
        view, self._queued = self._queued, None
        if view:
            self._in_retrace(view)
