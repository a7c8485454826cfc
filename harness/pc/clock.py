"""The machine's time."""

from speaker import CLOCK_HZ

UNITS_PER_NS = CLOCK_HZ // 1_000_000_000
MICROSECOND = 1000 * UNITS_PER_NS
NEVER = 1 << 100


class Clock:
    """Keeps one deadline, for the next event. Until then an access has only to add its cost.

    Every access is made at `now`, adds its cost, and tells the scheduler if it reached `horizon`.
    """

    __slots__ = ("cost", "deadline", "horizon", "interrupts_on", "now", "reads", "unplanned")

    def __init__(self, cost: int) -> None:
        self.cost = cost  # of a byte on the bus
        self.now = 0
        self.deadline = -1
        self.horizon = -1  # the deadline; or -1 while observed, so that no shortcut is taken
        self.reads = 0  # of ports, at no cost, since the program last let time pass
        self.interrupts_on = True  # the processor's flag
        self.unplanned = False  # whether the deadline leaves out an interrupt, as they were off

    def reschedule(self) -> None:
        """The next event may have moved: have the deadline worked out after this access."""
        self.deadline = self.horizon = -1

    def reschedule_interrupts(self) -> None:
        """The same for the next interrupt, which does not matter until they are on."""
        if self.interrupts_on:
            self.deadline = self.horizon = -1
        else:
            self.unplanned = True
