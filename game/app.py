"""The program: it sets up the machine, and gives each frame to whichever screen is on show."""

from collections.abc import Mapping
from itertools import count

import modey
from game import assets
from game.controls.bindings import GENERAL, is_reserved
from game.controls.names import KeyNames
from game.controls.pointer import Pointer
from game.drawing.lights import Lights
from game.drawing.notices import Notices
from game.drawing.stage import Stage
from game.drawing.theme import Theme
from game.jukebox import Jukebox
from game.screens.base import Context, Screen
from game.storage import Store
from game.system import System

# A key pressed by the start of the retrace has sent all its bytes this many timer ticks later.
_KEYBOARD_TICKS = 600


class App:
    """A frame is `update` and then `show`. Call `close` however the program ends."""

    def __init__(
        self, bus: modey.Bus, system: System, files: Mapping[str, bytes], seed: int
    ) -> None:
        """`files` are the assets by name. The games take `seed`, `seed + 1` and so on.

        Raises AssetError or TuneError.
        """
        art = assets.load(files)
        screen = modey.Screen(bus)
        theme = Theme(screen, art)
        self._bus = bus
        self._stage = Stage(screen, theme.empty)
        self._pointer = Pointer(bus, screen)
        self._system = system
        self._notices = Notices(theme)
        store = Store(system.files, self._warn)
        self.context = Context(
            system=system,
            store=store,
            settings=store.load_settings(),
            theme=theme,
            lights=Lights(screen, art),
            jukebox=Jukebox(bus, files),
            keyboard=modey.Keyboard(bus),
            names=KeyNames(system.key_name),
            notices=self._notices,
            seeds=count(seed),
        )
        self.context.apply_settings()
        self._screens = self.context.screens

    @property
    def screen(self) -> Screen | None:
        """The screen on show. With none, the program is over."""
        return self._screens[-1] if self._screens else None

    def update(self) -> None:
        """Read the keys and the mouse, and advance by one step."""
        context, screens = self.context, self._screens
        # Waiting for the last of an arrow's two bytes saves a whole frame between key and picture.
        self._bus.idle(_KEYBOARD_TICKS)
        if self._system.take_focus_lost():
            context.keyboard.release_all()
            screens[-1].focus_lost()
        before = screens[-1]
        for code, down in context.keyboard.events():
            if screens:
                self._key(screens[-1], code, down)
        if screens:
            self._pointer.act_on(screens[-1])
        # A screen that has just come up is seen before it moves.
        if screens and screens[-1] is before:
            before.update()

    def show(self) -> None:
        """Draw the screen on show, and wait for the retrace that brings it to the monitor."""
        context, stage = self.context, self._stage
        if not self._screens:
            return
        screen = self._screens[-1]
        self._pointer.show_over(screen)
        view = screen.view()
        if notices := self._notices.tick():
            view = view.under(*notices)
        context.lights.glow(screen.glow, context.settings.reduced_flashing)
        if view.backdrop is stage.backdrop:
            stage.show(view, on_time=screen.in_play)
            return
        if stage.backdrop is not None:
            context.lights.fade_out()
        stage.set_scene(view)
        context.lights.fade_in()

    def close(self) -> None:
        """Save whatever is unsaved. It uses no port, so the machine may be off."""
        context = self.context
        while self._screens:
            self._screens.pop().close()
        monitor = context.settings.crt, context.settings.full_screen
        context.read_system()
        if monitor != (context.settings.crt, context.settings.full_screen):
            context.store.save_settings(context.settings)

    def _key(self, screen: Screen, code: int, down: bool) -> None:
        context = self.context
        if down:
            context.names.note_press(code)
            self._pointer.put_away()
        action = self._general_action(code) if down and not screen.takes_every_key else None
        if action == "pause":
            screen.pause_key()
        elif action in ("music", "effects"):
            on = not getattr(context.settings, action)
            context.change(action, on)
            self._notices.say(f"{action.title()} {'on' if on else 'off'}")
        elif action is None or not screen.shortcut(action):
            screen.key(code, down)

    def _general_action(self, code: int) -> str | None:
        for action, codes in self.context.settings.keys[GENERAL].items():
            # An edited settings file must not take the menus' keys away.
            if code in codes and not is_reserved(GENERAL, code):
                return action
        return None

    def _warn(self, message: str) -> None:
        self._system.warn(message)
        self._notices.warn(message)
