"""One set of jewels, loaded into video memory."""

from functools import cache

import numpy as np

import modey
from bsv.colour_match import nearest
from game.assets import Assets, Image, colours
from game.rules import MAGIC, STONE, WILD, Jewels
from modey import Picture

_BRIGHTEST, _LIT_PERCENT = 63, 55
_GHOST_SHADE = 3
_RAMPS = np.array(colours.JEWELS)


class JewelSet:
    """Pictures by cell value: `tiles` at rest, `lit` in a match, and `sprites` for anywhere.

    The rarer tiles are loaded when they are first asked for.
    """

    def __init__(self, screen: modey.Screen, art: Assets, name: str) -> None:
        self._screen = screen
        self._art = art
        self._images = dict(enumerate(art.sets[name], start=1))
        self._images |= {WILD: art.wild, MAGIC: art.magic[0], STONE: art.stone}
        images = self._images.items()
        self.tiles = {cell: self._tile(image) for cell, image in images}
        self.lit = {cell: self._tile(_lit(image, art.palette)) for cell, image in images}
        self.sprites = {cell: screen.sprite(image) for cell, image in images}
        self._magic = tuple(map(self._tile, art.magic))
        self.burst = cache(self._burst)
        self.target = cache(lambda cell: self._marked(cell, art.target))
        self.hint = cache(lambda cell: self._marked(cell, art.hint))
        self.ghost = cache(self._ghost)
        self.miniature = cache(self._miniature)
        self.on_panel = cache(self._on_panel)
        self.preview = cache(self._preview)

    def column(self, jewels: Jewels) -> tuple[Picture, ...]:
        """Return a falling column's tiles, from the top. Each magic jewel has its own."""
        return self._magic if MAGIC in jewels else tuple(map(self.tiles.__getitem__, jewels))

    def _on_panel(self, jewels: Jewels) -> Picture:
        """Return a column as one picture, on a panel's plain colour."""
        pixels = self.preview(jewels).pixels
        return Picture(np.where(pixels != 0, pixels, np.uint8(colours.PANEL)))

    def _miniature(self, cell: int) -> Picture:
        return Picture(self._images[cell][1::2, ::2], transparent=0)

    def _ghost(self, cell: int) -> Picture:
        """Return a piece's outline, in its chief colour."""
        shape = np.pad(self._images[cell] != 0, 1)
        within = shape[:-2, 1:-1] & shape[2:, 1:-1] & shape[1:-1, :-2] & shape[1:-1, 2:]
        outline = shape[1:-1, 1:-1] & ~within
        return self._tile(np.where(outline, self._ramp(cell)[_GHOST_SHADE], 0).astype(np.uint8))

    def _ramp(self, cell: int) -> Image:
        """Return the shades of a piece's chief colour."""
        image, palette = self._images[cell], self._art.palette
        ramps = _nearest(palette[image[image != 0]].astype(int), palette) // _RAMPS.shape[1]
        ramp: Image = _RAMPS[np.bincount(ramps, minlength=1).argmax()]
        return ramp

    def _preview(self, jewels: Jewels) -> Picture:
        """Return three jewels as one picture, for the panel."""
        blank = np.zeros_like(self._art.well)
        images = (
            self._art.magic if MAGIC in jewels else [self._images.get(j, blank) for j in jewels]
        )
        return Picture(np.vstack(images), transparent=0)

    def _tile(self, image: Image) -> Picture:
        """Lay an image on the well's own pattern, so that one latch copy draws a whole cell."""
        return self._screen.solid(np.where(image != 0, image, self._art.well))

    def _burst(self, cell: int, frame: int) -> Picture:
        """Return a frame of the burst, with its gold changed to the piece's chief colour."""
        recoloured = np.arange(len(self._art.palette), dtype=np.uint8)
        recoloured[colours.GOLD] = self._ramp(cell)
        return self._tile(recoloured[self._art.burst[frame]])

    def _marked(self, cell: int, marker: Image) -> Picture:
        """Return a piece before a marker, whose rim still shows if the piece fills the cell."""
        image, tile, inside = self._images[cell], marker.copy(), np.s_[1:-1, 1:-1]
        np.copyto(tile, image, where=marker == 0)
        np.copyto(tile[inside], image[inside], where=image[inside] != 0)
        return self._tile(tile)


def _nearest(wanted: Image, palette: Image) -> Image:
    """Return each colour's place among the jewels' ramps, which no palette effect changes."""
    return nearest(wanted, palette[_RAMPS.ravel()])


def _lit(image: Image, palette: Image) -> Image:
    """The image as if a light shone through it."""
    used, where = np.unique(image, return_inverse=True)
    own = palette[used].astype(int)
    wanted = own + (_BRIGHTEST - own) * _LIT_PERCENT // 100
    lighter = np.where(used != 0, _RAMPS.ravel()[_nearest(wanted, palette)], 0)
    return lighter.astype(np.uint8)[where].reshape(image.shape)
