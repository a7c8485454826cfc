"""Draws views on the two pages, touching only what differs from what each page already holds.

A 286 has time for 14,268 bus accesses between two retraces, and one page is 64,000 pixels. Lanes
that do not fit in a frame stay as they are, and are drawn when the page next comes round.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import compress, count
from operator import attrgetter, is_not, or_

import modey
from game.assets.layout import Rect
from game.drawing.drawn_well import DrawnWell
from game.drawing.view import Item, View, blocks, overlap

# What is left of the frame covers the keyboard, the music's interrupts and the flip.
FRAME_BUDGET = 12_500
_DRAW_OVERHEAD = 64
_BLOCKS = attrgetter("blocks")
_FEW_CHANGES = 2  # more suggests that items have only changed places in the view


class Stage:
    def __init__(self, screen: modey.Screen, empty: modey.Picture) -> None:
        """`empty` is a cell of a well with nothing in it."""
        self.backdrop: modey.Picture | None = None
        self._screen = screen
        self._empty = empty
        self._pages: list[_Page] = []

    def set_scene(self, view: View) -> None:
        """Draw both pages from nothing. It takes several frames, so do it in the dark."""
        screen = self._screen
        self.backdrop = view.backdrop
        self._pages = [_Page(screen, view, self._empty) for _ in screen.pages]
        screen.draw(view.backdrop, 0, 0)
        screen.flip()
        screen.copy(screen.front)
        for _ in screen.pages:
            self._pages[screen.page].paint(view, float("inf"))
            screen.flip()

    def show(self, view: View, on_time: bool = True) -> None:
        """Put the view on the monitor, and wait for that. Unless `on_time`, no lane is put off."""
        screen = self._screen
        page = screen.page
        if view == self._pages[page - 1].complete:
            screen.wait()
        else:
            self._pages[page].paint(view, FRAME_BUDGET if on_time else float("inf"))
            screen.flip()


class _Page:
    """What one page holds. It can only be painted while it is the hidden one."""

    def __init__(self, screen: modey.Screen, view: View, empty: modey.Picture) -> None:
        self.complete: View | None = None  # the view that it shows, unless a lane was put off
        self._screen = screen
        self._backdrop = view.backdrop
        self._wells = [DrawnWell(screen, well.area, empty) for well in view.wells]
        self._well_blocks = reduce(or_, (blocks(well.area) for well in view.wells), 0)
        self._items: tuple[Item, ...] = ()
        self._over_wells: list[Item] = []

    def paint(self, view: View, budget: float) -> None:
        damage: list[Rect] = []
        fresh: list[Item] = []
        if view.items != self._items:
            fresh = self._take_items(view.items, damage)
        over_wells = self._over_wells
        # The items come last and are never put off, so their share is set aside.
        for item in {*fresh, *over_wells} if over_wells else fresh:
            width, height = item.picture.size
            budget -= width * height + _DRAW_OVERHEAD
        self.complete = view
        for index, drawn in enumerate(self._wells):
            painted = drawn.paint(view.wells[index].lanes, budget)
            if over_wells:
                damage += [spot for spot in drawn.areas(painted) if _touches(spot, over_wells)]
            if not drawn.complete:
                self.complete = None
        if damage or fresh:
            self._paint_items(fresh, damage)

    def _take_items(self, items: tuple[Item, ...], damage: list[Rect]) -> list[Item]:
        """Erase those that are gone, adding their areas to `damage`, and return the fresh ones."""
        gone, fresh = _changes(self._items, items)
        self._items = items
        for area in gone:
            self._erase(area)
        damage += gone
        if self._over_wells or any(item.blocks & self._well_blocks for item in fresh):
            near = [item for item in items if item.blocks & self._well_blocks]
            self._over_wells = [item for item in near if _touches(item.area, self._wells)]
        return fresh

    def _erase(self, area: Rect) -> None:
        if blocks(area) & self._well_blocks:
            for well in self._wells:
                well.spoil(area)
            if any(overlap(area, well.area) == area for well in self._wells):
                return
        self._screen.draw(self._backdrop, area.x, area.y, area)

    def _paint_items(self, fresh: list[Item], damage: list[Rect]) -> None:
        """Draw the fresh items, and those parts of the others that have been drawn over."""
        screen, whole = self._screen, []
        damaged = reach = reduce(or_, map(blocks, damage)) if damage else 0
        for item in fresh:
            reach |= item.blocks
        for item in compress(self._items, map(reach.__and__, map(_BLOCKS, self._items))):
            picture, area = item.picture, item.area
            if item in fresh:
                whole.append((picture, area.x, area.y))
                if area not in damage:
                    damage.append(area)
                    damaged |= item.blocks
            elif item.blocks & damaged:
                for spot in damage:
                    if part := overlap(area, spot):
                        screen.draw_many(whole)
                        whole = []
                        within = (part.x - area.x, part.y - area.y, part.width, part.height)
                        screen.draw(picture, part.x, part.y, within)
        screen.draw_many(whole)


def _touches(area: Rect, others: Sequence[Item | DrawnWell]) -> bool:
    return any(overlap(area, other.area) for other in others)


def _changes(old: tuple[Item, ...], new: tuple[Item, ...]) -> tuple[list[Rect], list[Item]]:
    """Return the areas to erase and the items to draw."""
    if len(old) == len(new):
        # As a rule, a digit or two has taken the place of another, which needs no erasing.
        gone, fresh = [], []
        for index in compress(count(), map(is_not, old, new)):
            if (one := old[index]) != (other := new[index]):
                fresh.append(other)
                if one.area != other.area or other.picture.transparent is not None:
                    gone.append(one.area)
        if len(gone) <= _FEW_CHANGES:
            return gone, fresh
    kept = set(old).intersection(new)
    if [item for item in old if item in kept] != [item for item in new if item in kept]:
        kept.clear()  # They are stacked in another order.
    fresh = [item for item in new if item not in kept]
    covered = {item.area for item in fresh if item.picture.transparent is None}
    return [item.area for item in old if item not in kept and item.area not in covered], fresh
