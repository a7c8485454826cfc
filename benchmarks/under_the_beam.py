"""Host CPU time over emulated time, for programs that change the picture while it is drawn.

Each runs at speed 386 in four modes, and a host takes the picture of every frame. Whatever else
the computer does can only add to a round, so the figure is the least of them.
under_the_beam.asm is DOSBox's copy of the same work.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median
from typing import NamedTuple

import numpy as np

import modey
from benchmarks import dosbox
from benchmarks.figures import Figure, UnavailableError
from harness import Machine

SECONDS, ROUNDS = 0.25, 24
BIOS_TICKS, WARM_UP_TICKS, BIOS_TICK_HZ = 73, 4, 18.2065
NOISE = np.random.default_rng(0).integers(0, 256, 64_000 + 256, np.uint8).tobytes()


class Mode(NamedTuple):
    name: str
    number: int  # the BIOS's; 0 for mode Y
    address: int
    screen_bytes: int  # of each plane that is written by itself
    planes: int
    lines: int


MODES = (
    Mode("13h", 0x13, 0xA0000, 64_000, 1, 400),
    Mode("12h", 0x12, 0xA0000, 38_400, 4, 480),
    Mode("Y", 0, 0xA0000, 16_000, 4, 400),
    Mode("text", 3, 0xB8000, 4_000, 1, 400),
)

Program = Callable[[Machine, Mode, int], None]  # makes one frame, given its number


def copy_a_buffer(pc: Machine, mode: Mode, frame: int) -> None:
    """The whole screen, from the first displayed line on."""
    pc.wait(0x3DA, 8)
    pc.wait(0x3DA, 1, 1)
    for plane in range(mode.planes):
        if mode.planes > 1:
            pc.outw(0x3C4, 0x100 << plane | 2)
        pc.write(mode.address, NOISE[frame % 256 :][: mode.screen_bytes])


def kefrens_bars(pc: Machine, mode: Mode, frame: int) -> None:
    """Offset 0, and four bytes written on every second line."""
    pc.outw(0x3D4, 0x0013)
    _on_each_row(
        pc, mode, lambda row: pc.write(mode.address + (row + frame) % 76, NOISE[row : row + 4])
    )


def offset_on_each_row(pc: Machine, mode: Mode, frame: int) -> None:
    _on_each_row(pc, mode, lambda row: pc.outw(0x3D4, (row + frame) % 64 << 8 | 0x13))


def colour_on_each_row(pc: Machine, mode: Mode, frame: int) -> None:
    def recolour(row: int) -> None:
        pc.outb(0x3C8, 0)
        pc.outsb(0x3C9, bytes([row + frame & 63] * 3))

    _on_each_row(pc, mode, recolour)


def waits_alone(pc: Machine, mode: Mode, frame: int) -> None:
    _on_each_row(pc, mode, lambda row: None)


def _on_each_row(pc: Machine, mode: Mode, work: Callable[[int], None]) -> None:
    pc.wait(0x3DA, 8)
    for row in range(mode.lines // 2):
        work(row)
        for _ in range(2):
            pc.wait(0x3DA, 1, 1)
            pc.wait(0x3DA, 1)


# In the order of the assembly's WORK, each with its target.
PROGRAMS: tuple[tuple[Program, float], ...] = (
    (copy_a_buffer, 0.25),
    (kefrens_bars, 0.5),
    (offset_on_each_row, 0.5),
    (colour_on_each_row, 0.5),
    (waits_alone, 0.2),
)


def machine_share(program: Program, mode: Mode) -> float:
    pc, pictures = Machine(speed="386"), []
    if mode.number:
        modey.set_mode(pc, mode.number)
    else:
        modey.Screen(pc, pages=1)
    pc.write(mode.address, NOISE[: mode.screen_bytes])
    pc.attach_host(lambda pc: pictures.append(len(pc.last_frame.picture())))
    began, start, frame = pc.now_ns, time.process_time(), 0
    while pc.now_ns - began < SECONDS * 1e9:
        program(pc, mode, frame := frame + 1)
    spent = time.process_time() - start
    if len(pictures) < 55 * SECONDS or not pc.last_frame.rgb.any():
        raise RuntimeError("the program drew nothing")
    return spent / (pc.now_ns - began) * 1e9


def dosbox_share(work: int, mode: Mode) -> float:
    """The difference between a long run and a short one, which leaves start-up out."""
    run = partial(dosbox.cpu_seconds, "under_the_beam.asm", "vgaonly", WORK=work)
    shape = {"MODE": mode.number, "BYTES": mode.screen_bytes, "PLANES": mode.planes}
    long, short = (
        run(TICKS=ticks, LINES=mode.lines, VIDEO=mode.address >> 4, **shape)
        for ticks in (WARM_UP_TICKS + BIOS_TICKS, WARM_UP_TICKS)
    )
    return (long - short) * BIOS_TICK_HZ / BIOS_TICKS


def measure() -> list[Figure]:
    try:
        dosbox.check_available()
        beside_dosbox = True
    except UnavailableError:
        beside_dosbox = False
    shares: dict[tuple[Program, Mode], list[float]] = defaultdict(list)
    # A case's rounds are spread over the whole run, so that no busy spell can take them all.
    for _, (program, _), mode in product(range(ROUNDS), PROGRAMS, MODES):
        shares[program, mode].append(machine_share(program, mode))
    figures = []
    for (work, (program, target)), mode in product(enumerate(PROGRAMS), MODES):
        name, ours = f"{program.__name__.replace('_', ' ')}, {mode.name}", shares[program, mode]
        beside = f", DOSBox {dosbox_share(work, mode):.2f}" if beside_dosbox else ""
        unit = f"of real time (median {median(ours):.2f}{beside})"
        figures.append(Figure(name, min(ours), unit, at_most=target))
    return figures
