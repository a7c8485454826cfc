"""One run of the machine: what happens at each retrace, and every way in which it ends."""

import copy
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NoReturn, Self

from harness.errors import EXIT_FAILURE, EXIT_SIGNALLED
from harness.pc.machine import Machine
from harness.pc.stops import PowerOff
from harness.session.host import Frontend, Host
from harness.session.key_script import KeyTypist
from harness.session.options import MachineOptions
from harness.session.recorders import Recorders
from harness.terminal import warn
from speaker import Cone
from vgaemu import Frame

Program = Callable[[Machine], object]

# The frame under the beam when a program ends is part old, part new. The next one is whole.
RETRACES_TO_SETTLE = 2
# Each `finally` block that uses the machine meets one more PowerOff, but not as many as this.
MAX_POWER_OFFS = 20
IDLE_TICKS = 1 << 16
# A program that lets no emulated time pass for this long will never reach --frames.
MAX_STILL_SECONDS = 10


class Session:
    """A machine, with the host's front end and the recorders that `options` asks for.

    Leaving the `with` block finishes every output file, however the program ended. No output may
    overwrite one of the `inputs`.
    """

    def __init__(
        self, options: MachineOptions, host: Host, title: str, inputs: Iterable[Path] = ()
    ) -> None:
        self.pc = Machine(speed=options.speed)
        self.options = options
        self.host = host
        self.title = title
        self.frames = 0
        self.frontend: Frontend | None = None
        self.recorders = Recorders(self.pc, options, inputs, self._last_picture)
        self.cone = options.speaker != "flat"  # for the front end, and may be changed
        self._cone = Cone()
        self._typist = KeyTypist(options.keys)
        self._stop_when: Callable[[], bool] | None = None
        self._callbacks: list[Callable[[Machine], None]] = []
        self._watchdog = host.watchdog(self._on_stall, self._on_signal)
        self._running = False
        self._signal: int | None = None
        self._grace_frames = 0
        self._power_offs = 0
        self._still_clock, self._still_seconds = 0, 0.0
        self._ended_at: int | None = None
        self._cleanup = ExitStack()

    @property
    def quit_requested(self) -> bool:
        """The window was closed, or Ctrl-C or another signal to stop arrived."""
        return self._signal is not None or (self.frontend is not None and self.frontend.closed)

    @property
    def exit_status(self) -> int:
        """0, unless a signal cut a headless run short: in a window it is one more way to quit."""
        return EXIT_SIGNALLED + self._signal if self._signal and not self.frontend else 0

    def each_retrace(self, callback: Callable[[Machine], None]) -> None:
        """Call `callback(pc)` at each retrace, after the user's keys. It may raise `PowerOff`."""
        self._callbacks.append(callback)

    def stop_when(self, condition: Callable[[], bool]) -> None:
        """End the run as --frames would, once `condition()` holds. It is asked often."""
        self._stop_when = condition

    def run(
        self,
        program: Program,
        *,
        hold: bool = False,
        grace_frames: int = 0,
        may_stall: bool = False,
    ) -> None:
        """Run `program(pc)` until it returns, --frames have passed or the user quits.

        The last two end it with `PowerOff`, so its `finally` blocks run. It has `grace_frames`
        to notice `quit_requested` and return first. With `hold`, the machine outlives the program
        until the window is closed or --frames have passed. A stranger's program `may_stall`.
        """
        self._grace_frames, self._power_offs, self._ended_at = grace_frames, 0, None
        self._typist.type(self.pc, self.frames)
        self._attach()
        with suppress(PowerOff):
            try:
                self._running = True
                may_be_stopped = bool(self.options.frames or self._stop_when)
                self._watchdog.arm(
                    expect_stalls=bool(self.frontend) or (may_stall and may_be_stopped)
                )
                self._run_program(program)
                self._grace_frames = 0
                while hold and self._has_an_end and not self._is_over():
                    self.pc.idle(IDLE_TICKS)
            finally:
                self._let_go()

    def __enter__(self) -> Self:
        self.recorders.check()
        with ExitStack() as stack:
            stack.enter_context(self._watchdog)
            if frontend := self.host.open_frontend(self):
                self.frontend = stack.enter_context(closing(frontend))
            self.recorders.start(stack)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.pc.stop_handlers()
        self._cleanup.close()

    @property
    def _has_an_end(self) -> bool:
        """Then it is not endless to wait for a key, even for one that never comes."""
        return bool(self.frontend or self.options.frames)

    def _attach(self) -> None:
        may_get_keys = self._has_an_end or not self._typist.finished
        self.pc.attach_host(self._on_retrace, interactive=may_get_keys)

    def _run_program(self, program: Program) -> None:
        try:
            program(self.pc)
        finally:
            if not self._is_over():
                self._ended_at = self.frames

    def _let_go(self) -> None:
        self._running = False
        self._watchdog.disarm()
        self.pc.attach_host(None)

    def _is_over(self) -> bool:
        if self.options.frames is not None and self.frames >= self.options.frames:
            return True
        if self._stop_when and self._stop_when():
            return True
        return self._grace_frames <= 0 and self.quit_requested

    def _on_retrace(self, pc: Machine) -> None:
        if self._is_over():
            self._power_off()
        self.frames += 1
        samples = self.recorders.retrace(self.frames, heard=self.frontend is not None)
        if self.frontend:
            self.frontend.retrace(self._cone.filter(samples) if self.cone else samples)
        self._watchdog.feed()
        if self.quit_requested:
            self._grace_frames -= 1
        if self._is_over():
            self._power_off()
        if not self._typist.finished:
            self._typist.type(pc, self.frames)
            if self._typist.finished and not self._has_an_end:
                self._attach()
        for callback in self._callbacks:
            callback(pc)

    def _power_off(self) -> NoReturn:
        """End the program. One that keeps catching `PowerOff` is abandoned."""
        self.recorders.take_pictures()
        self._power_offs += 1
        if self._power_offs < MAX_POWER_OFFS:
            raise PowerOff
        try:
            self._let_go()
            self.__exit__()
            warn("The program would not stop: it catches every exception.")
        finally:
            self.host.abandon(EXIT_FAILURE)

    def _on_stall(self, seconds: float) -> None:
        if self.frontend:
            self.frontend.stalled(self._coming_picture())
        if self.quit_requested or self._is_over() or self._is_stuck(seconds):
            self._grace_frames = 0
            self._ended_at = self.frames
            self._power_off()

    def _is_stuck(self, seconds: float) -> bool:
        """Whether to give up on --frames. Never under a debugger, which stops time on purpose."""
        if self.pc.clock != self._still_clock or not self.options.frames or sys.gettrace():
            self._still_clock, self._still_seconds = self.pc.clock, 0.0
            return False
        self._still_seconds += seconds
        if self._still_seconds < MAX_STILL_SECONDS:
            return False
        if not self._power_offs:
            warn(
                f"Stopped after {self.frames} of {self.options.frames} frames: no emulated time "
                f"has passed for {MAX_STILL_SECONDS} s. pc.wait, pc.idle and pc.next_frame let it "
                "pass."
            )
        return True

    def _on_signal(self, number: int) -> None:
        insisted = self._signal is not None and number == signal.SIGINT
        self._signal = number
        if insisted and self._running:
            raise KeyboardInterrupt

    def _last_picture(self) -> Frame:
        if self._ended_at is not None and self.frames < self._ended_at + RETRACES_TO_SETTLE:
            return self._coming_picture()
        return self.pc.last_frame

    def _coming_picture(self) -> Frame:
        """What the card is about to show, taken from a snapshot so that no time passes."""
        return copy.deepcopy(self.pc).next_frame()
