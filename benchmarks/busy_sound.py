"""The window's sound on a busy computer and on an idle one, beside that of release 0.1.0.

That release kept a fixed lead. It is taken from this clone's history, and runs at the same time, so
that both meet the same load. Busy is a spinning process for each core, and swamped is three. After
the first seconds, the sound is heard for 20, or as many as BENCH_SOUND_SECONDS says.
"""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np

from benchmarks.desktop import Desktop, open_desktop, running
from benchmarks.figures import Figure
from benchmarks.hearing import Hearing
from benchmarks.release import RELEASE_NAME, unpack_release

FIRST_SECONDS = 4
OVERLOAD = 3


def measure() -> list[Figure]:
    seconds = float(os.environ.get("BENCH_SOUND_SECONDS", "20"))
    with open_desktop() as desktop:
        release = unpack_release(desktop.folder)
        idle, idle_then = _hear_both(desktop, release, seconds / 2)
        with _spinning(1):
            busy, busy_then = _hear_both(desktop, release, seconds)
        with _spinning(OVERLOAD):
            swamped, swamped_then = _hear_both(desktop, release, seconds)
    delay = "port write to SDL, median"
    return [
        Figure(f"idle: {delay}", _median(idle), "ms", _median(idle_then), RELEASE_NAME, at_most=1),
        Figure(f"busy: gaps in {seconds:.0f} s", busy.gaps(), "", at_most=0),
        Figure(f"busy: gaps in {seconds:.0f} s of {RELEASE_NAME}", busy_then.gaps(), ""),
        Figure(f"busy: {delay}", _median(busy), "ms", _median(busy_then), RELEASE_NAME),
        Figure("busy: the latest frame, late by", busy.worst_lateness(), "ms"),
        # No lead can help a program that is given too little time to keep up.
        Figure("busy: game time against the wall clock", busy.drift(), "% off"),
        Figure(f"swamped: gaps in {seconds:.0f} s", swamped.gaps(), ""),
        Figure(f"swamped: gaps in {seconds:.0f} s of {RELEASE_NAME}", swamped_then.gaps(), ""),
        Figure(f"swamped: {delay}", _median(swamped), "ms", _median(swamped_then), RELEASE_NAME),
    ]


def _hear_both(desktop: Desktop, release: Path, seconds: float) -> list[Hearing]:
    def hear(tree: Path | None) -> Hearing:
        return Hearing(desktop, FIRST_SECONDS, seconds, tree=tree)

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(hear, (None, release)))


def _median(hearing: Hearing) -> float:
    return float(np.median(hearing.delays()))


@contextmanager
def _spinning(on_each_core: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(on_each_core * len(os.sched_getaffinity(0))):
            stack.enter_context(running([sys.executable, "-c", "while True: pass"]))
        yield
