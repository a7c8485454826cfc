"""Streams the speaker's samples to the sound device, with no gaps and little delay."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from harness.hosts.audio_lead import Lead
from harness.hosts.stretch import Stretcher
from harness.hosts.volume import DEFAULT_VOLUME, gain

FULL_SCALE = 0x8000
LONGEST_FEED = 2048  # of a longer one, which only a stall can bring, just the end is played


class Device(Protocol):
    """A queue of samples, which is silent when it is empty."""

    @property
    def queued(self) -> int:
        """How many samples the device has yet to take."""

    def queue(self, samples: NDArray[np.float32]) -> None:
        """Play these, from -1 to 1, after the last."""

    def drop(self) -> None:
        """Forget the samples that are queued."""

    def close(self) -> None: ...


class AudioStream:
    """Feeds a device as far ahead as its `Lead` says. `volume` is from 0 to 1."""

    def __init__(self, device: Device, lead: Lead) -> None:
        self.volume = DEFAULT_VOLUME
        self._device = device
        self._lead = lead
        self._stretcher = Stretcher()

    @property
    def lead_seconds(self) -> float:
        return self._lead.seconds

    def feed(self, samples: NDArray[np.int16]) -> None:
        """Play these after the last. Call it about once a frame, in real time."""
        samples = samples[-LONGEST_FEED:]
        silent = not np.count_nonzero(samples)
        plan = self._lead.plan(self._device.queued, len(samples), silent)
        block = self._stretcher.resample(samples, plan.step)
        block *= gain(self.volume) / FULL_SCALE
        if plan.drop:
            self._device.drop()
        if plan.silence:
            # In a rest, silence goes last: the stretcher may still hold the end of the note before.
            silence = np.zeros(plan.silence, np.float32)
            block = np.concatenate((block, silence) if silent else (silence, block))
        self._device.queue(block)

    def resync(self) -> None:
        """The next samples do not follow on from the last in real time."""
        self._lead.write_off()

    def rest(self) -> None:
        """Samples have been held back on purpose, so the device's wait is no sign of load."""
        self._lead.rest()

    def close(self) -> None:
        self._device.close()
