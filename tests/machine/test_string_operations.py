"""Each string and rectangle operation is its loop of single accesses: memory, latches and time."""

import copy
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import Machine
from harness.pc.machine import SPEEDS
from tests.vgaemu.helpers import set_mode

RANDOM = np.random.default_rng(2)
NOISE = RANDOM.integers(0, 256, (4, 0x10000), np.uint8)
MASK = RANDOM.random((12, 40)) < 0.6


@cache
def prepared(speed, mode):
    pc = set_mode(Machine(speed), "Y")
    for plane in range(4):
        pc.outw(0x3C4, 0x100 << plane | 2)
        pc.write(0xA0000, NOISE[plane])
    pc.write(0x90000, NOISE[0])
    pc.outsb(0x3C9, NOISE[2, :768])
    set_mode(pc, mode).next_frame()
    return pc


def with_interrupts(pc, period):
    """A timer handler that notes its time and spoils the latches."""
    times = []

    def handler(pc):
        times.append((pc.now_ns, pc.peek(0xA0123)))
        pc.outb(0x20, 0x20)

    if period:
        pc.set_handler(0, handler)
        pc.outb(0x43, 0x14)
        pc.outb(0x40, period)
        pc.outb(0x21, 0xFE)
    return times


def at_once(pc, name, source, target, width, height, stride, mask):
    data = NOISE[1, : width * height].reshape(height, width)
    match name:
        case "write":
            return pc.write(target, data[0].tobytes())
        case "fill":
            return pc.fill(target, width, 0x5A)
        case "copy":
            return pc.copy(source, target, width)
        case "read":
            return pc.read(source, width)
        case "write_rect":
            return pc.write_rect(target, data, stride, mask)
        case "fill_rect":
            return pc.fill_rect(target, width, height, stride, 0x5A)
        case "copy_rect":
            return pc.copy_rect(source, target, width, height, 80, stride, mask)
        case "read_rect":
            return pc.read_rect(source, width, height, 80).tobytes()


def one_by_one(pc, name, source, target, width, height, stride, mask):
    verb, _, rect = name.partition("_")
    read = bytearray()
    for y in range(height if rect else 1):
        for x in range(width):
            if name in ("write_rect", "copy_rect") and mask is not None and not mask[y, x]:
                continue
            here, there = source + 80 * y + x, target + stride * y + x
            if verb == "read":
                read.append(pc.peek(here))
            elif verb == "copy":
                pc.poke(there, pc.peek(here))
            else:
                pc.poke(there, 0x5A if verb == "fill" else NOISE[1, width * y + x])
    return bytes(read) if verb == "read" else None


def state(pc):
    seen = pc.clock, pc.vga.latches, pc.vga.planes.tobytes(), bytes(pc._ram)
    pc.stop_handlers()
    pc.wait(0x3DA, 8)
    return *seen, pc.last_frame.indices.tobytes() + pc.last_frame.picture().tobytes()


places = st.sampled_from(
    [0xA0000, 0xA1F00, 0xA3E60, 0xA8000, 0xA9000, 0xAFFE0, 0xB8000, 0x9FFE0, 0x91000]
)
addresses = st.builds(lambda base, offset: base + offset, places, st.integers(0, 90))
settings_words = st.lists(
    st.sampled_from([(0x3CE, 0x4105), (0x3CE, 0x0008), (0x3CE, 0x0106), (0x3C4, 0x0202)])
    | st.tuples(
        st.just(0x3CE), st.builds(lambda i, v: v << 8 | i, st.integers(0, 8), st.integers(0, 255))
    )
    | st.tuples(st.just(0x3C4), st.builds(lambda v: v << 8 | 2, st.integers(0, 15))),
    max_size=3,
)
NAMES = ["write", "fill", "copy", "read", "write_rect", "fill_rect", "copy_rect", "read_rect"]


@pytest.mark.parametrize("name", NAMES)
@given(
    speed=st.sampled_from(sorted(SPEEDS)),
    mode=st.sampled_from(["Y", "Y", "Y", "13", "4"]),
    words=settings_words,
    ticks=st.sampled_from([0, 440, 1850, 1900, 5500, 9000]),
    period=st.sampled_from([0, 0, 23, 200]),
    shape=st.tuples(
        addresses,
        addresses,
        st.integers(0, 40),
        st.integers(1, 12),
        st.sampled_from([80, 80, 40, 3, -80]),
    ),
    masked=st.booleans(),
    observed=st.sampled_from([False, False, True]),
)
def test_it_equals_the_loop(name, speed, mode, words, ticks, period, shape, masked, observed):
    mask = MASK[: shape[3], : shape[2]] if masked else None
    results = []
    for run in (at_once, one_by_one):
        pc = copy.deepcopy(prepared(speed, mode))
        for word in words:
            pc.outw(*word)
        pc.peek(0xA0007)
        pc.idle(ticks)
        times = with_interrupts(pc, period)
        if observed:
            pc.add_observer(lambda access: None)
        results.append((run(pc, name, *shape, mask), times, *state(pc)))

    assert [a == b for a, b in zip(*results, strict=True)] == [True] * 7


