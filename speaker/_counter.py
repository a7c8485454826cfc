"""One of the 8253's three counters. Times are in ticks, the chip's own clock pulses.

The names are Intel's. Sources: the 8254's modes in Ziatech's ZT 8809A manual (pages 251 and 252);
the tests that dbalsom/arduino_8253 ran on a real 8253, for odd counts and the clock that loads; and
DOSBox-X's issue 1492, for a count of 1 in mode 3. A count of 1 in mode 2 is a guess, since Intel
leaves it undefined. Left out: the 8254's read-back command.
"""

from dataclasses import dataclass
from enum import IntEnum

from speaker import _bcd
from speaker._runs import CountDown, RateGenerator, Run, SquareWave, Stopped
from speaker._wave import HIGH, LOW, Wave


class Mode(IntEnum):
    INTERRUPT_ON_TERMINAL_COUNT = 0
    ONE_SHOT = 1
    RATE_GENERATOR = 2
    SQUARE_WAVE = 3
    SOFTWARE_STROBE = 4
    HARDWARE_STROBE = 5


class Access(IntEnum):
    """The control word's Read/Load field."""

    LATCH = 0
    LSB = 1
    MSB = 2
    LSB_THEN_MSB = 3


# The top bit of the Mode field is "don't care" in modes 2 and 3, so 6 and 7 are aliases.
MODE_FIELD = (*Mode, Mode.RATE_GENERATOR, Mode.SQUARE_WAVE)
ACCESS_FIELD = tuple(Access)

STARTED_BY_COUNT = frozenset({Mode.INTERRUPT_ON_TERMINAL_COUNT, Mode.SOFTWARE_STROBE})
STARTED_BY_GATE = frozenset({Mode.ONE_SHOT, Mode.HARDWARE_STROBE})
PERIODIC = frozenset({Mode.RATE_GENERATOR, Mode.SQUARE_WAVE})
STROBES = frozenset({Mode.SOFTWARE_STROBE, Mode.HARDWARE_STROBE})

BINARY_MODULUS = 0x10000


@dataclass(frozen=True, slots=True)
class CounterState:
    """One counter at one moment, as a debugger shows it."""

    mode: int
    """0 to 5."""
    mode_name: str
    access: str
    """Which bytes of the count are read and written."""
    bcd: bool
    reload: int | None
    """The count last written, in clocks; None if one is awaited.

    0 is 65,536, or 10,000 in BCD. In mode 3, 1 is one more than that.
    """
    count: int
    """The counting element, as a latch command would catch it."""
    counting: bool
    gate: bool
    out: bool


