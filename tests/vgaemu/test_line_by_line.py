"""The card draws lazily and in bands. It must agree with a model that draws each line on time."""

import random

import numpy as np
import pytest

from tests.vgaemu.helpers import MODES, set_mode, wait_for_retrace

TICK = 17_600
# Dots a second and in a line; lines in a frame, in its display and before its retrace.
SHAPES = {
    "Y": (25_175_000, 800, 449, 400, 412),
    "13": (25_175_000, 800, 449, 400, 412),
    "12": (25_175_000, 800, 525, 480, 490),
    "3": (28_322_000, 900, 449, 400, 412),
}


class EagerCard:
    """Keeps its own copy of each register that it writes, and steps the counters line by line."""

    def __init__(self, pc, mode):
        self.pc, self.mode, self.planes = pc, mode, pc.vga.planes
        _, self.dots, self.lines, self.display_lines, self.retrace_line = SHAPES[mode]
        self.crtc = bytearray.fromhex(MODES[mode][2])
        self.dac = np.zeros((256, 3), np.uint8)
        self.raster = np.zeros((self.lines, self.dots, 3), np.uint8)
        self.start = self.split_stops_panning = self.screen_off = self.overscan = 0
        self.panning = 8 if mode == "3" else 0
        self.pel_mask = 0xFF
        self.window = (0xB8000, 0x2000) if mode == "3" else (0xA0000, 50_000)

    def begin_line(self, line):
        crtc = self.crtc
        if line == 0:
            self.address, self.scan, self.split = self.start, crtc[8] & 31, False
            self.held_panning = self.panning
        if line == self.retrace_line:
            self.start = crtc[0x0C] << 8 | crtc[0x0D]
        if line - 1 == crtc[0x18] | (crtc[7] & 0x10) << 4 | (crtc[9] & 0x40) << 3:
            self.address, self.scan, self.split = 0, 0, True
        clock = self.dots // 100
        dots = np.full(self.dots, self.overscan, np.uint8)
        if line < self.display_lines:
            panned = not (self.split and self.split_stops_panning)
            counts = self.address + (crtc[8] >> 5 & 3) * panned + np.arange(81)
            left = (self.held_panning + 1) % 9 if self.mode == "3" else self.held_panning
            dots[: 80 * clock] = self.shift_out(counts & 0xFFFF)[left * panned :][: 80 * clock]
        self.raster[line] = self.dac[dots & self.pel_mask]
        self.raster[line, (crtc[2] + 1) * clock : 99 * clock] = 0
        if self.screen_off or 0x100 + crtc[0x15] < line <= self.lines - 8 - (self.mode == "12"):
            self.raster[line] = 0
        if self.scan == crtc[9] & 31:
            self.address, self.scan = self.address + 2 * crtc[0x13], 0
        else:
            self.scan = (self.scan + 1) % 32

    def shift_out(self, counts):
        if self.mode == "12":
            return np.unpackbits(self.planes[counts], axis=0) @ np.array([1, 2, 4, 8], np.uint8)
        if self.mode != "3":
            return self.planes[counts * (4 if self.mode == "13" else 1) & 0xFFFF].ravel().repeat(2)
        codes, attributes = self.planes[counts * 2 & 0xFFFF | counts >> 15, :2].T.astype(int)
        lit = (
            self.planes[32 * codes + self.scan, 2][:, None] >> np.array([*range(7, -1, -1), 0]) & 1
        )
        lit[(codes < 0xC0) | (codes > 0xDF), 8] = 0
        lit[(attributes & 0x77 == 1) & (self.scan == 31)] = 1
        return np.where(lit, attributes[:, None] & 15, attributes[:, None] >> 4).ravel()

    def disturb(self, rng):
        pc, byte, (base, size) = self.pc, rng.randrange(256), self.window
        match rng.randrange(10):
            case 0:
                self.write_crtc(rng.choice([0x08, 0x0C, 0x0D, 0x13]), byte)
            case 1:
                self.write_crtc(0x18, byte)
                self.write_crtc(0x07, self.crtc[7] & ~0x10 | byte & 0x10)
                self.write_crtc(0x09, self.crtc[9] & ~0x40)
            case 2:
                self.panning, self.split_stops_panning = byte & 6, byte & 0x20
                control = bytes.fromhex(MODES[self.mode][4])[0] | self.split_stops_panning
                pc.inb(0x3DA)
                pc.outsb(0x3C0, bytes([0x33, self.panning, 0x30, control]))
            case 3:
                self.recolour(rng)
            case 4:
                self.pel_mask, self.screen_off = byte | 0xC3, byte < 40
                pc.outb(0x3C6, self.pel_mask)
                pc.outw(0x3C4, (self.mode != "3") << 8 | self.screen_off << 13 | 0x01)
            case 5:
                pc.outw(0x3C4, (byte & 15) << 8 | 0x02)  # in text, plane 2 is the font
                pc.fill(base + rng.randrange(size), rng.randrange(9000), byte)
            case 6:
                pc.copy(base + rng.randrange(size), base + rng.randrange(size), 300)
            case 7:
                pc.poke(base + rng.randrange(size // 3), byte)
            case 8:
                self.overscan = byte
                pc.inb(0x3DA)
                pc.outsb(0x3C0, bytes([0x31, byte]))
            case 9:
                self.write_crtc(0x02, rng.choice([0x50, 0x50, 0x30]))
                self.write_crtc(0x15, rng.choice([self.display_lines - 250, 0x40]))

    def write_crtc(self, index, value):
        self.crtc[index] = value
        self.pc.outw(0x3D4, value << 8 | index)

    def recolour(self, rng):
        self.dac = np.frombuffer(rng.randbytes(768), np.uint8).reshape(256, 3) & 63
        self.pc.outb(0x3C8, 0)
        self.pc.outsb(0x3C9, self.dac.tobytes())


@pytest.mark.parametrize(("seed", "writes_a_frame"), [(0, 1), (1, 3), (2, 15), (3, 150)])
@pytest.mark.parametrize("mode", SHAPES)
def test_writes_at_random_lines_show_from_the_next_line(pc, mode, seed, writes_a_frame):
    rng = random.Random(f"{mode} {seed}")
    set_mode(pc, "Y")
    for plane in range(4):
        pc.outw(0x3C4, 0x100 << plane | 2)
        pc.write(0xA0000, rng.randbytes(0x10000))
    model = EagerCard(set_mode(pc, mode), mode)
    model.recolour(rng)
    wait_for_retrace(pc)
    pc.wait(0x3DA, 1, 1)
    top, line_time = pc.clock, 21_000_000_000 * model.dots / SHAPES[mode][0]

    def go_to_middle_of(line):
        pc.idle(max(0, int((top + (line + 0.5) * line_time - pc.clock) / TICK)))

    for line in range(-model.lines, 0):
        model.begin_line(line % model.lines)
    for line in range(4 * model.lines):
        if line % model.lines == model.retrace_line:
            go_to_middle_of(line)
            frame, dots = pc.last_frame, 2 if mode in ("Y", "13") else 1
            display = model.raster[: model.display_lines, : model.dots * 4 // 5 : dots]
            assert np.array_equal(frame.raster >> 2, model.raster)
            assert np.array_equal(frame.rgb >> 2, display[::dots])
            picture = frame.picture()
            assert np.array_equal(picture.repeat(len(display) // len(picture), 0) >> 2, display)
            assert frame.palette is None or np.array_equal(frame.palette[frame.indices], picture)
        model.begin_line(line % model.lines)
        while rng.random() < writes_a_frame / model.lines:
            go_to_middle_of(line)
            model.disturb(rng)
