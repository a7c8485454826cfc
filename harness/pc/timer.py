"""The 8253 and port 61h, as a device of the board."""

from functools import partial

from harness.pc.device import Changed, Connect
from speaker import TimerBoard

COUNTER_PORTS = (0x40, 0x41, 0x42)
_COUNTER_0, _CONTROL, _PORT_B = 0x40, 0x43, 0x61
TIMER_PORTS = (*COUNTER_PORTS, _CONTROL, _PORT_B)


class Timer:
    """Counter 0's OUT is its interrupt line."""

    def __init__(self) -> None:
        self.chip = TimerBoard()
        self.irq_line, self.next_irq = self.chip.irq_line, self.chip.next_irq

    def attach(self, connect: Connect, changed: Changed) -> None:
        self._changed = changed
        chip = self.chip
        for port in TIMER_PORTS:
            write = self._write_counter_0 if port in (_COUNTER_0, _CONTROL) else chip.outb
            connect(
                port, partial(chip.inb, port), partial(write, port), partial(chip.next_change, port)
            )

    def _write_counter_0(self, port: int, value: int, now: int) -> None:
        sets_mode = port == _CONTROL and 0x10 <= value < 0x40  # not a latch, nor another counter
        if sets_mode:
            self._changed(now)  # OUT may have fallen unseen, and the write may raise it
        self.chip.outb(port, value, now)
        if sets_mode or (port == _COUNTER_0 and not self.chip.awaits_byte(0)):
            self._changed(now)
