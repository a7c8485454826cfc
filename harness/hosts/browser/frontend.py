"""The user's side of a run in a page: picture, sound, pace and input."""

import gc
import time

import numpy as np
from numpy.typing import NDArray

from harness.hosts import keys
from harness.hosts.audio_lead import Lead
from harness.hosts.audio_stream import AudioStream
from harness.hosts.browser.keys import CODES
from harness.hosts.browser.link import Link, Message
from harness.hosts.browser.sound import PageSound
from harness.hosts.pacing import Pacer
from harness.hosts.volume import DEFAULT_VOLUME
from harness.session.session import Session
from vgaemu import Frame

# However far behind the machine is, the picture is this fresh.
STALEST_SECONDS = 0.03
# A tab that has been hidden runs this much longer, so that a game can pause and save.
HIDDEN_FRAMES = 4


class PageFrontend:
    """A session's `Frontend`, at the far end of a `Link`."""

    def __init__(self, session: Session, link: Link) -> None:
        self.closed = False
        self.volume = DEFAULT_VOLUME
        self.crt = False
        self.fullscreen = False
        self._session = session
        self._pc = session.pc
        self._link = link
        self._pacer = Pacer()
        self._sound = PageSound(link)
        self._stream = AudioStream(self._sound, Lead())
        self._held = keys.HeldKeys(self._pc.key)
        self._names: dict[int, str] = {}
        self._shown: Frame | None = None
        self._shown_at = 0.0
        self._monitor = {"crt": False, "fullscreen": False}  # as the page knows them
        self._mouse_in_use = False
        self._audible = False
        self._focus_lost = False
        self._hidden_frames: int | None = None
        # A full collection over the imported libraries lasts long enough to break the sound.
        gc.freeze()

    def close(self) -> None:
        gc.unfreeze()

    def key_name(self, code: int) -> str:
        return self._names.get(code) or keys.key_name(code)

    def take_focus_lost(self) -> bool:
        lost, self._focus_lost = self._focus_lost, False
        return lost

    def notify(self, text: str) -> None:
        self._link.tell("notice", text=text)

    def retrace(self, samples: NDArray[np.int16]) -> None:
        if self._session.quit_requested:
            return
        self._play(samples, follows_on=self._pacer.reach(self._pc.now_ns))
        if not self._pacer.behind or time.perf_counter() - self._shown_at > STALEST_SECONDS:
            self._show(self._pc.last_frame)
        self._tell_of_monitor()
        self._handle(self._link.events_after(self._pacer.remaining))
        if self._hidden_frames is not None:
            self._hidden_frames += 1
            self._wait_while_hidden()

    def stalled(self, frame: Frame) -> None:
        self._show(frame)
        self._handle(self._link.events_after(0))

    def _play(self, samples: NDArray[np.int16], *, follows_on: bool) -> None:
        """Until the browser allows sound none is sent, so none can pile up."""
        if not self._audible:
            self._stream.rest()
            return
        if not follows_on:
            self._stream.resync()
        self._stream.volume = self.volume
        self._stream.feed(samples)

    def _show(self, frame: Frame) -> None:
        self._shown_at = time.perf_counter()
        if frame is self._shown:
            return
        self._shown, palette = frame, frame.palette
        # Indices are a third of the size, and the page looks them up faster than numpy can here.
        picture = frame.picture() if palette is None else frame.indices
        data = picture.tobytes() + (b"" if palette is None else palette.tobytes())
        height, width = picture.shape[:2]
        self._link.tell("frame", data, height=height, width=width, indexed=palette is not None)

    def _tell_of_monitor(self) -> None:
        for name, known in self._monitor.items():
            if (on := getattr(self, name)) != known:
                self._monitor[name] = on
                self._link.tell("monitor", name=name, on=on)
        if self._pc.mouse_in_use and not self._mouse_in_use:
            self._mouse_in_use = True
            self._link.tell("mouse in use")

    def _wait_while_hidden(self) -> None:
        while (self._hidden_frames or 0) > HIDDEN_FRAMES and not self.closed:
            self._handle(self._link.next_events())
            self._pacer.restart()
            self._stream.rest()

    def _handle(self, events: list[Message]) -> None:
        for event in events:
            match event:
                case {"kind": "played", "block": block, "level": level}:
                    self._sound.report(block, level)
                case {"kind": "key", "code": name, "source": source, "down": down} if name in CODES:
                    self._held.set((source, name), CODES[name], down)
                case {"kind": "pointer", "x": x, "y": y, "buttons": buttons}:
                    self._pc.mouse(x, y, buttons)
                case {"kind": "layout", "labels": labels}:
                    self._learn_names(labels)
                case {"kind": "audible", "on": on}:
                    self._audible = on
                case {"kind": "monitor", "name": name, "on": on}:
                    self._monitor[name] = on
                    setattr(self, name, on)
                case {"kind": "blur"}:
                    self._held.release()
                    self._focus_lost = True
                case {"kind": "hidden", "on": on}:
                    self._hidden_frames = 0 if on else None
                case {"kind": "stop"}:
                    self.closed = True

    def _learn_names(self, labels: dict[str, str]) -> None:
        for name, label in labels.items():
            if name in CODES and len(keys.key_name(CODES[name])) == 1:
                capital = label.upper()
                self._names[CODES[name]] = capital if len(capital) == 1 else label
