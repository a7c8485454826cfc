"""Text as items: aligned, wrapped, or cut to fit."""

from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from game.assets import Image, colours
from game.assets.layout import LINE_PITCH, Rect
from game.drawing.view import Item, centred, place
from modey import Font, Picture

_TEXTS_KEPT = 160  # Twice as many as the fullest screen, a score table, shows.
_BANNERS_KEPT = 4
_ELLIPSIS = "…"


class Lettering:
    """One font. A colour of None is the font's usual one."""

    def __init__(self, glyphs: Mapping[str, Image], colour: int | None) -> None:
        self._font = Font(glyphs)
        self._colour = colour
        self.width = lru_cache(_TEXTS_KEPT)(self._font.width)
        self.picture = lru_cache(_TEXTS_KEPT)(self._render)
        # A banner gathers a plan for each part of it that a column passes, so few are kept.
        self.banner = lru_cache(_BANNERS_KEPT)(partial(self._render, edge=colours.SHADOW))

    def left(self, text: str, x: int, y: int, colour: int | None = None) -> Item:
        return place(self.picture(text, colour), x, y)

    def right(self, text: str, x: int, y: int, colour: int | None = None) -> Item:
        return self.left(text, x - self.width(text), y, colour)

    def centre(self, text: str, area: Rect, colour: int | None = None) -> Item:
        """Return the text in the middle of the area, cut short if it is too wide."""
        return centred(self.picture(self.fit(text, area.width), colour), area)

    def paragraph(self, text: str, area: Rect, colour: int | None = None) -> list[Item]:
        lines = enumerate(self.wrap(text, area.width))
        return [self.left(line, area.x, area.y + LINE_PITCH * row, colour) for row, line in lines]

    def fit(self, text: str, width: int) -> str:
        if self.width(text) <= width:
            return text
        while text and self._font.width(text + _ELLIPSIS) > width:
            text = text[:-1]
        return text + _ELLIPSIS

    def wrap(self, text: str, width: int) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self._font.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
            else:
                lines += self._broken(word, width)
        return lines

    def _broken(self, word: str, width: int) -> list[str]:
        """A word longer than a line, such as a file's path, goes on to the next."""
        if self._font.width(word) <= width:
            return [word]
        pieces = [""]
        for letter in word:
            if pieces[-1] and self._font.width(pieces[-1] + letter) > width:
                pieces.append("")
            pieces[-1] += letter
        return pieces

    def _render(self, text: str, colour: int | None = None, edge: int | None = None) -> Picture:
        """`edge` is the colour of an outline, for text that stands in front of a picture."""
        picture = self._font.render(text or " ", self._colour if colour is None else colour)
        return picture if edge is None else _outlined(picture.pixels, edge)


def _outlined(pixels: Image, colour: int) -> Picture:
    padded = np.pad(pixels, 1)
    across = padded | np.roll(padded, 1, axis=1) | np.roll(padded, -1, axis=1)
    near = across | np.roll(across, 1, axis=0) | np.roll(across, -1, axis=0)
    return Picture(np.where((padded == 0) & (near != 0), np.uint8(colour), padded), transparent=0)
