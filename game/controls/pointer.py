"""The mouse in the menus."""

from typing import Protocol

import modey


class Pointable(Protocol):
    has_pointer: bool

    def point(self, x: int, y: int) -> None: ...

    def click(self, x: int, y: int) -> None: ...

    def click_back(self) -> None: ...


class Pointer:
    """The arrow comes when the mouse is used, and goes at the next key or when a game runs."""

    def __init__(self, bus: modey.Bus, screen: modey.Screen) -> None:
        self._mouse = modey.Mouse(bus)
        self._screen = screen
        self._position: tuple[int, int] | None = None
        self._in_use = self._shown = False

    def put_away(self) -> None:
        self._in_use = False

    def act_on(self, target: Pointable) -> None:
        """Pass on a move and a click. A second click in one frame is too fast to be meant."""
        before, self._position = self._position, self._mouse.position
        if self._position is None:  # It has not been heard from.
            return
        presses = [event for event in self._mouse.events() if event.down]
        # The first report is no move: a window may have opened under a mouse at rest.
        if before and self._position != before and not presses:
            self._in_use = True
            target.point(*self._position)
        for button, _, x, y in presses[:1]:
            self._in_use = True
            if button is modey.Button.LEFT:
                target.click(x, y)
            elif button is modey.Button.RIGHT:
                target.click_back()

    def show_over(self, target: Pointable) -> None:
        wanted = self._in_use and target.has_pointer
        if wanted and not self._shown:
            self._screen.show_pointer(self._mouse)
        elif self._shown and not wanted:
            self._screen.hide_pointer()
        self._shown = wanted
