"""The 8253 as a PC/AT wires it: IRQ 0, memory refresh, port 61h and the speaker."""

import numpy as np
from numpy.typing import NDArray

from speaker._clock import UNITS_PER_TICK
from speaker._counter import Counter, CounterState
from speaker._speaker import Speaker
from speaker._wave import LOW, NEVER

COUNTER_0, COUNTER_1, COUNTER_2, CONTROL, PORT_B = 0x40, 0x41, 0x42, 0x43, 0x61
READ_BACK = 3  # the Select Counter value that is illegal on an 8253
OPEN_BUS = 0xFF

# Port 61h. Bits 2 and 3 enable parity and channel checks, which never fail here.
GATE_2 = 0x01
SPEAKER_DATA = 0x02
WRITABLE = 0x0F
REFRESH_TOGGLE = 0x10
OUT_2 = 0x20

REFRESH_CONTROL, REFRESH_COUNT = 0x54, 18  # counter 1, mode 2: a request every 15 us


class TimerBoard:
    """Ports 40h-43h and 61h. `now` is the time in units of 1 / CLOCK_HZ, and never goes back.

    At power-on counter 1 paces memory refresh, and counters 0 and 2 wait for a count with OUT high.
    `copy.deepcopy` takes a snapshot.
    """

    def __init__(self) -> None:
        self._counters = (Counter(gate=True), Counter(gate=True), Counter(gate=False))
        self._port_b = 0
        self._speaker = Speaker()
        self._refreshes = 0  # up to the last write to counter 1
        self._refreshes_tick = 0
        self.outb(CONTROL, REFRESH_CONTROL, 0)
        self.outb(COUNTER_1, REFRESH_COUNT, 0)

    def outb(self, port: int, byte: int, now: int) -> None:
        """Write a byte to a port."""
        if not 0 <= byte <= 0xFF:
            raise ValueError(f"{byte} is not a byte")
        tick = now // UNITS_PER_TICK
        if port == PORT_B:
            self._port_b = byte & WRITABLE
            self._counters[2].set_gate(bool(byte & GATE_2), tick)
            self._drive_speaker(now)
            return
        number = byte >> 6 if port == CONTROL else _counter_number(port)
        if number == READ_BACK:
            return
        if number == 1:
            self._refreshes, self._refreshes_tick = self._count_refreshes(tick), tick
        if port == CONTROL:
            self._counters[number].write_control(byte, tick)
        else:
            self._counters[number].write_count(byte, tick)
        if number == 2 and self._port_b & SPEAKER_DATA and not self.awaits_byte(2):
            self._drive_speaker(now)

    def inb(self, port: int, now: int) -> int:
        """Read a byte from a port."""
        tick = now // UNITS_PER_TICK
        if port == PORT_B:
            refresh = REFRESH_TOGGLE * (self._count_refreshes(tick) % 2)
            return self._port_b | refresh | OUT_2 * self._counters[2].out(tick)
        if port == CONTROL:
            return OPEN_BUS
        return self._counters[_counter_number(port)].read_count(tick)

    def awaits_byte(self, counter: int) -> bool:
        """Whether a counter has half of a new count, and goes on as before until the rest comes."""
        return self._counters[counter].awaits_byte()

    def irq_line(self, now: int) -> bool:
        """Counter 0's OUT, whose rising edge requests IRQ 0."""
        return self._counters[0].out(now // UNITS_PER_TICK)

    def next_irq(self, after: int) -> int | None:
        """When counter 0's OUT first rises later than `after`, or None if it never will."""
        return _time(self._counters[0].next_edge(True, after // UNITS_PER_TICK))

    def next_change(self, port: int, mask: int, now: int) -> int | None:
        """The earliest later time at which these bits of a read may differ, or None if never."""
        tick = now // UNITS_PER_TICK
        if port == CONTROL:
            return None
        if port != PORT_B:
            unsteady = self._counters[_counter_number(port)].unsteady_bits(tick)
            return _time(tick + 1) if unsteady & mask else None
        _, refresh, tone = self._counters
        toggle = refresh.next_edge(True, tick) if mask & REFRESH_TOGGLE else NEVER
        edge = tone.next_edge(not tone.out(tick), tick) if mask & OUT_2 else NEVER
        return _time(min(toggle, edge))

    def take_samples(self, now: int) -> NDArray[np.int16]:
        """The sound since the last take, or its last five minutes if that was longer ago.

        The samples are the same however the takes are cut.
        """
        return self._speaker.take(now)

    def counters(self, now: int) -> tuple[CounterState, ...]:
        """Describe the three counters, without disturbing them."""
        return tuple(counter.describe(now // UNITS_PER_TICK) for counter in self._counters)

    @property
    def speaker_enabled(self) -> bool:
        """Bit 1 of port 61h, which lets counter 2's OUT through to the speaker."""
        return bool(self._port_b & SPEAKER_DATA)

    def _count_refreshes(self, tick: int) -> int:
        return self._refreshes + self._counters[1].rising_edges(self._refreshes_tick, tick)

    def _drive_speaker(self, now: int) -> None:
        """The speaker is OUT 2 AND bit 1 of port 61h."""
        if not self._port_b & SPEAKER_DATA:
            self._speaker.drive(now, LOW)
            return
        run, following = self._counters[2].run, self._counters[2].next_run
        if following is None:
            self._speaker.drive(now, run.out)
        elif (load_time := following.start * UNITS_PER_TICK) <= now:
            self._speaker.drive(now, following.out)
        else:
            self._speaker.drive(now, run.out, then=(load_time, following.out))


def _counter_number(port: int) -> int:
    if not COUNTER_0 <= port <= COUNTER_2:
        raise ValueError(f"port {port:X}h is not the timer's: it has 40h-43h and 61h")
    return port - COUNTER_0


def _time(tick: int) -> int | None:
    return None if tick >= NEVER else tick * UNITS_PER_TICK
