"""What a trace cannot express: writes made while the beam is on its way down the picture."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import EndlessWaitError, Machine
from tests.vgaemu.helpers import pass_lines, set_colour, set_mode, wait_for_retrace
from vgaemu import Vga


def finish_frame(pc):
    wait_for_retrace(pc)
    return pc.last_frame


def test_a_colour_set_between_lines_makes_a_raster_bar(pc):
    wait_for_retrace(set_mode(pc, "Y"))
    pass_lines(pc, 100)
    set_colour(pc, 0, 63, 0, 0)
    pass_lines(pc, 20)
    set_colour(pc, 0, 0, 0, 0)

    assert np.flatnonzero(finish_frame(pc).rgb[:, 319, 0] == 255).tolist() == list(range(50, 60))


def test_a_line_that_has_begun_keeps_its_old_colour(pc):
    wait_for_retrace(set_mode(pc, "12"))
    pass_lines(pc, 7)
    pc.wait(0x3DA, 1, 1)  # the first dot of line 7
    set_colour(pc, 0, 0, 63, 0)

    assert finish_frame(pc).rgb[6:10, 639, 1].tolist() == [0, 0, 255, 255]


def test_drawing_on_the_shown_page_tears_at_the_beam(pc):
    wait_for_retrace(set_mode(pc, "Y"))
    pass_lines(pc, 240)
    pc.fill(0xA0000, 16000, 5)

    assert finish_frame(pc).indices[:, 0].tolist() == [0] * 120 + [5] * 80
    assert (finish_frame(pc).indices == 5).all()


def test_the_beam_overtakes_a_slow_fill():
    pc = set_mode(Machine("286"), "13")
    wait_for_retrace(pc)
    pc.fill(0xA0000, 64000 // 8, 7)

    # The fill starts 37 lines of 31.8 us ahead, and row r needs 320 (r + 1) us against 63.6 r.
    filled = (finish_frame(pc).indices == 7).sum(axis=1)
    assert filled[:4].tolist() == [320] * 4
    assert 0 < filled[4] < 320
    assert not filled[5:].any()


def test_a_start_address_waits_for_the_retrace(pc):
    set_mode(pc, "Y").fill(0xA4000, 16000, 9)
    wait_for_retrace(pc)
    pc.outw(0x3D4, 0x400C)  # just too late

    assert not finish_frame(pc).indices.any()
    assert (finish_frame(pc).indices == 9).all()


def test_a_start_address_set_in_mid_picture_does_not_tear(pc):
    set_mode(pc, "Y").fill(0xA4000, 16000, 9)
    wait_for_retrace(pc)
    pass_lines(pc, 200)
    pc.outw(0x3D4, 0x400C)

    assert not finish_frame(pc).indices.any()
    assert (finish_frame(pc).indices == 9).all()


def test_an_offset_of_zero_in_mid_frame_repeats_the_row(pc):
    set_mode(pc, "Y").write(0xA0000, np.repeat(np.arange(200, dtype=np.uint8), 80))
    wait_for_retrace(pc)
    pass_lines(pc, 20)
    pc.outw(0x3D4, 0x0013)
    pass_lines(pc, 6)
    pc.outw(0x3D4, 0x2813)

    assert finish_frame(pc).indices[8:16, 0].tolist() == [8, 9, 10, 10, 10, 10, 11, 12]


def test_panning_is_held_until_the_next_frame(pc):
    set_mode(pc, "12").fill_rect(0xA0000, 1, 480, 80, 0x01)
    wait_for_retrace(pc)
    pass_lines(pc, 3)
    pc.outsb(0x3C0, bytes([0x33, 5]))

    assert set(finish_frame(pc).indices.argmax(axis=1)) == {7}
    assert set(finish_frame(pc).indices.argmax(axis=1)) == {2}


def test_a_font_is_chosen_from_the_next_row_of_characters(pc):
    set_mode(pc, "12").outw(0x3C4, 0x0402)
    pc.fill(0xA4000, 16, 0x80)  # character 0 of font 1
    set_mode(pc, "3").write(0xB8000, b"\0\7" * 2000)
    wait_for_retrace(pc)
    pass_lines(pc, 20)
    pc.outw(0x3C4, 0x0503)

    assert finish_frame(pc).indices[:, 0].tolist() == [0] * 32 + [7] * 368


def test_a_frame_with_a_copy_of_all_memory_for_each_line_is_drawn_on_the_way(pc):
    set_mode(pc, "Y").outw(0x3D4, 0x0013)
    pc.outw(0x3D4, 0xFF0C)
    pc.outw(0x3D4, 0xFF0D)  # each line goes round the end of memory
    pc.next_frame()
    wait_for_retrace(pc)
    tracemalloc.start()
    for line in range(400):
        pc.poke(0xA0000, line & 0xFF)
        pass_lines(pc, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert finish_frame(pc).indices[:, 4].tolist() == [line & 0xFF for line in range(0, 400, 2)]
    assert peak < 30e6


def test_the_screen_can_be_off_for_some_lines_whatever_colour_0_is(pc):
    set_colour(set_mode(pc, "12"), 0, 63, 63, 63)
    wait_for_retrace(pc)
    pass_lines(pc, 2)
    pc.outw(0x3C4, 0x2101)
    pass_lines(pc, 2)
    pc.outw(0x3C4, 0x0101)

    assert finish_frame(pc).rgb[:6, 0, 0].tolist() == [255, 255, 0, 0, 255, 255]


def test_a_frame_keeps_the_size_that_it_began_with(pc):
    wait_for_retrace(set_mode(pc, "Y"))
    pass_lines(pc, 10)
    set_mode(pc, "12")

    assert finish_frame(pc).indices.shape == (200, 320)
    assert finish_frame(pc).indices.shape == (480, 640)


def test_a_frame_never_changes_afterwards(pc):
    set_colour(set_mode(pc, "Y"), 0, 1, 32, 63)
    frame = pc.next_frame()
    set_colour(pc, 0, 9, 9, 9)
    pc.fill(0xA0000, 16000, 3)
    pc.next_frame()

    assert frame.rgb[199, 319].tolist() == [4, 130, 255]
    assert not frame.indices.any()
    with pytest.raises(ValueError, match="read-only"):
        frame.rgb[0, 0] = 0


def test_seventy_frames_take_a_second(pc):
    set_mode(pc, "Y").next_frame()
    start = pc.now_ns
    for _ in range(70):
        pc.next_frame()

    assert pc.now_ns - start == pytest.approx(70 * 449 * 800 / 25.175e6 * 1e9, abs=1)


def test_retraces_are_counted_through_an_hour_of_idling(pc):
    set_mode(pc, "Y").idle(1193182 * 3600)

    assert pc.retraces == 252310


def test_the_vertical_interrupt_comes_once_until_it_is_cleared(pc):
    lines = []

    def handler(pc):
        lines.append(pc.vga.beam(pc.clock)[0])
        pc.outb(0x20, 0x20)

    set_mode(pc, "Y").set_handler(2, handler)
    pc.outb(0x21, 0xFB)
    pc.outw(0x3D4, 0x1E11)
    assert not pc.inb(0x3C2) & 0x80
    pc.idle(60000)
    assert (lines, pc.inb(0x3C2) & 0x80) == ([400], 0x80)

    pc.outw(0x3D4, 0x0E11)
    pc.outw(0x3D4, 0x1E11)
    assert not pc.inb(0x3C2) & 0x80
    pc.wait(0x3C2, 0x80)
    assert lines == [400, 400]


def test_a_retrace_past_the_end_of_the_frame_never_comes(pc):
    set_mode(pc, "Y").outw(0x3D4, 0xFF10)

    with pytest.raises(EndlessWaitError, match="3DAh"):
        pc.wait(0x3DA, 8)
    assert pc.next_frame().indices.shape == (200, 320)


@given(st.lists(st.tuples(st.integers(0, 300), st.binary(max_size=40)), max_size=12))
def test_a_run_of_dac_writes_colours_each_row_as_it_then_stood(runs):
    pc = set_mode(Machine("286"), "Y")
    pc.write(0xA0000, bytes(range(80)) * 60)
    wait_for_retrace(pc)
    begins = pc.clock - 21_000 + 37 * 800 * 21_000_000_000 // 25_175_000  # 21,000 to the us
    pc.idle(1300)
    writes = []
    for ticks, data in runs:
        pc.idle(ticks)
        writes += [(pc.clock + 21_000 * n, byte & 63) for n, byte in enumerate(data)]
        pc.outsb(0x3C9, data)
    rgb = finish_frame(pc).rgb

    for row in range(0, 60, 3):
        at = begins + row * 1600 * 21_000_000_000 // 25_175_000
        levels = [level for time, level in writes if time < at]
        levels = levels[: len(levels) // 3 * 3] + [0] * 240
        assert (rgb[row, ::4] >> 2).ravel().tolist() == levels[:240]


@given(
    st.sampled_from(["286", "386", "ideal"]),
    st.sampled_from([0x4F01, 0x4F01, 0x6201, 0x6301, 0x0001, 0x0C11, 0xBF10]),  # edges moved
    st.lists(
        st.tuples(
            st.sampled_from([0, 0, 1, 7, 29, 75, 15_100, 17_024]),
            st.sampled_from([(1, 0), (1, 1), (8, 0), (8, 8)]),
        ),
        max_size=30,
    ),
)
def test_the_quick_wait_for_an_edge_ends_when_an_observed_one_does(speed, word, waits):
    times = [], []
    for observed, seen in enumerate(times):
        pc = set_mode(Machine(speed), "Y")
        pc.outw(0x3D4, word)
        pc.attach_host(lambda pc, seen=seen: seen.append(-pc.clock))
        if observed:
            pc.add_observer(lambda access: None)
        for ticks, (mask, xor) in waits:
            pc.idle(ticks)
            pc.outb(0x3C0, 0x31)
            pc.wait(0x3DA, mask, xor)
            seen.append((pc.clock, pc.vga.register_name(0x3C0)))

    assert times[0] == times[1]


@given(st.integers(0, 255), st.integers(0, 15), st.integers(0, 10**8))
def test_the_retrace_bit_changes_exactly_when_the_card_says(start, end, now):
    vga = Vga()
    for port, byte in ((0x3D4, 0x10), (0x3D5, start), (0x3D4, 0x11), (0x3D5, end)):
        vga.outb(port, byte, 0)
    change = vga.next_change(0x3DA, 8, now)
    times = [now] if change is None else [now, (now + change) // 2, change - 1, change]
    first, *later = (vga.inb(0x3DA, time) & 8 for time in times)

    assert later == ([first, first, first ^ 8] if start < 0xC1 else [])
