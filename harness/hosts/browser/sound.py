"""The page's queue of sound, as seen from the worker."""

import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from harness.hosts.browser.link import Link
from speaker import SAMPLE_RATE


class PageSound:
    """An `AudioStream`'s device. The queue is reckoned by the clock, and put right by the page."""

    def __init__(self, link: Link, clock: Callable[[], float] = time.perf_counter) -> None:
        self._link = link
        self._clock = clock
        self._blocks = 0
        self._sent_at = 0.0
        self._level = 0  # what waited just after the last block
        self._drop = False

    @property
    def queued(self) -> int:
        return max(round(self._level - (self._clock() - self._sent_at) * SAMPLE_RATE), 0)

    def queue(self, samples: NDArray[np.float32]) -> None:
        self._level, self._sent_at = self.queued + len(samples), self._clock()
        self._blocks += 1
        data = samples.data if np.count_nonzero(samples) else None
        self._link.tell("sound", data, block=self._blocks, count=len(samples), drop=self._drop)
        self._drop = False

    def drop(self) -> None:
        self._level, self._drop = 0, True

    def report(self, block: int, level: int) -> None:
        """The page says what waited once it had added that block. Only the last one is news."""
        if block == self._blocks:
            self._level = level

    def close(self) -> None:
        """What is queued plays to its end."""
