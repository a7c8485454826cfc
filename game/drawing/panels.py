"""The panels beside a well: next column, score, jewels, level and chain; and the level's banner."""

from game.assets import colours
from game.assets.layout import CELL_HEIGHT, PlayerLayout, Rect
from game.drawing import figures
from game.drawing.jewel_set import JewelSet
from game.drawing.theme import Theme
from game.drawing.view import Item, centred, flattened
from game.rules import Event, EventKind, Well
from modey import Picture

CHAIN_FRAMES = 120
BANNER_FRAMES = 105
_CHAIN_BANNER_FRAMES = 40  # It is gone before the next step begins.
# Every few frames, slowly enough to read, the score shown makes up a third of what it lacks.
_COUNT_UP_FRAMES, _COUNT_UP_SHARE = 4, 3
_BANNER_ROW, _RIBBON_ROW = 3, 11
_LINE = 14


class Panels:
    def __init__(
        self, theme: Theme, well: Well, layout: PlayerLayout, backdrop: Picture, counters: bool
    ) -> None:
        """Without `counters` there is no score, and no count of jewels or levels."""
        # Each side of a shared panel keeps its numbers next to its own well.
        self._at_left = layout.well.x < layout.score.x
        self._theme = theme
        self._backdrop = backdrop
        self._well = well
        self._has_counters = counters
        self._layout = layout
        self.score = well.score
        self._clear: Event | None = None
        self._clear_left = self._banner_left = 0
        self._banner: tuple[Item, ...] = ()
        self._state: tuple[object, ...] = ()
        self._items: tuple[Item, ...] = ()
        self._rest: tuple[Item, ...] = ()

    def notice(self, event: Event) -> None:
        if event.kind in (EventKind.CLEARED, EventKind.MAGIC):
            self._clear, self._clear_left = event, CHAIN_FRAMES
            # The player's eyes are on the well. A new level's banner is not cut short, though.
            if event.chain > 1 and self._room_above() and not self._banner_left:
                self._banner = self.banner(f"Chain {figures.TIMES}{event.chain}")
                self._banner_left = _CHAIN_BANNER_FRAMES
        elif event.kind is EventKind.LEVEL:
            level = figures.counter(self._well.level, figures.LEVEL_DIGITS)
            self._banner, self._banner_left = self.banner(f"Level {level}"), BANNER_FRAMES
        elif event.kind is EventKind.UNDONE:
            self.catch_up()

    def catch_up(self) -> None:
        """The game has jumped to another moment."""
        self.score, self._clear_left, self._banner_left = self._well.score, 0, 0

    def drop_banner(self) -> None:
        self._banner_left = 0

    def tick(self, frame: int) -> None:
        if frame % _COUNT_UP_FRAMES == 0 and (lacking := self._well.score - self.score):
            self.score += 1 + (lacking - 1) // _COUNT_UP_SHARE
        if self._clear_left:
            self._clear_left -= 1
        if self._banner_left:
            self._banner_left -= 1

    def items(self, jewels: JewelSet, running: bool) -> tuple[Item, ...]:
        well = self._well
        clear = self._clear if self._clear_left else None
        rises = well.pending_rises if running else 0
        state = (self.score, well.jewels, well.level, jewels, well.next_jewels, clear, rises)
        if state != self._state:
            # The score counts up by itself, so all the rest is kept.
            if state[1:] != self._state[1:]:
                preview = centred(jewels.preview(well.next_jewels), self._layout.next)
                self._rest = (
                    *self._counter(well.jewels, figures.JEWEL_DIGITS, self._layout.jewels),
                    *self._counter(well.level, figures.LEVEL_DIGITS, self._layout.level),
                    flattened(preview, self._backdrop),
                    *self._chain(clear, rises),
                )
            score = self._counter(self.score, figures.SCORE_DIGITS, self._layout.score)
            self._state, self._items = state, score + self._rest
        return self._items

    def announcement(self) -> tuple[Item, ...]:
        """Return the banner of a chain or a level, while it lasts."""
        return self._banner if self._banner_left else ()

    def banner(self, text: str) -> tuple[Item, ...]:
        """Return words across the well: above the pile, or on a ribbon well below its top."""
        theme, well = self._theme, self._layout.well
        clear_above = self._room_above()
        row = _BANNER_ROW if clear_above else _RIBBON_ROW
        area = well._replace(y=well.y + CELL_HEIGHT * row, height=CELL_HEIGHT)
        words = centred(theme.display.banner(text), area)
        return (words,) if clear_above else (theme.block(area, colours.PANEL), words)

    def _room_above(self) -> bool:
        return not any(self._well.rows[_BANNER_ROW + 1])

    def _counter(self, number: int, digits: int, area: Rect) -> tuple[Item, ...]:
        if not self._has_counters:
            return ()
        return self._theme.digits(figures.counter(number, digits), area, self._at_left)

    def _chain(self, clear: Event | None, rises: int) -> list[Item]:
        """The chain's step and, where there is room, what it paid. A threat comes before both."""
        area, theme = self._layout.chain, self._theme
        roomy = area.height >= 2 * _LINE
        if rises:
            return [theme.small.centre(f"↑{rises}", area, colours.WARNING)]
        if clear is None:
            best = f"{figures.TIMES}{self._well.best_chain}"
            text = f"Best {best}" if self._well.best_chain and roomy else best
            return [theme.small.centre(text, area, colours.DIM)]
        step = f"{figures.TIMES}{clear.chain}"
        if not roomy:
            return [theme.display.centre(step, area)]
        upper = Rect(area.x, area.y + area.height // 2 - _LINE, area.width, _LINE)
        paid = theme.small.centre(f"+{clear.points}", upper._replace(y=upper.bottom), colours.GOOD)
        return [theme.display.centre(step, upper), paid]