class Counter:
    """A counter is in one run, and may know the next: a load that is due at a later clock."""

    def __init__(self, gate: bool) -> None:
        # A real chip wakes in no defined state. This one waits for a count as if for a tone.
        self.mode = Mode.SQUARE_WAVE
        self.access = Access.LSB_THEN_MSB
        self.bcd = False
        self.gate = gate
        self.run: Run = Stopped(0, 0, HIGH)
        self.next_run: Run | None = None
        self._count_register: int | None = None
        self._written_word = 0  # the count register's bits, which the next run loads
        self._loaded_word = 0  # the bits that this run loaded
        self._load_tick = -1  # when the last count or trigger reaches the counting element
        self._written_lsb: int | None = None
        self._read_msb_next = False
        self._latched: list[int] = []

    def write_control(self, word: int, tick: int) -> None:
        access = ACCESS_FIELD[word >> 4 & 3]
        if access is Access.LATCH:
            self._latch(tick)
            return
        held = self._element(tick)
        self.access = access
        self.mode = MODE_FIELD[word >> 1 & 7]
        self.bcd = bool(word & 1)
        self._count_register = self._written_lsb = None
        self._load_tick = -1
        self._read_msb_next = False
        self._latched = []
        out = LOW if self.mode is Mode.INTERRUPT_ON_TERMINAL_COUNT else HIGH
        self.run, self.next_run = Stopped(tick, self._decode(held), out), None
        self._loaded_word = held

    def write_count(self, byte: int, tick: int) -> None:
        if self.mode is Mode.INTERRUPT_ON_TERMINAL_COUNT:
            self._stop(tick, LOW)  # already at the first of two bytes
            self._count_register, self._load_tick = None, -1
        if self.access is Access.LSB:
            self._set_count(byte, tick)
        elif self.access is Access.MSB:
            self._set_count(byte << 8, tick)
        elif self._written_lsb is None:
            self._written_lsb = byte
        else:
            self._set_count(byte << 8 | self._written_lsb, tick)
            self._written_lsb = None

    def awaits_byte(self) -> bool:
        return self._written_lsb is not None and self.mode is not Mode.INTERRUPT_ON_TERMINAL_COUNT

    def set_gate(self, gate: bool, tick: int) -> None:
        if gate == self.gate:
            return
        self.gate = gate
        self._catch_up(tick)
        if self.mode in STARTED_BY_COUNT:
            self._hold_or_resume(tick)
        elif self.mode in PERIODIC and not gate:
            self._stop(tick, HIGH)
        triggered = gate and self.mode not in STARTED_BY_COUNT
        if triggered or self._load_tick > tick:
            self._load_at_next_clock(tick)

    def read_count(self, tick: int) -> int:
        if self._latched:
            return self._latched.pop(0)
        count = self._bytes(self._element(tick))
        if self.access is not Access.LSB_THEN_MSB:
            return count[0]
        self._read_msb_next = not self._read_msb_next
        return count[0] if self._read_msb_next else count[1]

    def out(self, tick: int) -> bool:
        return self._run_at(tick).out.level(tick)

    def next_edge(self, level: bool, after: int) -> int:
        """The first tick later than `after` at which OUT turns to `level`, or NEVER."""
        run, following = self._run_at(after), self.next_run
        edge = run.out.next_edge(level, after)
        if following is None or following is run or edge < following.start:
            return edge
        if self._turns_at_load(level, following):
            return following.start
        return following.out.next_edge(level, following.start)

    def rising_edges(self, after: int, until: int) -> int:
        """How often OUT rises later than `after`, up to and including `until`."""
        following = self.next_run
        if following is None or not after < following.start <= until:
            return self._run_at(after).out.count_edges(True, after, until)
        return (
            self.run.out.count_edges(True, after, following.start - 1)
            + self._turns_at_load(True, following)
            + following.out.count_edges(True, following.start, until)
        )

    def unsteady_bits(self, tick: int) -> int:
        """The bits that may differ between one read of the count and a later one."""
        run = self._run_at(tick)
        if self._latched or self.next_run not in (None, run) or isinstance(run, CountDown):
            return 0xFF
        changing = 0
        if not isinstance(run, Stopped) and run.initial > 1:
            word = self._word_of(run)
            changing = (1 << word.bit_length()) - 1 if word > 1 else 0xFFFF
            if isinstance(run, SquareWave) and run.initial % 2 == 0:
                changing &= ~1
        moving, count = self._bytes(changing), self._bytes(self._element(tick))
        return moving[0] | moving[-1] | count[0] ^ count[-1]

    def describe(self, tick: int) -> CounterState:
        return CounterState(
            mode=int(self.mode),
            mode_name=self.mode.name.lower().replace("_", " "),
            access=self.access.name.replace("_THEN_", " then "),
            bcd=self.bcd,
            reload=self._count_register,
            count=self._element(tick),
            counting=not isinstance(self._run_at(tick), Stopped),
            gate=self.gate,
            out=self.out(tick),
        )

    def _latch(self, tick: int) -> None:
        if not self._latched:  # a second command is ignored until the first count has been read
            self._latched = self._bytes(self._element(tick))
            self._read_msb_next = False

    def _set_count(self, word: int, tick: int) -> None:
        self._catch_up(tick)
        first = self._count_register is None
        self._written_word = word
        self._count_register = count = self._decode(word)
        if self.mode in STARTED_BY_COUNT or self._load_tick > tick:
            self._load_at_next_clock(tick)
        elif isinstance(self.run, (RateGenerator, SquareWave)):
            self.next_run = self.run.reloaded(tick, count)
        elif first and self.mode in PERIODIC:
            self._load_at_next_clock(tick)

    def _load_at_next_clock(self, tick: int) -> None:
        """Move the count register to the counting element. That clock does not count down."""
        count = self._count_register
        if count is None:
            return
        self._load_tick = start = tick + 1
        if self.mode not in PERIODIC:
            self.next_run = self._single_shot(start, count)
        elif not self.gate:
            self.next_run = Stopped(start, count, HIGH)
        elif self.mode is Mode.RATE_GENERATOR:
            self.next_run = RateGenerator.load(start, count)
        else:
            self.next_run = SquareWave.load(start, count)

    def _single_shot(self, start: int, count: int) -> Run:
        """Modes 0 and 1 hold OUT low until terminal count; 4 and 5 pull it low for that clock."""
        strobe = self.mode in STROBES
        if not self.gate and self.mode not in STARTED_BY_GATE:
            return Stopped(start, count, HIGH if strobe else LOW)
        terminal = start + count
        out = Wave(terminal, terminal + 1) if strobe else Wave(start, terminal)
        return CountDown(start, count, out)

    def _hold_or_resume(self, tick: int) -> None:
        """In modes 0 and 4 the gate enables counting, and has no effect on OUT."""
        if self._count_register is None or self._load_tick > tick:
            return
        count = self.run.count_at(tick)
        if count > 0:
            self.run = self._single_shot(tick, count)
        else:
            self.run = (CountDown if self.gate else Stopped)(tick, count, self.run.out)

    def _stop(self, tick: int, out: Wave) -> None:
        self._catch_up(tick)
        self.run, self.next_run = Stopped(tick, self.run.count_at(tick), out), None

    def _catch_up(self, tick: int) -> None:
        if self.next_run is not None and self.next_run.start <= tick:
            self.run, self.next_run = self.next_run, None
            self._loaded_word = self._written_word

    def _run_at(self, tick: int) -> Run:
        following = self.next_run
        return self.run if following is None or tick < following.start else following

    def _turns_at_load(self, level: bool, following: Run) -> bool:
        start = following.start
        return self.run.out.level(start - 1) != level and following.out.level(start) == level

    def _element(self, tick: int) -> int:
        run = self._run_at(tick)
        count = run.count_at(tick)
        return _bcd.to_word(count, self._word_of(run)) if self.bcd else count % BINARY_MODULUS

    def _word_of(self, run: Run) -> int:
        return self._written_word if run is self.next_run else self._loaded_word

    def _decode(self, word: int) -> int:
        """A count in clocks. Zero goes the whole way round; so does 1, counted down by twos."""
        count = _bcd.to_clocks(word) if self.bcd else word
        if count == 0 or (count == 1 and self.mode is Mode.SQUARE_WAVE):
            count += _bcd.MODULUS if self.bcd else BINARY_MODULUS
        return count

    def _bytes(self, word: int) -> list[int]:
        """The bytes of a count that the Read/Load field selects, in the order they are read."""
        if self.access is Access.LSB_THEN_MSB:
            return [word & 0xFF, word >> 8]
        return [word & 0xFF if self.access is Access.LSB else word >> 8]
