"""What happens between a program's accesses: its handlers, the host and observers are called."""

from collections.abc import Callable
from typing import Any

from harness.pc.access import Access, Observer
from harness.pc.clock import MICROSECOND, NEVER, UNITS_PER_NS, Clock
from harness.pc.interrupts import Interrupts
from speaker import UNITS_PER_TICK
from vgaemu import Vga

Host = Callable[[Any], None]  # takes the machine

# The host is promised 10 to 20 ms between calls; the margin allows for the access under way.
_SOONEST_HOST, _LATEST_HOST = 10_010 * MICROSECOND, 19_990 * MICROSECOND


class Scheduler:
    """Runs what is due, and sets the clock's deadline for whatever is next."""

    def __init__(self, pc: object, clock: Clock, interrupts: Interrupts, vga: Vga) -> None:
        self.observers: list[Observer] = []  # replaced, never changed, as one may be running
        self.interactive = False  # whether the host may press keys and move the mouse
        self._pc, self._clock, self._interrupts, self._vga = pc, clock, interrupts, vga
        self._host: Host | None = None
        self._host_window = (0, 0)  # the earliest and the latest time for the next call
        self._host_time = NEVER

    def attach_host(self, host: Host | None, interactive: bool) -> None:
        now = self._clock.now
        self._host, self.interactive = host, interactive and host is not None
        self._host_window, self._host_time = (now, now + _LATEST_HOST), NEVER
        self._clock.reschedule()

    def set_observers(self, observers: list[Observer]) -> None:
        self.observers = observers
        self._clock.reschedule()

    def after(self, kind: str, args: tuple[int, ...], data: bytes, start: int) -> None:
        """Follows an access that reached the clock's horizon."""
        clock = self._clock
        if self.observers:
            self.report(kind, args, data, start, clock.now)
        if clock.now >= clock.deadline:
            self.run_events()

    def is_clear(self, until: int) -> bool:
        """For a time past the horizon, which may be that of an interrupt now held back."""
        clock = self._clock
        if not (clock.interrupts_on or self.observers) and clock.now < self._host_time:
            self.run_events()
        return until < clock.horizon

    def report(self, kind: str, args: tuple[int, ...], data: bytes, start: int, end: int) -> None:
        access = Access(kind, args, data, start // UNITS_PER_NS, end // UNITS_PER_NS)
        for observer in self.observers:
            observer(access)

    def idle_until(self, until: int) -> None:
        clock = self._clock
        while clock.now < until:
            self.pass_time(until, clock.now)
        clock.reads = 0

    def pass_time(self, until: int, reported: int) -> None:
        """Jump to `until` or the deadline; observers are told of the time since `reported`."""
        clock = self._clock
        clock.reads = 0  # what the handlers read during a long wait is no polling loop
        clock.now = now = max(clock.now, min(until, clock.deadline))
        if self.observers and (ticks := now // UNITS_PER_TICK - reported // UNITS_PER_TICK):
            self.report("ticks", (ticks,), b"", reported, now)
        if clock.now >= clock.deadline:
            self.run_events()

    def run_events(self) -> None:
        clock = self._clock
        if self._host and clock.now >= self._host_time:
            self._call_host(self._host)
        deadline = self._interrupts.dispatch() if clock.interrupts_on else NEVER
        clock.unplanned = not clock.interrupts_on
        if self._host and self._host_time > clock.now:
            earliest, latest = self._host_window
            retrace = self._vga.next_retrace(earliest if earliest > clock.now else clock.now)
            self._host_time = retrace if retrace and retrace < latest else latest
        clock.deadline = deadline if deadline < self._host_time else self._host_time
        clock.horizon = -1 if self.observers else clock.deadline

    def _call_host(self, host: Host) -> None:
        clock = self._clock
        self._host_window = (clock.now + _SOONEST_HOST, clock.now + _LATEST_HOST)
        self._host_time = NEVER
        were_on, clock.interrupts_on = clock.interrupts_on, False  # its keys wait until it returns
        try:
            host(self._pc)
        finally:
            clock.interrupts_on = were_on
            clock.reschedule()


class Hold:
    """`no_interrupts`, which a drawing library enters for every sprite: so not a generator."""

    def __init__(self, clock: Clock, scheduler: Scheduler) -> None:
        self._clock, self._scheduler = clock, scheduler

    def __enter__(self) -> None:
        self._clock.interrupts_on = False

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        clock = self._clock
        clock.interrupts_on = True
        if clock.unplanned:
            clock.reschedule()
            if error is None:
                self._scheduler.run_events()
