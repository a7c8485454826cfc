"""String operations of any shape, cut wherever an event or the beam could tell the difference."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from harness.pc.checks import RAM_SIZE
from harness.pc.clock import Clock
from harness.pc.scheduler import Scheduler
from vgaemu import Vga

Addresses = NDArray[np.int64]
Bytes = NDArray[np.uint8]

_SHORTEST_PIECE = 8  # below this, single accesses are quicker than arrays


class Transfers:
    """`peek` and `poke` are the machine's, which define what each operation does."""

    def __init__(
        self,
        clock: Clock,
        scheduler: Scheduler,
        ram: bytearray,
        vga: Vga,
        peek: Callable[[int], int],
        poke: Callable[[int, int], None],
    ) -> None:
        self._clock, self._scheduler, self._peek, self._poke = clock, scheduler, peek, poke
        self._ram = np.frombuffer(ram, np.uint8)
        self._bulk, self._shortcuts = vga.bulk, vga.shortcuts

    def read(self, addresses: Addresses) -> Bytes:
        data = np.empty(len(addresses), np.uint8)
        for piece, at_once in self._pieces(addresses, reads=1, writes=0):
            here = addresses[piece]
            if at_once:
                in_ram = here < RAM_SIZE
                data[piece] = self._bulk.read(here)
                data[piece][in_ram] = self._ram[here[in_ram]]
                self._spend("peek", here, data[piece])
            else:
                data[piece] = [self._peek(address) for address in here.tolist()]
        return data

    def write(self, addresses: Addresses, data: Bytes | int) -> None:
        values = np.broadcast_to(np.asarray(data, np.uint8), len(addresses))
        rising = _rise(addresses)
        for piece, at_once in self._pieces(addresses, reads=0, writes=1, rising=rising):
            here = addresses[piece]
            if at_once:
                self._store(here, values[piece], rising)
                self._spend("fill" if isinstance(data, int) else "poke", here, values[piece])
            else:
                for address, byte in zip(here.tolist(), values[piece].tolist(), strict=True):
                    self._poke(address, byte)

    def copy(self, sources: Addresses, targets: Addresses) -> None:
        for piece, at_once in self._pieces(targets, reads=1, writes=1, rising=_rise(targets)):
            read, written = sources[piece], targets[piece]
            if at_once and self._copy_at_once(read, written):
                self._spend_on_copy(read, written)
            else:
                for source, target in zip(read.tolist(), written.tolist(), strict=True):
                    self._poke(target, self._peek(source))

    def _pieces(
        self, addresses: Addresses, reads: int, writes: int, rising: bool = False
    ) -> Iterator[tuple[slice, bool]]:
        """Runs of bytes, each with whether it can be moved at once rather than one by one."""
        clock, count = self._clock, len(addresses)
        cost, done, size = (reads + writes) * clock.cost, 0, count
        # Where the addresses rise, a shorter piece covers less memory and may miss the beam.
        span = (int(addresses.min()), int(addresses.max())) if writes and not rising else None
        while done < count:
            size = min(4 * size + _SHORTEST_PIECE, count - done)
            size = fits = _within(clock.deadline - clock.now - cost, cost, size)
            while writes and size:
                first, last = span or (addresses.item(done), addresses.item(done + size - 1))
                unseen = self._bulk.steady_until(first, last, clock.now) - clock.now
                fits = _within(unseen - reads * clock.cost, cost, size)
                if span or fits >= size // 2:
                    break
                size //= 2
            size = max(fits, 1)
            # A trace is easier to read with a short run as one line.
            long_enough = size >= _SHORTEST_PIECE or bool(self._scheduler.observers)
            yield slice(done, done + size), fits > 0 and long_enough
            done += size

    def _store(self, addresses: Addresses, data: Bytes, rising: bool = False) -> None:
        now, first, count = self._clock.now, addresses.item(0), len(addresses)
        if _consecutive(addresses, rising):
            if first + count <= RAM_SIZE:
                self._ram[first : first + count] = data
                return
            if self._shortcuts.write_rect(first, count, 1, count, data[None], None, now, now):
                return
        in_ram = addresses < RAM_SIZE
        self._ram[addresses[in_ram]] = data[in_ram]
        self._bulk.write(addresses, data, now)

    def _copy_at_once(self, sources: Addresses, targets: Addresses) -> bool:
        now, source, target = self._clock.now, sources.item(0), targets.item(0)
        runs = _consecutive(sources) and _consecutive(targets)
        if runs and self._shortcuts.copy(source, target, len(sources), now, now):
            return True
        lowest_target, highest_source = targets.min(), sources.max()
        if highest_source < RAM_SIZE:
            if lowest_target <= highest_source and sources.min() <= targets.max():
                return False
            self._store(targets, self._ram[sources])
            return True
        if targets.max() < RAM_SIZE <= sources.min():
            self._store(targets, self._bulk.read(sources))
            return True
        return bool(lowest_target >= RAM_SIZE) and self._bulk.copy(sources, targets, now)

    def _spend(self, kind: str, addresses: Addresses, data: Bytes) -> None:
        start, cost, report = self._clock.now, self._clock.cost, self._scheduler.report
        self._clock.now += len(addresses) * cost
        if self._scheduler.observers:
            raw = data.tobytes()
            for first, stop in _runs(np.diff(addresses) != 1):
                times = start + first * cost, start + stop * cost
                address = int(addresses[first])
                if kind == "fill":
                    report(kind, (address, stop - first, raw[0]), b"", *times)
                else:
                    report(kind, (address,), raw[first:stop], *times)

    def _spend_on_copy(self, sources: Addresses, targets: Addresses) -> None:
        start, cost, report = self._clock.now, 2 * self._clock.cost, self._scheduler.report
        self._clock.now += len(sources) * cost
        if self._scheduler.observers:
            for first, stop in _runs((np.diff(sources) != 1) | (np.diff(targets) != 1)):
                args = (int(sources[first]), int(targets[first]), stop - first)
                report("copy", args, b"", start + first * cost, start + stop * cost)


def _within(time: int, cost: int, count: int) -> int:
    """How many of `count` steps, `cost` apart, come before that much time has passed."""
    if time <= 0:
        return 0
    return min(count, -(-time // cost)) if cost else count


def _rise(addresses: Addresses) -> bool:
    return bool((addresses[1:] > addresses[:-1]).all())


def _consecutive(addresses: Addresses, known_to_rise: bool = False) -> bool:
    ends_fit = addresses.item(-1) - addresses.item(0) == len(addresses) - 1
    return ends_fit and (known_to_rise or _rise(addresses))


def _runs(jumps: NDArray[np.bool_]) -> Iterator[tuple[int, int]]:
    """Where each run of consecutive addresses begins and ends."""
    breaks = (np.flatnonzero(jumps) + 1).tolist()
    return zip([0, *breaks], [*breaks, len(jumps) + 1], strict=True)
