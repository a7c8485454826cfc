"""The machine that a program is handed."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from operator import index
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from harness.pc.access import Observer
from harness.pc.board import Board
from harness.pc.checks import (
    ADDRESS_SPACE,
    BYTES,
    RAM_SIZE,
    Mask,
    as_bytes,
    check_address,
    check_byte,
    check_count,
    check_port,
    check_word,
    count_accesses,
    rectangle,
)
from harness.pc.clock import MICROSECOND, UNITS_PER_NS, Clock
from harness.pc.interrupts import Interrupts
from harness.pc.scheduler import Hold, Scheduler
from harness.pc.transfers import Transfers
from harness.pc.waiting import Waiter
from speaker import UNITS_PER_TICK, TimerBoard
from vgaemu import Frame, Vga

# What one byte costs on the bus: a stated model of the ISA bus, not of any instruction.
SPEEDS = {"286": MICROSECOND, "386": MICROSECOND // 2, "ideal": 0}

_FREE_READS = 10_000  # at "ideal" speed, before a polling loop is made to take time
_LONGEST_LOOP = 8  # bytes: above this, arrays are quicker
_BYTE = np.dtype(np.uint8)  # quicker to compare with than its type
_ALREADY_HELD = nullcontext()


class Machine:
    """A PC with a VGA, an 8253 and speaker, an interrupt controller, keyboard, mouse and 640 KB.

    It opens no window and no audio device. `speed` is "286" (1 us a byte), "386" (0.5 us) or
    "ideal" (no time). A new machine has mode 3's timing, a black picture and every IRQ masked.
    `copy.deepcopy` makes a snapshot of the hardware.
    """

    # The members do the work, except that the quick case of each access is here in full: one more
    # call would add a third to it.

    def __init__(self, speed: str = "386") -> None:
        if str(speed) not in SPEEDS:
            raise ValueError(f"unknown speed {speed!r}: use {', '.join(map(repr, SPEEDS))}")
        self._speed = str(speed)
        clock = Clock(SPEEDS[self._speed])
        self._assemble(clock, Board(clock), bytearray(RAM_SIZE))

    def _assemble(self, clock: Clock, board: Board, ram: bytearray) -> None:
        self._clock, self._board, self._ram = clock, board, ram
        self._readers, self._writers = board.readers, board.writers
        self._vga, self._shortcuts = board.vga, board.vga.shortcuts
        self._queue = self._shortcuts.queue
        self._cost, self._double_cost = clock.cost, 2 * clock.cost
        self._interrupts = interrupts = Interrupts(self, clock, board.pic)
        self._scheduler = scheduler = Scheduler(self, clock, interrupts, board.vga)
        self._hold = Hold(clock, scheduler)
        self._waiter = Waiter(clock, board, interrupts, scheduler)
        self._transfers = Transfers(clock, scheduler, ram, board.vga, self.peek, self.poke)
        scheduler.run_events()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A snapshot of the hardware, without the program's handlers, the host or observers."""
        twin = memo[id(self)] = object.__new__(type(self))
        Machine._assemble(twin, *deepcopy((self._clock, self._board, self._ram), memo))
        for name in vars(self).keys() - vars(twin).keys():
            setattr(twin, name, deepcopy(getattr(self, name), memo))
        return twin

    # Ports

    def outb(self, port: int, byte: int) -> None:
        """Write a byte to a port."""
        clock = self._clock
        start = clock.now
        try:
            self._writers[port](BYTES[byte], start)
        except KeyError:
            check_byte(byte)
            check_port(port)
        clock.now = end = start + self._cost
        if end >= clock.horizon:
            self._scheduler.after("out", (port,), bytes((BYTES[byte],)), start)

    def outw(self, port: int, word: int) -> None:
        """Write the low byte to `port` and the high byte to `port + 1`, with nothing between."""
        if type(word) is not int or word >> 16:
            word = check_word(word)
        clock = self._clock
        end = clock.now + self._double_cost
        if end < clock.horizon and self._shortcuts.outw(port, word):
            clock.now = end
            return
        start = clock.now
        try:
            self._writers[port](word & 0xFF, start)
        except KeyError:
            check_port(port)
        if high := self._writers.get(port + 1):
            high(word >> 8, start + self._cost)
        clock.now = end
        if end >= clock.horizon:
            self._scheduler.after("outw", (port, word), b"", start)

    def outsb(self, port: int, data: bytes) -> None:
        """Write each byte to the same port."""
        clock, data = self._clock, as_bytes(data)
        start, reported = clock.now, 0
        end = start + len(data) * self._cost
        if end < clock.horizon and self._shortcuts.outsb(port, data, start, end):
            clock.now = end
            return
        for done, byte in enumerate(data, 1):
            self._board.outb(port, byte, clock.now)
            clock.now += self._cost
            if clock.now >= clock.deadline or done == len(data):
                self._scheduler.after("out", (port,), data[reported:done], start)
                start, reported = clock.now, done

    def inb(self, port: int) -> int:
        """Read a byte from a port. One that no device decodes gives FFh."""
        clock, read = self._clock, self._readers.get(port)
        start = clock.now
        value = read(start) if read else self._board.inb(port, start)
        clock.now = start + self._cost
        if not self._cost:
            clock.reads += 1
            if clock.reads > _FREE_READS:
                clock.now += MICROSECOND
        if clock.now >= clock.horizon:
            self._scheduler.after("in", (port,), bytes((value,)), start)
        return value

    # Memory

    def poke(self, address: int, byte: int) -> None:
        """Write a byte of memory: RAM below A0000h, the VGA above."""
        clock, byte = self._clock, check_byte(byte)
        if type(address) is not int or not 0 <= address < ADDRESS_SPACE:
            address = check_address(address)
        start = clock.now
        if address < RAM_SIZE:
            self._ram[address] = byte
        else:
            self._vga.poke(address, byte, start)
        clock.now = end = start + self._cost
        if end >= clock.horizon:
            self._scheduler.after("poke", (address,), bytes((byte,)), start)

    def peek(self, address: int) -> int:
        """Read a byte of memory. An address that nothing decodes gives FFh."""
        clock = self._clock
        if type(address) is not int or not 0 <= address < ADDRESS_SPACE:
            address = check_address(address)
        start = clock.now
        byte = self._ram[address] if address < RAM_SIZE else self._vga.peek(address)
        clock.now = end = start + self._cost
        if end >= clock.horizon:
            self._scheduler.after("peek", (address,), bytes((byte,)), start)
        return byte

    def write(self, address: int, data: bytes) -> None:
        """Write bytes at rising addresses."""
        clock, data = self._clock, as_bytes(data)
        start, count = clock.now, len(data)
        end = start + count * self._cost
        short = 0 < count <= _LONGEST_LOOP and end < clock.horizon
        if short and self._shortcuts.write(index(address), data, start, end):
            clock.now = end
        else:
            self._write_rect(address, count, 1, count, np.frombuffer(data, np.uint8)[None], None)

    def read(self, address: int, count: int) -> bytes:
        """Read bytes at rising addresses."""
        return self._transfers.read(rectangle(address, count, 1, 0, None)).tobytes()

    def fill(self, address: int, count: int, byte: int) -> None:
        """REP STOSB."""
        self._write_rect(address, count, 1, count, check_byte(byte), None)

    def copy(self, source: int, target: int, count: int) -> None:
        """REP MOVSB: read a byte, write it, step both addresses up."""
        clock, queue = self._clock, self._queue
        if (
            count == queue.count
            and type(source) is int is type(target)
            and queue.low <= source <= queue.high
            and queue.first <= target <= queue.last
            and (end := clock.now + queue.cost) < queue.until
            and end < clock.horizon
        ):
            queue.sources.append(source)
            queue.targets.append(target)
            clock.now = end
            return
        if type(count) is not int:
            count = index(count)
        start = clock.now
        end = start + count * self._double_cost
        if end < clock.horizon and self._shortcuts.copy(source, target, count, start, end):
            clock.now = end
        else:
            self.copy_rect(source, target, count, 1, count, count)

    def write_rect(
        self, address: int, rows: NDArray[np.uint8], stride: int, mask: Mask = None
    ) -> None:
        """Write a 2-D array, its rows `stride` bytes apart, skipping where `mask` is false."""
        if not isinstance(rows, np.ndarray) or rows.dtype != _BYTE or rows.ndim != 2:
            raise ValueError("rows must be a 2-D array of uint8")
        height, width = rows.shape
        self._write_rect(address, width, height, stride, rows, mask)

    def read_rect(self, address: int, width: int, height: int, stride: int) -> NDArray[np.uint8]:
        """Read `height` rows of `width` bytes, `stride` bytes apart."""
        addresses = rectangle(address, width, height, stride, None)
        return self._transfers.read(addresses).reshape(height, width)

    def fill_rect(self, address: int, width: int, height: int, stride: int, byte: int) -> None:
        """`fill` for each of `height` rows, `stride` bytes apart."""
        self._write_rect(address, width, height, stride, check_byte(byte), None)

    def copy_rect(
        self,
        source: int,
        target: int,
        width: int,
        height: int,
        source_stride: int,
        target_stride: int,
        mask: Mask = None,
    ) -> None:
        """`copy` for each of `height` rows, skipping where the (height, width) `mask` is false."""
        clock, width, height = self._clock, index(width), index(height)
        source_stride, target_stride = index(source_stride), index(target_stride)
        start, count = clock.now, count_accesses(width, height, mask)
        end = start + count * self._double_cost
        if not count:
            return
        if (end < clock.horizon or self._scheduler.is_clear(end)) and self._shortcuts.copy_rect(
            source, target, width, height, source_stride, target_stride, mask, start, end
        ):
            clock.now = end
        else:
            self._transfers.copy(
                rectangle(source, width, height, source_stride, mask),
                rectangle(target, width, height, target_stride, mask),
            )

    def copy_tiles(
        self,
        sources: Sequence[int],
        targets: Sequence[int],
        width: int,
        height: int,
        source_stride: int,
        target_stride: int,
    ) -> None:
        """`copy_rect` from each source to its target in turn, all of one size."""
        if len(sources) != len(targets):
            raise ValueError(f"there are {len(sources)} sources for {len(targets)} targets")
        clock, width, height = self._clock, index(width), index(height)
        source_stride, target_stride = index(source_stride), index(target_stride)
        start, count = clock.now, len(sources) * count_accesses(width, height, None)
        end = start + count * self._double_cost
        if not count:
            return
        if end < clock.horizon and self._shortcuts.copy_tiles(
            sources, targets, width, height, source_stride, target_stride, start, end
        ):
            clock.now = end
        else:
            for source, target in zip(sources, targets, strict=True):
                self.copy_rect(source, target, width, height, source_stride, target_stride)

    def _write_rect(
        self,
        address: int,
        width: int,
        height: int,
        stride: int,
        data: NDArray[np.uint8] | int,
        mask: Mask,
    ) -> None:
        clock, width, height = self._clock, index(width), index(height)
        start, count = clock.now, count_accesses(width, height, mask)
        end = start + count * self._cost
        if not count:
            return
        if (end < clock.horizon or self._scheduler.is_clear(end)) and self._shortcuts.write_rect(
            index(address), width, height, index(stride), data, mask, start, end
        ):
            clock.now = end
            return
        if not isinstance(data, int):
            data = data.ravel() if mask is None else data[mask]
        self._transfers.write(rectangle(address, width, height, stride, mask), data)

    # Time and interrupts

    def wait(self, port: int, mask: int, xor: int = 0) -> None:
        """QuickBASIC's WAIT: let time pass until `(inb(port) ^ xor) & mask` is not 0.

        Raises `EndlessWaitError` if no device, handler or key could end it.
        """
        clock = self._clock
        if (not xor or xor == mask) and (
            end := self._shortcuts.wait(port, mask, xor, clock.now, self._cost, clock.horizon)
        ):
            clock.now, clock.reads = end, 0
            if end >= clock.horizon:
                self._scheduler.run_events()
        else:
            self._waiter.wait(port, check_byte(mask), check_byte(xor))

    def idle(self, ticks: int) -> None:
        """Let that many clocks of the 8253 pass."""
        if type(ticks) is not int or ticks < 0:
            ticks = check_count(ticks)
        clock = self._clock
        end = clock.now + ticks * UNITS_PER_TICK
        if end < clock.horizon:
            clock.now, clock.reads = end, 0
        else:
            self._scheduler.idle_until(end)

    def set_handler(self, irq: int, handler: Callable[[Any], None] | None) -> None:
        """Install, or with None remove, the handler of IRQ 0-7. Port 21h must unmask it too.

        `handler(pc)` ends with an EOI on port 20h, and is never nested.
        """
        self._interrupts.set_handler(irq, handler)
        self._scheduler.run_events()

    def stop_handlers(self) -> None:
        """Remove every interrupt handler."""
        self._interrupts.remove_handlers()

    def no_interrupts(self) -> AbstractContextManager[None]:
        """Hold interrupts back, like CLI; those still requested are handled on leaving."""
        return self._hold if self._clock.interrupts_on else _ALREADY_HELD

    @property
    def speed(self) -> str:
        """As given to the constructor."""
        return self._speed

    @property
    def now_ns(self) -> int:
        """Emulated time since power-on, in nanoseconds."""
        return self._clock.now // UNITS_PER_NS

    @property
    def clock(self) -> int:
        """Emulated time as the devices are told it: `speaker.CLOCK_HZ` counts to the second."""
        return self._clock.now

    @property
    def retraces(self) -> int:
        """How many vertical retraces have begun since power-on."""
        return self._vga.retraces(self._clock.now)

    # From outside

    @property
    def vga(self) -> Vga:
        """The card, for looking at without touching the bus."""
        self._vga.retraces(self._clock.now)  # which brings what it has latched up to date
        return self._vga

    @property
    def timer(self) -> TimerBoard:
        """The 8253 and the speaker, for looking at without touching the bus."""
        return self._board.timer.chip

    @property
    def last_frame(self) -> Frame:
        """The newest frame that the beam has finished. Takes no time."""
        return self._vga.last_frame(self._clock.now)

    def next_frame(self) -> Frame:
        """Let the next vertical retrace pass, then the whole frame after it, and return that."""
        self._scheduler.idle_until(self._vga.next_frame_end(self._clock.now))
        return self.last_frame

    def take_samples(self) -> NDArray[np.int16]:
        """The speaker's sound since the last call, mono at `speaker.SAMPLE_RATE`."""
        return self.timer.take_samples(self._clock.now)

    def key(self, scan_code: int, down: bool) -> None:
        """Press or release a key: a code of set 1, with 0xE000 added for an extended key."""
        self._board.keyboard.send(scan_code, down, self._clock.now)
        self._scheduler.run_events()

    def mouse(self, x: float, y: float, buttons: int = 0) -> None:
        """Point the mouse at a place in the picture, from (0, 0) at its top left to (1, 1).

        `buttons` is the sum of those that are down: 1 left, 2 right and 4 middle.
        """
        self._board.mouse.point(x, y, buttons, self._clock.now)
        self._scheduler.run_events()

    @property
    def mouse_in_use(self) -> bool:
        """Whether a program has reset the mouse's adapter: a host can then hide its own pointer."""
        return self._board.mouse.present

    def attach_host(self, host: Callable[[Any], None] | None, interactive: bool = False) -> None:
        """Have `host(pc)` called at each retrace, and always 10 to 20 ms apart; None detaches it.

        `interactive` says that it may press keys, so that a `wait` for one is not endless.
        """
        self._scheduler.attach_host(host, interactive)

    def add_observer(self, observer: Observer) -> None:
        """Have `observer(access)` called after each piece of work on the bus."""
        self._scheduler.set_observers([*self._scheduler.observers, observer])

    def remove_observer(self, observer: Observer) -> None:
        """Undo `add_observer`."""
        others = [other for other in self._scheduler.observers if other != observer]
        self._scheduler.set_observers(others)
