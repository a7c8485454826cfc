"""The headless game's speed, beside that of release 0.1.0.

The two take turns, a few seconds of the game each, so both meet the same computer. The target is 80
times real time where that release reaches 57.
"""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure
from benchmarks.game_speed import FRAME_HZ
from benchmarks.release import RELEASE_NAME, ROOT, unpack_release

TURN_FRAMES, TURNS = 500, 250  # half an hour

# Run in a tree, it plays a turn for each line that it reads, and answers with the CPU time.
_IN_TURNS = f"""
import itertools, os, sys, time
from harness import Machine
from harness.cli.columns import main

def attach_host(pc, host, interactive=False, attach=Machine.attach_host):
    frames, began = itertools.count(1), time.process_time()
    def count(pc):
        nonlocal began
        if next(frames) % {TURN_FRAMES} == 0:
            print(time.process_time() - began, flush=True)
            if not sys.stdin.readline():
                os._exit(0)
            began = time.process_time()
        host(pc)
    attach(pc, host and count, interactive)

Machine.attach_host = attach_host
main(["demo", "--headless", "--frames={2 * TURN_FRAMES * TURNS}"])
"""


def measure() -> list[Figure]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        games = [stack.enter_context(_start(tree)) for tree in (ROOT, unpack_release(Path(folder)))]
        for game in games:
            _answer(game)  # with the start-up in it
        turns = [[_play_a_turn(game) for game in games] for _ in range(TURNS)]
    ours, theirs = (TURNS * TURN_FRAMES / FRAME_HZ / sum(one) for one in zip(*turns, strict=True))
    return [Figure("headless game", ours, "x real time", theirs, RELEASE_NAME, at_least=80 / 57)]


def _start(tree: Path) -> subprocess.Popen[bytes]:
    command, pipe = [sys.executable, "-c", _IN_TURNS], subprocess.PIPE
    return subprocess.Popen(command, cwd=tree, stdin=pipe, stdout=pipe, bufsize=0)


def _play_a_turn(game: subprocess.Popen[bytes]) -> float:
    assert game.stdin
    game.stdin.write(b"\n")
    return _answer(game)


def _answer(game: subprocess.Popen[bytes]) -> float:
    assert game.stdout
    return float(game.stdout.readline())
