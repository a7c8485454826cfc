"""The speaker as it is heard: a small cone in a case, with little bass and no high treble.

This is a model, not a measurement. IBMulator passes about 500 Hz to 5 kHz; the lower edge here is
lower, so that a bass line keeps its pitch. Left out: the resonances of cone and case.

The filter is finite and its taps are whole numbers, so every sum is whole: rounding takes away all
the error of the Fourier transform that makes it. The samples therefore do not depend on how they
are cut into blocks, and silence is exactly zero.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from speaker._clock import SAMPLE_RATE

LOW_EDGE_HZ = 300  # a second-order Butterworth high-pass, as a cone is below its resonance
HIGH_EDGE_HZ = 5000  # a third-order Butterworth low-pass
TAPS = 256  # by then the answer to a step has fallen by 65 dB
UNITY = 1 << 20
DESIGN_POINTS = 4096
TRANSFORM_POINTS = 1024  # enough for a frame's samples and the taps

_SAMPLE_RANGE = np.iinfo(np.int16)


@cache
def _taps() -> NDArray[np.float64]:
    angles = np.pi * np.fft.rfftfreq(DESIGN_POINTS)
    low, high = (  # the bilinear transform's s, in units of each edge
        1j * np.tan(angles) / np.tan(np.pi * hertz / SAMPLE_RATE)
        for hertz in (LOW_EDGE_HZ, HIGH_EDGE_HZ)
    )
    response = low**2 / (low**2 + np.sqrt(2) * low + 1) / ((high + 1) * (high**2 + high + 1))
    step = np.rint(UNITY * np.fft.irfft(response)[: TAPS - 1].cumsum())
    taps: NDArray[np.float64] = np.diff(step, prepend=0, append=0)
    return taps


@cache
def _spectrum() -> NDArray[np.complex128]:
    return np.fft.rfft(_taps(), TRANSFORM_POINTS)


class Cone:
    """Filters one stream of samples, such as `TimerBoard.take_samples` gives, block by block."""

    def __init__(self) -> None:
        self._recent: NDArray[np.float64] = np.zeros(TAPS - 1)

    def filter(self, samples: NDArray[np.int16]) -> NDArray[np.int16]:
        """The next samples as the cone sounds them: as many out as went in."""
        stream: NDArray[np.float64] = np.concatenate((self._recent, samples))
        self._recent = stream[len(samples) :].copy()
        if not len(samples) or not np.count_nonzero(stream):
            return np.zeros(len(samples), np.int16)
        sums, step = np.empty(len(samples)), TRANSFORM_POINTS - TAPS + 1
        for first in range(0, len(samples), step):
            block = stream[first : first + TRANSFORM_POINTS]
            filtered = np.fft.irfft(np.fft.rfft(block, TRANSFORM_POINTS) * _spectrum())
            sums[first : first + step] = filtered[TAPS - 1 : len(block)]
        sound: NDArray[np.float64] = np.rint(np.rint(sums) / UNITY)
        return sound.clip(_SAMPLE_RANGE.min, _SAMPLE_RANGE.max).astype(np.int16)
