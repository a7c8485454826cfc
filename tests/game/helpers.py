"""A player at the keyboard of a real machine that runs the game."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from game.app import App
from game.assets import read_builtin
from game.rules import Options
from game.screens.title import TitleScreen
from game.storage import MemoryFiles
from harness import Machine
from harness.apps.columns.demo import Demo
from harness.apps.columns.launch import run_frame
from harness.hosts.keys import key_name
from modey import Key

builtin = cache(read_builtin)


@dataclass
class FakeSystem:
    files: MemoryFiles = field(default_factory=MemoryFiles)
    warnings: list = field(default_factory=list)
    names: dict = field(default_factory=dict)
    focus_lost: bool = False
    quit_requested: bool = False
    volume: int = 0
    cone: bool = False
    crt: bool = False
    full_screen: bool = False

    def warn(self, message):
        self.warnings.append(message)

    def in_background(self, job):
        job()
        return lambda: None

    def key_name(self, code):
        return self.names.get(code) or key_name(code)

    def take_focus_lost(self):
        lost, self.focus_lost = self.focus_lost, False
        return lost


class Player:
    def __init__(self, options=None, *, system=None, speed="ideal", seed=1, begin=None, mod=None):
        self.pc = Machine(speed=speed)
        self.system = system or FakeSystem()
        self.app = App(self.pc, self.system, builtin() | (mod or {}), seed)
        self.context = self.app.context
        self.dropped = 0
        self.each_frame = None
        if begin:
            begin(self)
        else:
            title = TitleScreen(self.context)
            self.context.open(title)
            if options:
                title.start(options)
        self.app.show()

    @property
    def screen(self):
        return self.app.screen

    @property
    def at(self):
        return type(self.screen).__name__

    @property
    def game(self):
        return next(s.game for s in reversed(self.context.screens) if hasattr(s, "game"))

    @property
    def column(self):
        return self.game.wells[0].column

    def wait(self, frames=1):
        for _ in range(frames):
            if self.screen:
                self.dropped += run_frame(self.pc, self.app, self.each_frame)

    def press(self, code):
        self.pc.key(code, True)

    def release(self, code):
        self.pc.key(code, False)

    def tap(self, *codes):
        """Press and release each key within a frame of its own."""
        for code in codes:
            self.press(code)
            self.release(code)
            self.wait()

    def choose(self, label, key=Key.ENTER):
        """Walk down the menu to an entry, and press a key on it."""
        for _ in self.screen.entries():
            if self.screen.chosen.label == label:
                return self.tap(key)
            self.tap(Key.DOWN)
        raise AssertionError(f"{self.at} has no entry {label!r}")

    def until(self, done, limit=5000):
        for _ in range(limit):
            if done():
                return
            self.wait()
        raise AssertionError(f"still waiting on {self.at} after {limit} frames")

    def lose(self, jewels=3):
        """Drop columns where they appear until the game is over, with some jewels to its name."""
        for well in self.game.wells:
            well.jewels += jewels
        for _ in range(3000):
            if self.game.over:
                return
            self.tap(Key.DOWN, Key.DOWN, Key.SPACE)
        raise AssertionError("the game did not end")

    def saved_games(self):
        saves = self.context.store.saves
        return [saves.read(name).replay for name in saves.names()]

    def picture(self):
        return self.pc.next_frame()


def full_redraw(view, art):
    """What a view should look like, painted from back to front with numpy alone."""
    page = view.backdrop.pixels.copy()
    for area, lanes in view.wells:
        inside = page[area.y : area.bottom, area.x : area.right]
        inside[:] = np.tile(art.well, (13, 6))
        for index, lane in enumerate(lanes):
            for y, picture in lane.solids + lane.sprites:
                _paste(inside, picture, 16 * index, y)
    for picture, area, _ in view.items:
        _paste(page, picture, area.x, area.y)
    return page


def _paste(page, picture, x, y):
    pixels = picture.pixels[max(-y, 0) :, max(-x, 0) :]
    target = page[max(y, 0) :, max(x, 0) :][: pixels.shape[0], : pixels.shape[1]]
    pixels = pixels[: target.shape[0], : target.shape[1]]
    inked = np.ones(pixels.shape, bool) if picture.transparent is None else None
    np.copyto(target, pixels, where=pixels != picture.transparent if inked is None else inked)


def started(options=None, **more):
    player = Player(options or Options(), **more)
    player.until(lambda: player.game.steps)
    return player


def demo_player(options, **more):
    def begin(player):
        demo = Demo(player.pc, options)
        demo.begin(player.app)
        player.each_frame = demo.type

    return Player(begin=begin, **more)