@settings(max_examples=settings.default.max_examples // 2)
@given(
    mode=st.sampled_from(["Y", "13", "12", "4", "3"]),
    name=st.sampled_from(["write", "copy", "fill_rect"]),
    word=st.sampled_from([0x2813, 0x2813, 0x0013, 0xFF13, 0x0918, 0x6308]),
    source=st.sampled_from([0x90000, 0xA8000]),
    offset=st.integers(0, 1500),
    ticks=st.integers(1500, 2400),
)
def test_a_long_string_tears_where_its_loop_does(mode, name, word, source, offset, ticks):
    target = offset + (0xB8000 if mode in "34" else 0xA0000)
    shape = (source, target, *((40, 40) if name == "fill_rect" else (1600, 1)), 80, None)
    results = []
    for run in (at_once, one_by_one):
        pc = copy.deepcopy(prepared("386", mode))
        pc.outw(0x3D4, (0x3E07 if mode == "12" else 0x1F07) & ~(0x1000 * (word == 0x0918)))
        pc.outw(0x3D4, word)
        pc.outw(0x3D4, {"3": 0x0F09, "4": 0x8109, "12": 0x0009}.get(mode, 0x0109))
        pc.idle(ticks)
        run(pc, name, *shape)
        results.append(state(pc))

    assert [a == b for a, b in zip(*results, strict=True)] == [True] * 5


@given(
    words=st.just([(0x3CE, 0x4105)]) | settings_words,
    bases=st.tuples(places, places) | st.just((0xA9000, 0xA4000)),
    offsets=st.lists(st.tuples(st.integers(0, 90), st.integers(0, 90)), min_size=1, max_size=20),
    shape=st.tuples(st.integers(0, 6), st.integers(1, 5), *[st.sampled_from([80, 80, 8, 3])] * 2),
    period=st.sampled_from([0, 0, 0, 200]),
)
def test_many_tiles_at_once_equal_one_at_a_time(words, bases, offsets, shape, period):
    pairs = [(bases[0] + source, bases[1] + target) for source, target in offsets]
    machines = [copy.deepcopy(prepared("386", "Y")) for _ in range(2)]
    for pc in machines:
        for word in words:
            pc.outw(*word)
        with_interrupts(pc, period)
    machines[0].copy_tiles(*zip(*pairs, strict=True), *shape)
    for pair in pairs:
        machines[1].copy_rect(*pair, *shape)

    assert [a == b for a, b in zip(*map(state, machines), strict=True)] == [True] * 5


BETWEEN_ROWS = [
    lambda pc: None,
    lambda pc: pc.peek(0xA4003),
    lambda pc: pc.poke(0xA9001, 7),
    lambda pc: pc.vga.latches,
    lambda pc: pc.vga.draw_memory(0x4000, 20).tobytes(),
    lambda pc: copy.deepcopy(pc).vga.planes.tobytes(),
    lambda pc: pc.outw(0x3C4, 0x0502),
    lambda pc: pc.outw(0x3CE, 0x4005),
    lambda pc: pc.outw(0x3D4, 0x400C),
    lambda pc: pc.outw(0x3D4, 0xFF13),
    lambda pc: pc.next_frame().indices.tobytes(),
    lambda pc: pc.idle(16_800),
]


@given(
    runs=st.lists(
        st.tuples(
            st.sampled_from([0xA9000, 0xA9000, 0xA4000, 0xA4003, 0xAFA00, 0x91000]),
            st.sampled_from([0xA4000, 0xA4000, 0xA4052, 0xA0000, 0xA4400, 0xAFA00]),
            st.sampled_from([4, 4, 1, 9]),
            st.sampled_from([80, 80, 2, -80]),
            st.sampled_from([3, 20, 50]),
            st.sampled_from(BETWEEN_ROWS),
        ),
        min_size=1,
        max_size=4,
    ),
    period=st.sampled_from([0, 0, 0, 200]),
)
def test_rows_that_are_put_off_equal_rows_copied_at_once(runs, period):
    results = []
    for move in (at_once, one_by_one):
        pc = copy.deepcopy(prepared("386", "Y"))
        pc.outw(0x3CE, 0x4105)
        seen = with_interrupts(pc, period)
        for source, target, width, stride, rows, between in runs:
            for offset in range(0, rows * stride, stride):
                move(pc, "copy", source + offset, target + offset, width, 1, 0, None)
            seen.append(between(pc))
        results.append((seen, *state(pc)))

    assert [a == b for a, b in zip(*results, strict=True)] == [True] * 6


@pytest.mark.parametrize("live", [False, True])
def test_rows_are_put_off_unless_a_live_view_would_show_it(live):
    pc = copy.deepcopy(prepared("386", "Y"))
    view = pc.vga.planes if live else None
    pc.outw(0x3CE, 0x4105)
    for offset in range(0, 160, 4):
        pc.copy(0xA9000 + offset, 0xA4000 + offset, 4)

    assert bool(pc._queue.sources) != live
    assert np.array_equal(
        (view if live else pc.vga.planes)[0x4000:0x40A0].T, NOISE[:, 0x9000:0x90A0]
    )


@pytest.mark.parametrize(("speed", "nanoseconds"), [("286", 1000), ("386", 500), ("ideal", 0)])
def test_a_byte_costs_what_the_speed_says(speed, nanoseconds):
    pc = Machine(speed)
    pc.outb(0x80, 0)
    pc.outw(0x3C4, 0x0F02)
    pc.outsb(0x3C9, bytes(6))
    pc.inb(0x3DA)
    pc.fill(0xB8000, 10, 0)
    pc.copy(0xB8000, 0xB9000, 40)

    assert pc.now_ns == 100 * nanoseconds


@pytest.mark.parametrize("first", [0, 1])
def test_of_two_chained_addresses_that_reach_one_byte_the_later_wins(first):
    pc = set_mode(Machine("ideal"), "Y")
    pc.outw(0x3CE, 0x0706)  # chain odd/even, while the sequencer writes every plane
    pc.write(0xA8000 + first, bytes(range(first, 20)))

    assert pc.vga.planes[0x8000:0x8014:2, 0].tolist() == list(range(1, 20, 2))


def test_a_whole_page_is_written_and_copied_where_sizes_have_32_bits():
    pc, page = set_mode(Machine("ideal"), "Y"), NOISE[0, :16_000].reshape(200, 80)
    pc.outw(0x3C4, 0x0102)
    pc.write_rect(0xA4000, page, 80)
    pc.outw(0x3C4, 0x0F02)
    pc.outw(0x3CE, 0x4105)
    pc.copy_rect(0xA4000, 0xA8000, 80, 200, 80, 80)
    pc.copy_tiles([0xA8000], [0xAC000], 80, 200, 80, 80)

    assert np.array_equal(pc.read_rect(0xAC000, 80, 200, 80), page)


def test_a_small_numpy_stride_does_not_overflow(pc):
    set_mode(pc, "Y").fill_rect(0xA0000, 1, 3, np.uint8(80), 7)

    assert np.flatnonzero(pc.vga.planes[:, 0]).tolist() == [0, 80, 160]


def test_numpy_numbers_and_lists_are_taken_as_plain_bytes():
    pc = set_mode(Machine(), "Y")
    pc.outw(np.int64(0x3C4), np.uint16(0x0F02))
    pc.poke(np.int32(0xA8000), np.uint8(200))
    pc.write(0xA8001, [1, 2])
    pc.write(0xA8003, np.array([3, 4]))
    pc.copy(np.int64(0xA8000), np.int64(0xA8005), np.uint8(5))

    assert pc.read(0xA8000, 10) == bytes([200, 1, 2, 3, 4] * 2)
    assert type(pc.now_ns) is int


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda pc: pc.outb(0x3C4, 256), "256 is not a byte"),
        (lambda pc: pc.outb(0x10000, 0), "no port 0x10000"),
        (lambda pc: pc.outw(0x3C4, -1), "-1 is not a word"),
        (lambda pc: pc.poke(0x100000, 0), "no address 0x100000"),
        (lambda pc: pc.fill(0xA0000, 1 << 40, 0), "no address"),
        (lambda pc: pc.fill_rect(0xA0000, 60000, 60000, 0, 0), "more than the PC's 1 MB"),
        (lambda pc: pc.copy(0xA0000, 0xA1000, -1), "cannot be negative"),
        (lambda pc: pc.idle(-1), "cannot be negative"),
        (lambda pc: pc.write_rect(0xA0000, np.zeros((2, 2)), 80), "uint8"),
        (lambda pc: pc.copy_rect(0, 9, 2, 2, 80, 80, MASK), r"\(2, 2\) array of bool"),
        (lambda pc: pc.key(0x80, True), "no scan code"),
        (lambda pc: pc.set_handler(8, print), "no IRQ 8"),
        (lambda pc: Machine("486"), "unknown speed '486'"),
    ],
)
def test_a_bad_argument_is_named(pc, call, message):
    with pytest.raises(ValueError, match=message):
        call(pc)


@pytest.mark.parametrize("tiles", [1, 8])
def test_a_copy_takes_small_numpy_strides_as_plain_numbers(tiles):
    pc = set_mode(Machine("ideal"), "Y")
    pc.next_frame()
    pc.fill(0xA8000 + 13 * 80, 4, 7)
    pc.outw(0x3CE, 0x4105)
    stride = np.uint8(80)
    pc.copy_tiles([0xA8000] * tiles, [0xA9000] * tiles, 4, 14, stride, stride)

    assert pc.read(0xA9000 + 13 * 80, 5) == bytes([7, 7, 7, 7, 0])
