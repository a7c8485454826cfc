"""Makes a stream of samples a little longer or shorter, without a click."""

from math import ceil

import numpy as np
from numpy.typing import NDArray

TAPS = 16
_PHASE_BITS = 9
PHASES = 1 << _PHASE_BITS
_ROW = np.dtype((np.void, 4 * TAPS))


class Stretcher:
    """A windowed-sinc resampler. Straight lines would bring back the aliases of a square wave."""

    def __init__(self) -> None:
        distance = np.arange(TAPS) - (TAPS // 2 - 1) - np.arange(PHASES)[:, None] / PHASES
        kernels = np.sinc(distance) * np.cos(np.pi * distance / TAPS) ** 2
        kernels /= kernels.sum(axis=1, keepdims=True)
        self._kernels = kernels.astype(np.float32).view(_ROW).ravel()
        self._history: NDArray[np.float32] = np.zeros(TAPS, np.float32)
        self._offset = 0.0  # of the next output, from the start of the history

    def resample(self, samples: NDArray[np.int16], step: float) -> NDArray[np.float32]:
        """Read the stream `step` samples at a time."""
        stream: NDArray[np.float32] = np.concatenate((self._history, samples))
        offset, count = self._offset, max(ceil((len(samples) - self._offset) / step), 0)
        self._history = stream[-TAPS:]
        self._offset = max(offset + step * count - len(samples), 0.0)
        if not np.count_nonzero(stream):
            return np.zeros(count, np.float32)
        places = ((offset + step * np.arange(count)) * PHASES).astype(np.intp)
        # A window and a kernel are each fetched as one item, which is several times quicker.
        windows = np.ndarray(len(samples) + 1, _ROW, stream, 0, stream.strides)
        rows = windows[places >> _PHASE_BITS], self._kernels.take(places & PHASES - 1)
        window, kernel = (row.view(np.float32).reshape(count, TAPS) for row in rows)
        block: NDArray[np.float32] = np.einsum("ij,ij->i", window, kernel)
        return block
