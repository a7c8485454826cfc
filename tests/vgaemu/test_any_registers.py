"""Any register values at all give some picture, and the shortcuts in scan-out give the same one."""

import copy
from dataclasses import astuple

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from harness import Machine
from tests.vgaemu.helpers import MODES, pass_lines, set_mode, wait_for_retrace
from vgaemu._layout import decode_layout, fresh_layout

NOISE = np.random.default_rng(1).integers(0, 256, (4, 0x10000), np.uint8)
byte = st.integers(0, 255) | st.sampled_from([0, 1, 0xFF])
register_writes = st.one_of(
    st.tuples(st.just(0x3C4), st.integers(0, 5), byte),
    st.tuples(st.just(0x3CE), st.integers(0, 9), byte),
    st.tuples(st.just(0x3D4), st.integers(0, 0x19), byte),
    st.tuples(st.just(0x3C0), st.integers(0x30, 0x35), byte),
    st.tuples(st.just(0x3C2), st.just(0), byte),
)


def write_register(pc, port, index, value):
    if port == 0x3C0:
        pc.outsb(port, bytes([index, value]))
    elif port == 0x3C2:
        pc.outb(port, value | 1)
    else:
        pc.outw(port, value << 8 | index)


def noisy_machine(mode, speed="ideal"):
    pc = set_mode(Machine(speed), "Y")
    for plane in range(4):
        pc.outw(0x3C4, 0x100 << plane | 2)
        pc.write(0xA0000, NOISE[plane])
    return set_mode(pc, mode)


@given(
    st.sampled_from(sorted(MODES)),
    st.lists(st.tuples(register_writes, st.sampled_from([0, 0, 0, 50, 5000])), max_size=50),
)
def test_any_register_values_give_a_picture_of_bounded_size(mode, writes):
    pc = noisy_machine(mode)
    for write, ticks in writes:
        write_register(pc, *write)
        pc.poke(0xB8000 - ticks, 1)
        pc.idle(ticks)

    for frame in (pc.last_frame, pc.next_frame()):
        height, width = frame.indices.shape
        assert 1 <= height <= 2048
        assert 1 <= width <= 2304
        assert frame.rgb.shape == (height, width, 3)
        assert frame.palette is None or np.array_equal(
            frame.palette[frame.indices], frame.picture()
        )
    assert frame.picture().shape[1] == width <= frame.picture(border=True).shape[1]
    timing = pc.vga.timing
    assert frame.raster.shape == (timing.frame_lines, timing.line_dots, 3)


@given(st.sampled_from(sorted(MODES)), st.lists(register_writes, max_size=4))
def test_a_remembered_layout_is_the_one_that_the_registers_give(mode, writes):
    pc = set_mode(Machine(), mode)
    for write in writes:
        write_register(pc, *write)

        assert astuple(decode_layout(pc.vga._units)) == astuple(fresh_layout(pc.vga._units))


layout_writes = st.one_of(
    st.tuples(st.just(0x3D4), st.sampled_from([8, 9, 0x0C, 0x0D, 0x13, 0x14, 0x18]), byte),
    st.tuples(st.just(0x3D4), st.just(7), st.sampled_from([0x0F, 0x1F])),
    st.tuples(st.just(0x3C0), st.just(0x33), st.integers(0, 8)),
)


@given(
    st.sampled_from(["Y", "Y", "13", "4"]),
    st.lists(layout_writes, max_size=6),
    st.lists(st.integers(1, 9), min_size=1, max_size=8),
)
def test_a_frame_drawn_in_many_bands_is_the_frame_drawn_in_one(mode, writes, bands):
    pc = noisy_machine(mode)
    for write in writes:
        write_register(pc, *write)
    whole = copy.deepcopy(pc).next_frame()

    wait_for_retrace(pc)
    for lines in bands:
        pass_lines(pc, lines)
        pc.outb(0x3C6, 0xFF)  # changes nothing, but ends the band
    wait_for_retrace(pc)

    assert np.array_equal(pc.last_frame.indices, whole.indices)


def test_a_page_between_the_panel_and_the_shown_page_is_hidden(pc):
    set_mode(pc, "Y")
    for word in (0x0F07, 0x0109, 0xC718, 0x800C):  # 100 rows from 8000h, then 100 from 0
        pc.outw(0x3D4, word)
    pc.next_frame()
    frame = pc.next_frame()
    pc.fill(0xA0000 + 8000, 0x8000 - 8000, 1)
    pc.fill(0xA8000 + 8000, 8000, 1)

    assert pc.next_frame() is frame


@given(st.sampled_from(["Y", "Y", "13", "4"]), st.lists(layout_writes, max_size=4), st.data())
def test_a_write_anywhere_shows_in_the_next_frame_if_the_beam_reads_it(mode, writes, data):
    """Writes that the card takes for hidden must not leave a stale frame standing."""
    pc = noisy_machine(mode)
    for write in [*writes, (0x3C4, 2, 15), (0x3C4, 4, 6), (0x3CE, 6, 5)]:  # to reach any cell
        write_register(pc, *write)
    pc.next_frame()
    pc.next_frame()
    display = pc.vga._display
    edges = st.sampled_from([display.split_end, display.shown_start - 1, display.shown_end])
    pc.poke(0xA0000 + (data.draw(edges | st.integers(0, 0xFFFF)) & 0xFFFF), 0xEE)
    redrawn = copy.deepcopy(pc)
    redrawn.outb(0x3C6, 0xFF)

    assert np.array_equal(pc.next_frame().indices, redrawn.next_frame().indices)


@given(
    st.sampled_from(["Y", "3"]),
    st.lists(st.tuples(register_writes, st.sampled_from([0, 0, 50, 5000])), max_size=30),
)
def test_a_word_does_what_its_two_bytes_do(mode, writes):
    words, pairs = noisy_machine(mode, "386"), noisy_machine(mode, "386")
    for (port, index, value), ticks in writes * 2:  # again, as most then change nothing
        words.outw(port, value << 8 | index)
        pairs.outb(port, index)
        pairs.outb(port + 1, value)
        for pc in (words, pairs):
            pc.poke(0xB8000 - ticks, pc.inb(port))
            pc.idle(ticks)

    assert words.vga.registers() == pairs.vga.registers()
    assert np.array_equal(words.vga.planes, pairs.vga.planes)
    assert np.array_equal(words.last_frame.rgb, pairs.last_frame.rgb)
