"""The art as the screens use it: tiles in video memory, dialogs, bars and lettering."""

from functools import cache, lru_cache, partial

import numpy as np

import modey
from game.assets import Assets, Image, colours
from game.assets.layout import DISPLAY_HEIGHT, Rect
from game.drawing.jewel_set import JewelSet
from game.drawing.lettering import Lettering
from game.drawing.view import Item, in_a_row, place
from modey import Picture

_SHAPES_KEPT = 64
_FIGURES = "0123456789:.-"
_FIGURES_MARGIN = 4
_LATCH_WIDTH = 4
_SHADOW_SHADES = 5
_TICK = (
    "......oo.",
    ".....o##o",
    ".oo.o##o.",
    "o##o##o..",
    ".o###o...",
    "..o#o....",
    "...o.....",
)


class Theme:
    """Equal requests return the same `Picture`, which is how the stage knows that nothing moved."""

    def __init__(self, screen: modey.Screen, art: Assets) -> None:
        self.art = art
        self.small = Lettering(art.small, colours.TEXT)
        self.display = Lettering(art.display, None)
        self.title = Picture(art.title)
        self.menu = Picture(art.menu)
        self.play = {1: Picture(art.one_well), 2: Picture(art.two_wells)}
        self.rooms = {"puzzle": Picture(art.puzzle_room), "ladder": Picture(art.ladder)}
        """For the modes that do not use `play`."""
        self.plaques = list(map(Picture, art.plaques))
        self.name_plates = list(map(Picture, art.name_plates))
        self.signs = {name: Picture(sign, transparent=0) for name, sign in art.signs.items()}
        self.cursor = [Picture(image, transparent=0) for image in art.cursor]
        self.empty = screen.solid(art.well)
        self.glint = [screen.sprite(image) for image in art.glint]
        self.pointer = Picture(art.pointer, transparent=0)
        self.tick = Picture(_tick(), transparent=0)
        self.ending = Picture(art.ending)
        self.portrait = cache(self._portrait)
        self._button = lru_cache(_SHAPES_KEPT)(_button)
        self.jewels = cache(partial(JewelSet, screen, art))
        self._dialog = lru_cache(_SHAPES_KEPT)(lambda *size: Picture(art.panel(*size)))
        self._block = lru_cache(_SHAPES_KEPT)(_block)
        self._figures = {
            figure: screen.solid(_on_panel(art.display[figure])) for figure in _FIGURES
        }
        self.digits = lru_cache(_SHAPES_KEPT)(self._digits)

    def dialog(self, area: Rect) -> Item:
        return place(self._dialog(area.width, area.height), area.x, area.y)

    def block(self, area: Rect, colour: int) -> Item:
        return place(self._block(area.width, area.height, colour), area.x, area.y)

    def button(self, area: Rect, ramp: range) -> Item:
        """Return a raised tile in the shades of a ramp."""
        return place(self._button(area.width, area.height, ramp), area.x, area.y)

    def _portrait(self, rival: str, in_shadow: bool = False) -> Picture:
        image = self.art.portraits[rival]
        if in_shadow:
            light = self.art.palette.astype(np.int32).sum(axis=1)
            image = (colours.SLATE[0] + light[image] * _SHADOW_SHADES // (3 * 64)).astype(np.uint8)
        return Picture(image)

    def _digits(self, text: str, area: Rect, at_left: bool = False) -> tuple[Item, ...]:
        """Return a number at one side of a panel, in tiles: one that changes is one latch copy."""
        tiles = [self._figures[figure] for figure in text]
        spare = area.width - sum([tile.size[0] for tile in tiles])
        margin = _FIGURES_MARGIN if spare >= 2 * _FIGURES_MARGIN else 0
        x = area.x + (margin if at_left else spare - margin)
        return in_a_row(tiles, x, area.y + (area.height - DISPLAY_HEIGHT + 1) // 2)


def _on_panel(glyph: Image) -> Image:
    padded = np.pad(glyph, ((0, 0), (0, -glyph.shape[1] % _LATCH_WIDTH)))
    return np.where(padded != 0, padded, np.uint8(colours.PANEL))


def _button(width: int, height: int, ramp: range) -> Picture:
    pixels = np.full((height, width), ramp[2], np.uint8)
    pixels[0] = pixels[:, 0] = ramp[4]
    pixels[-1] = pixels[:, -1] = ramp[1]
    return Picture(pixels)


def _tick() -> Image:
    inks = {".": 0, "o": colours.SHADOW, "#": colours.GOOD}
    return np.array([[inks[letter] for letter in row] for row in _TICK], np.uint8)


def _block(width: int, height: int, colour: int) -> Picture:
    return Picture(np.full((height, width), colour, np.uint8))
