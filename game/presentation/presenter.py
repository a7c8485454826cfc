"""A game as it is seen and heard, whoever presses the buttons."""

from collections.abc import Sequence
from functools import lru_cache

from game.assets import colours
from game.assets.layout import ONE_WELL, TWO_WELLS
from game.drawing import figures
from game.drawing.lights import Glow, Wall
from game.drawing.markers import Markers
from game.drawing.panels import Panels
from game.drawing.view import Item, View
from game.drawing.well_animation import ENDING_FRAMES, WellAnimation
from game.presentation.captions import Captions
from game.presentation.sounds import GameSounds
from game.rules import MAGIC, Game
from game.services import Services
from game.storage import Score

SIGN_FRAMES = 70
"""How long the sign stands alone, once the well has filled, before anything else happens."""


class Presenter:
    def __init__(
        self,
        services: Services,
        game: Game,
        *,
        heard: bool = True,
        ranked: bool = True,
        names: tuple[str, str] | None = None,
    ) -> None:
        """`names` stand in for the settings' own, in a game that the user is not playing."""
        self.game = game
        self.layout = ONE_WELL if len(game.wells) == 1 else TWO_WELLS
        self.glow = Glow.NONE
        self._services = services
        self._ranked = ranked
        self._sounds = GameSounds(services.jukebox, game) if heard else None
        self._frame = self._frames_over = 0
        self._is_puzzle = game.mode.name == "puzzle"
        theme, alone = services.theme, len(game.wells) == 1
        self._backdrop = theme.rooms.get(game.mode.name, theme.play[len(game.wells)])
        self._places = list(zip(game.wells, self.layout.players, strict=True))
        counters = game.mode.ranked
        self._panels = [
            Panels(theme, well, layout, self._backdrop, counters) for well, layout in self._places
        ]
        self._markers = [Markers(theme, well, layout, alone) for well, layout in self._places]
        self._beside_wells = list(zip(self._panels, self._markers, strict=True))
        self._clock = lru_cache(1)(self._clock_items)
        self._record = lru_cache(1)(self._record_items)
        self._captions = Captions(services, game, self.layout, names)
        self._animations: list[WellAnimation] = []
        self._people = game.wells[:1] if game.options.computer else game.wells
        self._start_level = game.wells[0].level
        self.look_up_best()

    @property
    def sign_is_up(self) -> bool:
        return self._frames_over > ENDING_FRAMES

    @property
    def ended(self) -> bool:
        return self._frames_over > ENDING_FRAMES + SIGN_FRAMES

    def resume(self) -> None:
        """Start, or go on after a pause in which any setting may have changed."""
        services, settings = self._services, self._services.settings
        for panels in self._panels:
            panels.drop_banner()
        self._captions.refresh()
        self._animations = [
            WellAnimation(
                services.theme,
                services.jewels,
                well,
                layout.well,
                calm=settings.reduced_flashing,
                ghost=settings.ghost and well in self._people,
            )
            for well, layout in self._places
        ]
        if self._sounds:
            self._sounds.resume(settings.tune)
        self._follow_the_game()

    def step(self, buttons: Sequence[int], quietly: bool = False) -> None:
        """Advance the game by a step, and sound what happens."""
        events = self.game.step(buttons)
        for event in events:
            self._panels[event.well].notice(event)
        if events:
            self._follow_the_game()
        if self._sounds:
            self._sounds.step(events, buttons, quietly)

    def tick(self) -> None:
        """Advance the animations by a frame."""
        self._frame += 1
        for panels in self._panels:
            panels.tick(self._frame)
        if self.game.over:
            self._frames_over += 1
            if self.sign_is_up:
                self.glow = Glow.NEON

    def skip(self) -> None:
        """Jump to the end of a finished game's animations."""
        while not self.ended:
            self.tick()

    def catch_up(self) -> None:
        """The game has been wound to another moment."""
        self._frames_over = 0
        for panels in self._panels:
            panels.catch_up()
        self._follow_the_game()

    def view(self, extras: tuple[Item, ...] = ()) -> View:
        game, services, frame = self.game, self._services, self._frame
        jewels, over, calm = services.jewels, game.over, services.settings.reduced_flashing
        items = extras + self._captions.items()
        for panels, markers in self._beside_wells:
            items += () if self._is_puzzle else panels.items(jewels, not over)
            items += markers.items(jewels, frame, calm, not over and not self._is_puzzle)
        if not self._is_puzzle:
            decimals = (2 if over else 1) if game.mode.timed else 0
            items += self._clock(figures.shown_steps(game.clock, decimals), decimals)
            items += self._record(self._best, self._panels[0].score if self._best else 0)
        if over:
            pairs = zip(self._animations, game.wells, strict=True)
            wells = [one.ending(self._frames_over, not game.won(well)) for one, well in pairs]
            items += self._captions.signs() if self.sign_is_up else ()
        else:
            wells = [animation.view(frame) for animation in self._animations]
            for panels in self._panels:
                items += panels.announcement()
        return View(self._backdrop, tuple(wells), items)

    def ready(self) -> list[Item]:
        """Return the word that a game waits behind."""
        return [item for panels in self._panels for item in panels.banner("Ready")]

    def look_up_best(self) -> None:
        options = self.game.options
        self._best = next(iter(self._services.store.scores(options)), None)

    def _follow_the_game(self) -> None:
        """Set the palette effects. Nothing that they depend on changes unreported."""
        wells = self.game.wells
        self._services.lights.turn_backdrop(self._wall())
        self.glow = Glow.NEON if self.sign_is_up else Glow.NONE
        for well in wells:
            if well.target:
                self.glow |= Glow.TARGET
            if well.hint:
                self.glow |= Glow.HINT
            falling = well.column.jewels if well.column else ()
            if any(MAGIC in cells for cells in (falling, *well.coming, *well.rows)):
                self.glow |= Glow.MAGIC

    def _wall(self) -> Wall:
        game = self.game
        if game.over:
            return Wall.SAND
        if any(well.danger for well in self._people) and not self._is_puzzle:
            return Wall.RED
        levels = max(well.level for well in game.wells) - self._start_level
        return Wall.SAND if levels % 2 else Wall.TEAL

    def _clock_items(self, steps: int, decimals: int) -> tuple[Item, ...]:
        return self._services.theme.digits(figures.clock(steps, decimals), self.layout.time)

    def _record_items(self, best: Score | None, score: int) -> tuple[Item, ...]:
        """The best on the score table, until this game's score passes it."""
        area = self.layout.best
        if area is None:
            return ()
        if not self._ranked:
            return (self._services.theme.small.centre("Not ranked", area, colours.DIM),)
        if best is None:
            text = "-"
        elif self.game.mode.ranked_by_time:
            text = figures.clock(best.steps, 2)
        else:
            text = figures.counter(max(best.score, score), figures.SCORE_DIGITS)
        return self._services.theme.digits(text, area)
