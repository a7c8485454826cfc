"""The game's tunes and effects, by name."""

from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache, partial

from game.harmony import Tonality, find_tonality, transpose
from modey import Bus, Music, PlayError, Tone, parse_tune

FILE_NAME = "tunes/{}.play"
HURRIED_TEMPO = 1.25
BRIEF_SECONDS = 0.088  # the rising half of the chime: an ornament on the note that it covers
HIGHEST_CHAIN = 12  # each step until this one takes the clear a degree up the scale


class Tune(Enum):
    """A tune: its file's name, its title for a menu, and whether it loops."""

    TITLE = "title", "SEIKILOS", True
    PLAY_1 = "play-1", "PASSACAGLIA", True
    PLAY_2 = "play-2", "CANON", True
    PLAY_3 = "play-3", "AEGEAN", True
    LADDER = "ladder", "OLYMPUS", True
    ENDING = "ending", "ELYSIUM", True
    PUZZLE = "puzzle", "LABYRINTH", True
    GAME_OVER = "game-over", "GAME OVER", False
    FLASH_WIN = "flash-win", "FANFARE", False
    VICTORY = "victory", "VICTORY", False
    TIME_TRIAL = "time-trial", "TIME UP", False
    SOLVED = "solved", "SOLVED", False
    HIGH_SCORE = "high-score", "LAURELS", False

    def __init__(self, stem: str, title: str, loops: bool) -> None:
        self.file = FILE_NAME.format(stem)
        self.title = title
        self.loops = loops


class Effect(Enum):
    """An effect: its file's name, and its priority. It cuts short any effect of no higher one."""

    MOVE = "move", 0
    CYCLE = "cycle", 0
    LAND = "land", 1
    HARD_DROP = "hard-drop", 2
    FLOOR_RISE = "floor-rise", 3
    DANGER = "danger", 3
    CLEAR = "clear", 4
    TIME_WARNING = "time-warning", 4
    MAGIC = "magic", 5
    INCOMING = "incoming", 5
    LEVEL = "level", 6
    MENU_MOVE = "menu-move", 7
    MENU_SELECT = "menu-select", 7
    MENU_BACK = "menu-back", 7
    REFUSE = "refuse", 7
    UNDO = "undo", 7

    def __init__(self, stem: str, priority: int) -> None:
        self.file = FILE_NAME.format(stem)
        self.priority = priority


PLAY_TUNES = (Tune.PLAY_1, Tune.PLAY_2, Tune.PLAY_3)


class TuneError(ValueError):
    """A tune file cannot be played. The message names the file and the place in it."""


class Jukebox:
    """Plays in the background. `files` holds the game's assets by name, with any mod's in place."""

    def __init__(self, bus: Bus, files: Mapping[str, bytes]) -> None:
        sounds: tuple[Tune | Effect, ...] = (*Tune, *Effect)
        self._tones = {sound: _load(sound.file, files) for sound in sounds}
        self._chime = cache(partial(transpose, self._tones[Effect.CLEAR]))
        self._music = Music(bus)
        self._tune: Tune | None = None
        self._tonality: Tonality | None = None

    def play(self, tune: Tune) -> None:
        """Start a tune, or let it go on if it is the one looping. Ends any pause or hurry."""
        self.hurry(False)
        if tune is self._tune and tune.loops:
            self._music.resume()
        else:
            self._music.play(self._tones[tune], loop=tune.loops)
            self._tonality = find_tonality(self._tones[tune])
        self._tune = tune

    def stop(self) -> None:
        self._tune = self._tonality = None
        self._music.stop()

    def effect(self, effect: Effect) -> None:
        self._music.effect(self._tones[effect], effect.priority)

    def clear(self, chain_step: int, brief: bool = False) -> None:
        """The sound of jewels clearing: in the tune's key, and higher with each step from 1."""
        degrees = min(max(chain_step, 1), HIGHEST_CHAIN) - 1
        chime = self._chime(self._tonality, degrees)
        self._music.effect(_cut(chime, BRIEF_SECONDS) if brief else chime, Effect.CLEAR.priority)

    def hurry(self, hurried: bool) -> None:
        self._music.tempo = HURRIED_TEMPO if hurried else 1.0

    def pause(self) -> None:
        self._music.pause()

    def resume(self) -> None:
        self._music.resume()

    def close(self) -> None:
        self._music.close()

    @property
    def playing(self) -> bool:
        return self._music.playing

    @property
    def music_on(self) -> bool:
        return self._music.music_on

    @music_on.setter
    def music_on(self, on: bool) -> None:
        self._music.music_on = on

    @property
    def effects_on(self) -> bool:
        return self._music.effects_on

    @effects_on.setter
    def effects_on(self, on: bool) -> None:
        self._music.effects_on = on


def _cut(tones: Sequence[Tone], seconds: float) -> list[Tone]:
    kept = []
    for tone in tones:
        if seconds > 0:
            kept.append(Tone(tone.hertz, min(tone.seconds, seconds)))
        seconds -= tone.seconds
    return kept


def _load(name: str, files: Mapping[str, bytes]) -> tuple[Tone, ...]:
    if (data := files.get(name)) is None:
        raise TuneError(f"{name} is missing")
    try:
        return parse_tune(data)
    except PlayError as error:
        raise TuneError(f"{name}, {error}") from error
