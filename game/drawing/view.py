"""A picture described as plain values, so that frames can be compared before they are drawn."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.assets.layout import SCREEN, Rect
from modey import Picture

_PLACES_KEPT = 512
_BLOCK = 8

Tile = tuple[int, Picture]
"""A picture as wide as a lane, and how far below the top of the well it starts. It is clipped."""


class Lane(NamedTuple):
    """One lane of a well: opaque cells that never overlap, then sprites from back to front."""

    solids: tuple[Tile, ...] = ()
    sprites: tuple[Tile, ...] = ()


class WellView(NamedTuple):
    area: Rect
    lanes: tuple[Lane, ...]


class Item(NamedTuple):
    """Any other picture: a word, a dialog, the next column."""

    picture: Picture
    area: Rect
    blocks: int  # those of its area


class View(NamedTuple):
    """A whole frame, from back to front. One backdrop always comes with the same wells."""

    backdrop: Picture
    wells: tuple[WellView, ...] = ()
    items: tuple[Item, ...] = ()

    def under(self, *items: Item) -> "View":
        """Return this view with more items in front."""
        return View(self.backdrop, self.wells, self.items + items)


@lru_cache(_PLACES_KEPT)
def place(picture: Picture, x: int, y: int) -> Item:
    area = Rect(x, y, *picture.size)
    return Item(picture, area, blocks(area))


@lru_cache(_PLACES_KEPT)
def blocks(area: Rect) -> int:
    """A bit for each square of the screen that an area touches: one AND tells most areas apart."""
    x, y, width, height = overlap(area, SCREEN) or (0, 0, 0, 0)
    row = (1 << -(-(x + width) // _BLOCK)) - (1 << x // _BLOCK)
    rows = range(y // _BLOCK, -(-(y + height) // _BLOCK))
    return sum(row << SCREEN.width // _BLOCK * number for number in rows)


@lru_cache(_PLACES_KEPT)
def flattened(item: Item, backdrop: Picture) -> Item:
    """Return an item with the backdrop in its gaps, so that the one before it needs no erasing."""
    picture, area, _ = item
    behind = backdrop.pixels[area.y : area.bottom, area.x : area.right]
    pixels = np.where(picture.pixels == picture.transparent, behind, picture.pixels)
    return item._replace(picture=Picture(pixels))


def in_a_row(pictures: Iterable[Picture], x: int, y: int) -> tuple[Item, ...]:
    items = []
    for picture in pictures:
        items.append(place(picture, x, y))
        x += picture.size[0]
    return tuple(items)


def centred(picture: Picture, area: Rect) -> Item:
    x = area.x + (area.width - picture.width) // 2
    return place(picture, x, area.y + (area.height - picture.height + 1) // 2)


def overlap(one: Rect, other: Rect) -> Rect | None:
    """Return the part that two rectangles share, if there is one."""
    x, y, width, height = one
    other_x, other_y, other_width, other_height = other
    if other_x >= x + width or x >= other_x + other_width:
        return None
    if other_y >= y + height or y >= other_y + other_height:
        return None
    left, top = max(x, other_x), max(y, other_y)
    right, bottom = min(x + width, other_x + other_width), min(y + height, other_y + other_height)
    return Rect(left, top, right - left, bottom - top)
