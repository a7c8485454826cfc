"""The processor's side of an interrupt: the program's handlers."""

from collections.abc import Callable
from typing import Any

from harness.pc.board import TIMER_IRQ
from harness.pc.checks import check_handler
from harness.pc.clock import NEVER, Clock
from harness.pc.pic import InterruptController

Handler = Callable[[Any], None]  # takes the machine


class Interrupts:
    def __init__(self, pc: object, clock: Clock, pic: InterruptController) -> None:
        clock.interrupts_on = True  # in a snapshot too, which has no program to turn them on
        self._pc, self._clock, self._pic = pc, clock, pic
        self._handlers: dict[int, Handler] = {}
        self._handled = 0  # a bit for each IRQ in `_handlers`

    def set_handler(self, irq: int, handler: Handler | None) -> None:
        if irq not in range(8):
            raise ValueError(f"there is no IRQ {irq}: use 0 to 7")
        line = 1 << int(irq)
        if handler is None:
            self._handlers.pop(irq, None)
            self._handled &= ~line
        else:
            check_handler(handler)
            self._handlers[irq] = handler
            self._handled |= line

    def remove_handlers(self) -> None:
        self._handlers.clear()
        self._handled = 0

    def listening(self) -> int:
        """A bit for each IRQ whose handler would run at once."""
        return self._pic.open_lines() & self._handled if self._clock.interrupts_on else 0

    def dispatch(self) -> int:
        """With interrupts on: run the handlers that are due, and return when one next is."""
        pic, clock, fresh = self._pic, self._clock, 0xFF
        while listening := pic.open_lines() & self._handled:
            requested = pic.requests(listening, clock.now)
            pending = requested & fresh
            if not pending:
                return clock.now + 1 if requested else pic.next_request(listening)
            irq = (pending & -pending).bit_length() - 1
            if irq == TIMER_IRQ:  # if it outlasts its period, it must not starve the program
                fresh &= ~(1 << TIMER_IRQ)
            self._call_handler(irq)
        return NEVER

    def one_will_come(self) -> bool:
        """Whether time alone will ever run a handler."""
        listening = self.listening()
        requested = self._pic.requests(listening, self._clock.now)
        return bool(requested) or self._pic.next_request(listening) != NEVER

    def _call_handler(self, irq: int) -> None:
        self._pic.acknowledge(irq)
        self._clock.interrupts_on = False
        self._clock.reschedule()
        try:
            self._handlers[irq](self._pc)
        except BaseException:
            self._pic.end_service(irq)  # its EOI will never come
            raise
        finally:
            self._clock.interrupts_on = True
            self._clock.reschedule()
