"""The card's I/O ports: which register each reaches, and what a write to it disturbs."""

from collections.abc import Callable, Iterable
from functools import partial

from vgaemu._attribute import MODE_CONTROL, PALETTE_ADDRESS_SOURCE, PEL_PANNING
from vgaemu._crtc import ROWS_ONLY, START_ADDRESS
from vgaemu._display import Display
from vgaemu._fields import RegisterFile
from vgaemu._general import FEATURE_CONTROL, MISCELLANEOUS_OUTPUT, SUBSYSTEM_ENABLE
from vgaemu._memory import VideoMemory
from vgaemu._units import Units

Writer = Callable[[int, int], None]  # (byte, now)
Reader = Callable[[int], int]  # (now)
NextChange = Callable[[int, int], int | None]  # (mask, now)
Connect = Callable[[int, Reader | None, Writer | None, NextChange | None], None]
Changed = Callable[[int], None]  # (now)

_MONO, _COLOUR = 0x3B0, 0x3D0
_CRTC_PORTS = [base + offset for base in (_MONO, _COLOUR) for offset in (4, 5, 10)]
_SWITCH_SENSE, _CRT_INTERRUPT = 0x10, 0x80  # bits of Input Status 0


class Ports:
    """Tables from port to handler. A board that is attached is told of every entry."""

    def __init__(self, units: Units, display: Display, memory: VideoMemory) -> None:
        self._units, self._display, self._memory = units, display, memory
        self._attribute, self._beam, self._queue = units.attribute, display.beam, memory.queue
        self._connect: Connect | None = None
        self._changed: Changed | None = None
        dac = units.dac
        self.writers: dict[int, Writer] = {
            0x3C0: self._write_attribute,
            0x3C2: self._write_miscellaneous,
            0x3C3: partial(self._write_general, SUBSYSTEM_ENABLE),
            0x3C4: units.sequencer.write_index,
            0x3C5: partial(self._write_data_path, units.sequencer),
            0x3C6: self._write_pel_mask,
            0x3C7: dac.write_read_address,
            0x3C8: dac.write_write_address,
            0x3C9: dac.write_data,
            0x3CE: units.graphics.write_index,
            0x3CF: partial(self._write_data_path, units.graphics),
        }
        self.readers: dict[int, Reader] = {
            0x3C0: units.attribute.read_index,
            0x3C1: units.attribute.read_data,
            0x3C2: self._read_status_0,
            0x3C3: partial(self._read_general, SUBSYSTEM_ENABLE),
            0x3C4: units.sequencer.read_index,
            0x3C5: units.sequencer.read_data,
            0x3C6: dac.read_pel_mask,
            0x3C7: dac.read_state,
            0x3C8: dac.read_write_address,
            0x3C9: dac.read_data,
            0x3CA: partial(self._read_general, FEATURE_CONTROL),
            0x3CC: partial(self._read_general, MISCELLANEOUS_OUTPUT),
            0x3CE: units.graphics.read_index,
            0x3CF: units.graphics.read_data,
        }
        self.next_changes: dict[int, NextChange] = {0x3C2: self._next_status_0_change}
        self.indexed: dict[int, RegisterFile] = {0x3C4: units.sequencer, 0x3CE: units.graphics}
        self._place_crtc()

    def attach(self, connect: Connect, changed: Changed) -> None:
        self._connect, self._changed = connect, changed
        self._announce(self.readers.keys() | self.writers.keys())

    def _announce(self, ports: Iterable[int]) -> None:
        if connect := self._connect:
            for port in ports:
                read, write = self.readers.get(port), self.writers.get(port)
                connect(port, read, write, self.next_changes.get(port))

    def _place_crtc(self) -> None:
        for port in _CRTC_PORTS:
            for table in (self.writers, self.readers, self.next_changes, self.indexed):
                table.pop(port, None)
        base, crtc = _COLOUR if self._units.general.colour_addresses else _MONO, self._units.crtc
        self.indexed[base + 4], self.status_port = crtc, base + 10
        self.writers[base + 4], self.readers[base + 4] = crtc.write_index, crtc.read_index
        self.writers[base + 5], self.readers[base + 5] = self._write_crtc, crtc.read_data
        self.writers[base + 10] = partial(self._write_general, FEATURE_CONTROL)
        self.readers[base + 10] = self._read_status_1
        self.next_changes[base + 10] = self._beam.next_status_change
        self._announce(_CRTC_PORTS)

    def _reshape(self, unit: RegisterFile, value: int, now: int) -> None:
        """Write to the selected register of a unit, where it shapes the picture."""
        if unit.values[unit.index] != value:
            self._display.before_change(now)
            unit.values[unit.index] = value
            self._display.registers_changed(now)
            if self._changed:
                self._changed(now)

    def _write_miscellaneous(self, value: int, now: int) -> None:
        self._reshape(self._units.general, value, now)
        self._memory.path = self._queue.count = None
        self._place_crtc()

    def _write_pel_mask(self, value: int, now: int) -> None:
        self._display.before_change(now)
        self._units.dac.pel_mask = value
        self._display.tables_changed()

    def _write_general(self, register: int, value: int, now: int) -> None:
        self._units.general.values[register] = value

    def _write_data_path(self, unit: RegisterFile, value: int, now: int) -> None:
        """The sequencer and the graphics controller: most of their changes cannot show."""
        if changed := unit.values[unit.index] ^ value:
            if changed & unit.showing[unit.index]:
                self._reshape(unit, value, now)
            unit.values[unit.index] = value
            self._memory.path = self._queue.count = None

    def _write_crtc(self, value: int, now: int) -> None:
        crtc = self._units.crtc
        if value == crtc.values[crtc.index]:
            return
        if crtc.index in START_ADDRESS:  # it waits for the next retrace
            self._display.advance(now)
            crtc.values[crtc.index] = value
        elif crtc.index in ROWS_ONLY:
            self._display.before_rows_change(now)
            crtc.values[crtc.index] = value
            if self._display.rows_changed() and self._changed:
                self._changed(now)
        else:
            self._reshape(crtc, crtc.accepted(value), now)

    def _write_attribute(self, value: int, now: int) -> None:
        attribute = self._attribute
        if attribute.expects_data and attribute.index in (MODE_CONTROL, PEL_PANNING):
            self._reshape(attribute, value, now)
        elif attribute.expects_data:
            self._display.before_change(now)
            attribute.values[attribute.index] = attribute.accepted(value)
            self._display.tables_changed()
        else:
            attribute.write_index(value, now)
            if attribute.display_has_palette != bool(value & PALETTE_ADDRESS_SOURCE):
                self._display.before_change(now)
                attribute.display_has_palette ^= True
                self._display.tables_changed()
        attribute.expects_data ^= True

    def _read_general(self, register: int, now: int) -> int:
        return self._units.general.values[register]

    def _read_status_0(self, now: int) -> int:
        self._display.advance(now)
        return _SWITCH_SENSE | _CRT_INTERRUPT * self._display.vertical_interrupt

    def _next_status_0_change(self, mask: int, now: int) -> int | None:
        return self._display.next_interrupt(now) if mask & _CRT_INTERRUPT else None

    def _read_status_1(self, now: int) -> int:
        self._attribute.expects_data = False
        beam = self._beam
        return beam.last_status if now < beam.status_until else beam.status(now)
