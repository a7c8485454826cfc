"""Scores and times as the screens write them."""

from game.rules import STEPS_PER_SECOND

_LONGEST_TIME = 100 * 60 * STEPS_PER_SECOND - 1
TIMES = "\N{MULTIPLICATION SIGN}"
SCORE_DIGITS, JEWEL_DIGITS, LEVEL_DIGITS = 8, 4, 3


def counter(number: int, digits: int) -> str:
    """A counter stops at all nines, as it has no room for more."""
    return str(min(number, 10**digits - 1))


def points(score: int) -> str:
    return f"{int(counter(score, SCORE_DIGITS)):,}"


def ordinal(place: int) -> str:
    """Name a place on a table of ten, of which 0 is the first."""
    return {0: "First", 1: "Second", 2: "Third"}.get(place, f"{place + 1}th")


def shown_steps(steps: int, decimals: int) -> int:
    """Return the first step at which `clock` reads as it does at this one."""
    scale: int = 10**decimals
    return -(-(steps * scale // STEPS_PER_SECOND) * STEPS_PER_SECOND // scale)


def clock(steps: int, decimals: int = 0) -> str:
    """Return minutes and seconds, such as 2:05 or 2:05.31."""
    seconds, rest = divmod(min(steps, _LONGEST_TIME), STEPS_PER_SECOND)
    fraction = f".{rest * 10**decimals // STEPS_PER_SECOND:0{decimals}}" if decimals else ""
    return f"{seconds // 60}:{seconds % 60:02}{fraction}"
