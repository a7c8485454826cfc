"""Indexed register files, and the named bit fields in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

NOBODY_ANSWERS = 0xFF  # what a read gives when nothing drives the bus


@dataclass(frozen=True, slots=True)
class Register:
    """One register as a debugger shows it. `index` is the port for a register that has none."""

    unit: str
    index: int
    name: str
    value: int
    fields: dict[str, int]


class Bits(NamedTuple):
    """Bits `high` down to `low` of the register at `index`."""

    register: int
    high: int = 7
    low: int = 0


def bit(register: int, number: int) -> Bits:
    return Bits(register, number, number)


class Field:
    """A value of the datasheet's, gathered from its pieces, least significant first."""

    def __init__(self, *pieces: Bits) -> None:
        self.home = pieces[0].register
        self._pieces = [(index, low, high - low + 1) for index, high, low in reversed(pieces)]

    def __get__(self, unit: "RegisterFile", owner: type) -> int:
        value = 0
        for index, low, width in self._pieces:
            value = value << width | unit.values[index] >> low & (1 << width) - 1
        return value


class RegisterFile:
    """An index register and the data registers behind it."""

    UNIT: ClassVar[str]
    INDEX_MASK: ClassVar[int] = 0x1F  # the bits that the index register has
    NAMES: ClassVar[tuple[str, ...]]
    POWER_ON: ClassVar[bytes]
    SHOWING: ClassVar[tuple[int, ...]] = (0xFF,) * 32  # each register's bits that shape the picture

    def __init__(self, values: bytes | None = None) -> None:
        self.index = 0
        self.index_mask, self.showing = self.INDEX_MASK, self.SHOWING  # quicker to reach
        room = self.INDEX_MASK + 1
        # Room for every index, so that a write to a register that does not exist needs no test.
        self.values = list((self.POWER_ON if values is None else values).ljust(room, b"\0"))

    def read_index(self, now: int) -> int:
        return self.index

    def write_index(self, value: int, now: int) -> None:
        self.index = value & self.index_mask

    def read_data(self, now: int) -> int:
        return self.values[self.index] if self.index < len(self.NAMES) else NOBODY_ANSWERS

    def describe(self) -> Iterator[Register]:
        fields = {name: f for name, f in vars(type(self)).items() if isinstance(f, Field)}
        for index, name in enumerate(self.NAMES):
            decoded = {key: getattr(self, key) for key, f in fields.items() if f.home == index}
            yield Register(self.UNIT, index, name, self.values[index], decoded)
