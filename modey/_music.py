"""Background music and effects, played from the timer interrupt."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Self

from modey import _pic
from modey._alarm import TIMER_IRQ, Alarm
from modey._bus import Bus, checked_bus
from modey._play import Tone
from modey._tone import SILENT, sound, to_timer_units

TEMPO_RANGE = (0.1, 10.0)
NORMAL_RATE = 1_000_000  # a voice's place is counted in millionths of a tick, to stay whole


class _Voice:
    """A tune and the place in it, as a function of the time."""

    def __init__(self, tones: Sequence[tuple[int, int]] = (), loop: bool = False) -> None:
        self._divisors = [divisor for divisor, _ in tones]
        self._ends = list(accumulate(ticks * NORMAL_RATE for _, ticks in tones))
        self._length = self._ends[-1] if tones else 0
        self._loop = loop and self._length > 0
        self._since = self._place_then = self._rate = 0

    def set_rate(self, now: int, rate: int) -> None:
        self._since, self._place_then, self._rate = now, self._place(now), rate

    def is_over(self, now: int) -> bool:
        return not self._loop and self._place(now) >= self._length

    def divisor(self, now: int) -> int:
        index = bisect_right(self._ends, self._place(now))
        return self._divisors[index] if self._rate and index < len(self._ends) else SILENT

    def next_change(self, now: int) -> int | None:
        if not self._rate or (place := self._place(now)) >= self._length:
            return None
        return now - (place - self._ends[bisect_right(self._ends, place)]) // self._rate

    def ticks_left(self, now: int) -> int:
        """0 if waiting would not bring the end."""
        if self._loop or not self._rate:
            return 0
        return max(-((self._place(now) - self._length) // self._rate), 0)

    def _place(self, now: int) -> int:
        place = self._place_then + (now - self._since) * self._rate
        return place % self._length if self._loop else place


_NOTHING = _Voice()


class Music:
    """One tune and one effect at a time, in the background. A context manager that closes itself.

    It takes over IRQ 0 and counters 0 and 2. A tune is a PLAY string or a sequence of `Tone`.
    """

    def __init__(self, bus: Bus) -> None:
        self._bus = checked_bus(bus)
        self._alarm = Alarm(bus, self._next_event)
        self._tune = self._effect = _NOTHING
        self._priority = 0
        self._tempo = 1.0
        self._paused = False
        self._music_on = self._effects_on = True
        self._sounding: int | None = None
        self.stop()
        _pic.install(bus, TIMER_IRQ, self._on_timer)

    def play(self, tune: str | Sequence[Tone], *, loop: bool = False) -> None:
        """Start a tune in place of the last one. This also ends a pause."""
        voice = _Voice(to_timer_units(tune), loop)
        with self._changing() as now:
            self._tune, self._paused = voice, False
            self._pace_tune(now)

    def effect(self, tune: str | Sequence[Tone], priority: int = 0, semitones: float = 0) -> None:
        """Borrow the speaker while the tune goes on unheard, transposing by `semitones`.

        An effect that is sounding gives way unless its priority is higher.
        """
        voice = _Voice(to_timer_units(tune, semitones))
        if not self._effects_on:
            return
        with self._changing() as now:
            if priority >= self._priority or self._effect.is_over(now):
                self._effect, self._priority = voice, priority
                voice.set_rate(now, NORMAL_RATE)

    def stop(self) -> None:
        """End the tune. An effect plays on."""
        self.play(())

    def pause(self) -> None:
        """Hold the tune where it is. Effects still sound."""
        self._set_paused(True)

    def resume(self) -> None:
        """Go on from where `pause` held the tune."""
        self._set_paused(False)

    def wait(self) -> None:
        """Return when the effect has ended, and the tune too unless it loops or is paused."""
        with self._bus.no_interrupts():
            now = self._alarm.now()
            ending = {voice: voice.ticks_left(now) for voice in (self._tune, self._effect)}
        self._bus.idle(max(ending.values()))
        with self._changing():  # the last interrupt may be a little late, or held off
            if ending.get(self._tune):
                self._tune = _NOTHING
            if self._effect in ending:
                self._effect = _NOTHING

    def close(self) -> None:
        """Fall silent and give up IRQ 0."""
        with self._changing():
            self._tune = self._effect = _NOTHING
        _pic.remove(self._bus, TIMER_IRQ)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def playing(self) -> bool:
        """Whether a tune has been started and has not ended, heard or not."""
        _pic.let_handlers_run(self._bus)
        return self._tune is not _NOTHING

    @property
    def tempo(self) -> float:
        """The speed of tunes, from 0.1 to 10 times as written. Effects keep their own."""
        return self._tempo

    @tempo.setter
    def tempo(self, factor: float) -> None:
        slowest, fastest = TEMPO_RANGE
        if not slowest <= factor <= fastest:
            raise ValueError(f"the tempo must be from {slowest:g} to {fastest:g}, not {factor}")
        if factor != self._tempo:
            with self._changing() as now:
                self._tempo = factor
                self._pace_tune(now)

    @property
    def music_on(self) -> bool:
        """While this is false the tune goes on unheard."""
        return self._music_on

    @music_on.setter
    def music_on(self, on: bool) -> None:
        with self._changing():
            self._music_on = on

    @property
    def effects_on(self) -> bool:
        """While this is false effects are dropped."""
        return self._effects_on

    @effects_on.setter
    def effects_on(self, on: bool) -> None:
        with self._changing():
            self._effects_on = on
            if not on:
                self._effect = _NOTHING

    def _set_paused(self, paused: bool) -> None:
        with self._changing() as now:
            self._paused = paused
            self._pace_tune(now)

    def _pace_tune(self, now: int) -> None:
        if self._tune is not _NOTHING:
            self._tune.set_rate(now, 0 if self._paused else round(self._tempo * NORMAL_RATE))

    @contextmanager
    def _changing(self) -> Iterator[int]:
        """Gives the time, and afterwards brings the alarm and the speaker into line."""
        with self._bus.no_interrupts():
            now = self._alarm.now()
            yield now
            self._alarm.restart(now)
            self._update_speaker(now)

    def _on_timer(self, bus: Bus) -> None:
        if (now := self._alarm.on_interrupt()) is not None:
            self._update_speaker(now)
        _pic.end_of_interrupt(bus)

    def _next_event(self, now: int) -> int | None:
        return self._effect.next_change(now) or self._tune.next_change(now)

    def _update_speaker(self, now: int) -> None:
        if self._tune.is_over(now):
            self._tune = _NOTHING
        if self._effect.is_over(now):
            self._effect = _NOTHING
            divisor = self._tune.divisor(now) if self._music_on else SILENT
        else:
            divisor = self._effect.divisor(now)
        if divisor != self._sounding:
            self._sounding = divisor
            sound(self._bus, divisor)
