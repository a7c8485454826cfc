"""What `columns demo --headless` costs the host, and whether it holds 70 Hz on a 286's bus."""

import json
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.figures import Figure, UnavailableError
from game.rules import MODES, RULE_SETS

FRAME_HZ = 70.086
MINUTE, TEN_MINUTES, HOUR = 4_205, 42_052, 252_310
_MAX_MEGABYTES = 150

# Each run has a process of its own, which reports its costs after the demo's own line.
_MEASURED = """
import resource, sys, time
from harness.cli.columns import main
status = main(["demo", "--headless", "--json", *sys.argv[1:]])
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(time.process_time(), peak / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status)
"""


class Run(NamedTuple):
    frames: int
    dropped: int
    seconds: float  # Of CPU time, start-up included.
    megabytes: float

    @property
    def times_real_time(self) -> float:
        return self.frames / FRAME_HZ / self.seconds

    @property
    def microseconds(self) -> float:
        return 1e6 * self.seconds / self.frames


def demo(frames: int, *flags: str) -> Run:
    command = [sys.executable, "-c", _MEASURED, f"--frames={frames}", *flags]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    totals, costs = lines.splitlines()
    seconds, megabytes = map(float, costs.split())
    return Run(frames, json.loads(totals)["dropped_frames"], seconds, megabytes)


def _long_and_short(frames: int, flags: Callable[[str], list[str]]) -> tuple[Run, Run]:
    """One run, and the mean of ten a tenth as long made meanwhile, on a computer just as busy."""
    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(demo, frames, *flags("long"))
        shorts = [demo(frames // 10, *flags("short")) for _ in range(10)]
    return long.result(), shorts[0]._replace(seconds=mean(run.seconds for run in shorts))


def _growth(name: str, long: Run, short: Run) -> list[Figure]:
    tenth = "a tenth as long"
    return [
        Figure(f"{name}: a frame", long.microseconds, "us", short.microseconds, tenth, at_most=1.2),
        Figure(f"{name}: memory", long.megabytes, "MB", short.megabytes, tenth, at_most=1.2),
    ]


def _on_a_286() -> list[Figure]:
    runs = [
        demo(TEN_MINUTES, "--speed=286", f"--mode={mode}", f"--rules={rules}")
        for mode, rules in product(MODES, RULE_SETS)
    ]
    dropped, slowest = sum(run.dropped for run in runs), min(run.times_real_time for run in runs)
    return [
        Figure("dropped at 286, ten minutes of each mode and rule set", dropped, "", at_most=0),
        Figure("the slowest of those", slowest, "x real time"),
    ]


def measure() -> list[Figure]:
    if sys.platform == "win32":
        raise UnavailableError("peak memory is read with the resource module, which Windows lacks")
    minute = demo(MINUTE)
    hour, tenth = _long_and_short(HOUR, lambda _: [])
    with TemporaryDirectory() as folder:
        recorded = _long_and_short(
            TEN_MINUTES // 4,
            lambda name: [f"--{kind}={Path(folder, name)}.{kind}" for kind in ("wav", "trace")],
        )
    return [
        Figure("a minute, start-up included", minute.times_real_time, "x real time", at_least=30),
        Figure("an hour", hour.times_real_time, "x real time"),
        Figure("memory in that hour", hour.megabytes, "MB", at_most=_MAX_MEGABYTES),
        *_growth("an hour", hour, tenth),
        *_growth("150 s with --wav and --trace", *recorded),
        *_on_a_286(),
    ]
