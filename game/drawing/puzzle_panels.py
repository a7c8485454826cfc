"""A puzzle's panels, in the place of the score's: its columns, its aim and its hint."""

from game.assets import colours
from game.assets.layout import CELL_HEIGHT, CELL_WIDTH, LINE_PITCH, PUZZLE, Rect
from game.drawing.jewel_set import JewelSet
from game.drawing.theme import Theme
from game.drawing.view import Item, place
from game.rules import Puzzle, Well

_IN_A_ROW = 4
_PITCH_ACROSS, _PITCH_DOWN = CELL_WIDTH + 2, 3 * CELL_HEIGHT + 4
_MARGIN = 1


def puzzle_words(theme: Theme, puzzle: Puzzle, number: int | None) -> list[Item]:
    """Return what never changes."""
    title = f"{number}. {puzzle.title}" if number else puzzle.title
    return [
        *_centred_lines(theme, title, PUZZLE.title, colours.HIGHLIGHT),
        theme.small.centre(puzzle.aim, PUZZLE.aim, colours.GOOD),
        *_centred_lines(theme, puzzle.hint, PUZZLE.hint, colours.TEXT),
    ]


def coming_columns(theme: Theme, jewels: JewelSet, well: Well) -> list[Item]:
    """Return the columns still to come, in reading order."""
    area, items = PUZZLE.columns, []
    for index, column in enumerate(well.coming):
        row, across = divmod(index, _IN_A_ROW)
        x, y = area.x + _MARGIN + _PITCH_ACROSS * across, area.y + _MARGIN + _PITCH_DOWN * row
        items.append(place(jewels.on_panel(column), x, y))
    return items or [theme.small.centre("No more", area, colours.DIM)]


def _centred_lines(theme: Theme, text: str, area: Rect, colour: int) -> list[Item]:
    lines = theme.small.wrap(text, area.width - 4 * _MARGIN)[: area.height // LINE_PITCH]
    top = area.y + (area.height - LINE_PITCH * len(lines) + 1) // 2
    return [
        theme.small.centre(line, area._replace(y=top + LINE_PITCH * row, height=LINE_PITCH), colour)
        for row, line in enumerate(lines)
    ]
