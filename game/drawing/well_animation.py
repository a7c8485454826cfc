"""How a well looks at each step: the pile, the column, and what moves in them."""

from collections import Counter
from functools import lru_cache

from game.assets.layout import CELL_HEIGHT, Rect
from game.drawing.jewel_set import JewelSet
from game.drawing.theme import Theme
from game.drawing.view import Lane, Tile, WellView
from game.rules import LANES, ROWS, STONE, Cell, Column, Phase, Well
from modey import Picture

BLINK_FRAMES = 4
GLINT_PERIOD = 420
_GLINT_FRAMES = 4
_GLINT_DEPTH = 3  # The light reaches this many jewels down each lane.
FILL_FRAMES = 5
# A Flash win ends the game at once, so its match is played out afterwards.
_LAST_BLINK_FRAMES, _LAST_BURST_FRAMES = 40, 20
ENDING_FRAMES = ROWS * FILL_FRAMES
_STONE_ROW = bytes([STONE] * LANES)

Lanes = tuple[Lane, ...]
Marks = dict[Cell, Picture | None]  # what cells show in place of their plain tiles


class WellAnimation:
    def __init__(
        self, theme: Theme, jewels: JewelSet, well: Well, area: Rect, *, calm: bool, ghost: bool
    ) -> None:
        self._theme = theme
        self._jewels = jewels
        self._calm = calm
        self._has_ghost = ghost
        self._well = well
        self._area = area
        self._glint_ticks = len(theme.glint) + LANES + _GLINT_DEPTH
        self._burst_frames = len(theme.art.burst)
        self._state: tuple[object, ...] = ()
        self._lanes: Lanes = ()
        self._view = WellView(area, ())
        self._plain_lanes = lru_cache(1)(self._lanes_of)
        self._plain_lane = lru_cache(2 * LANES)(self._lane_of)

    def view(self, frame: int) -> WellView:
        """Return the well in play. `frame` times the glint."""
        well, column = self._well, self._well.column
        if column is None:
            return self._showing(self._between_columns())
        tick = (frame + GLINT_PERIOD // 2) % GLINT_PERIOD // _GLINT_FRAMES
        glint = tick if tick < self._glint_ticks and not self._calm else None
        lanes = list(self._pile(hint=well.hint, glint=glint))
        solids, sprites = lanes[column.lane]
        top, middle, bottom = self._jewels.column(column.jewels)
        y = column.y
        falling = ((y - 2 * CELL_HEIGHT, top), (y - CELL_HEIGHT, middle), (y, bottom))
        ghost = self._ghost(column) if self._has_ghost else ()
        lanes[column.lane] = Lane(falling + ghost + solids, sprites)
        return WellView(self._area, tuple(lanes))

    def ending(self, frame: int, fill: bool) -> WellView:
        """Return the well so many frames after the game's end; `fill` turns it to stone."""
        if fill:
            return WellView(self._area, self._pile(stone=min(frame // FILL_FRAMES, ROWS)))
        if frame < _LAST_BLINK_FRAMES:
            return WellView(self._area, self._blinking(frame))
        frame -= _LAST_BLINK_FRAMES
        if frame < _LAST_BURST_FRAMES:
            return WellView(self._area, self._bursting(frame, _LAST_BURST_FRAMES))
        return WellView(self._area, self._settling(frame - _LAST_BURST_FRAMES))

    def _showing(self, lanes: Lanes) -> WellView:
        if lanes is not self._view.lanes:
            self._view = WellView(self._area, lanes)
        return self._view

    def _ghost(self, column: Column) -> tuple[Tile, ...]:
        """The column where it would land, but for the cells that it has already reached."""
        _, bottom = self._well.ghost or (0, 0)
        tops = (CELL_HEIGHT * row for row in range(bottom - 2, bottom + 1))
        cells = zip(tops, column.jewels, strict=True)
        below = column.y + CELL_HEIGHT
        return tuple((y, self._jewels.ghost(cell)) for y, cell in cells if y >= below)

    def _between_columns(self) -> Lanes:
        well = self._well
        if well.phase is Phase.BLINK:
            return self._blinking(well.elapsed)
        if well.phase is Phase.BURST:
            return self._bursting(well.elapsed, well.duration)
        return self._pile(lifted=well.lifted)

    def _blinking(self, frame: int) -> Lanes:
        return self._pile(lit=self._calm or frame // BLINK_FRAMES % 2 == 0)

    def _bursting(self, frame: int, duration: int) -> Lanes:
        return self._pile(burst=frame * self._burst_frames // duration)

    def _settling(self, frame: int) -> Lanes:
        """Let jewels fall into the last match's gaps, as the rules would have."""
        gaps = Counter((lane, above) for lane, row in self._well.clearing for above in range(row))
        lifted = {cell: -min(frame**2, rows * CELL_HEIGHT) for cell, rows in gaps.items()}
        return self._pile(burst=self._burst_frames, lifted=lifted)

    def _pile(
        self,
        *,
        hint: frozenset[Cell] = frozenset(),
        glint: int | None = None,
        lit: bool = False,
        burst: int | None = None,
        lifted: dict[Cell, int] | None = None,
        stone: int = 0,
    ) -> Lanes:
        """Return the lanes without the column. Most frames ask for the same as the one before."""
        well = self._well
        state = (well.rows, well.clearing, hint, glint, lit, burst, lifted, stone)
        if state != self._state:
            self._state = state
            rows = well.rows[: ROWS - stone] + (_STONE_ROW,) * stone
            lanes, lifted = list(self._plain_lanes(rows)), lifted or {}
            marks = self._marks(rows, hint, lit, burst, stone)
            for lane in {lane for lane, _ in (*marks, *lifted)}:
                lanes[lane] = _altered(lanes[lane], lane, marks, lifted)
            for (lane, row), picture in () if glint is None else self._glints(glint):
                solids, sprites = lanes[lane]
                lanes[lane] = Lane(solids, (*sprites, (row * CELL_HEIGHT, picture)))
            self._lanes = tuple(lanes)
        return self._lanes

    def _lanes_of(self, rows: tuple[bytes, ...]) -> Lanes:
        cells = b"".join(rows)
        return tuple([self._plain_lane(cells[lane::LANES]) for lane in range(LANES)])

    def _lane_of(self, cells: bytes) -> Lane:
        tiles, rows = self._jewels.tiles, enumerate(cells)
        return Lane(tuple([(row * CELL_HEIGHT, tiles[cell]) for row, cell in rows if cell]))

    def _marks(
        self,
        rows: tuple[bytes, ...],
        hint: frozenset[Cell],
        lit: bool,
        burst: int | None,
        stone: int,
    ) -> Marks:
        well, jewels = self._well, self._jewels
        marks: Marks = {(lane, row): jewels.hint(rows[row][lane]) for lane, row in sorted(hint)}
        if well.target and not stone:
            lane, row = well.target
            if 0 <= row < ROWS and rows[row][lane]:
                marks[lane, row] = jewels.target(rows[row][lane])
        for lane, row in well.clearing if lit or burst is not None else ():
            if not (0 <= row < ROWS and (cell := rows[row][lane])):
                continue
            if burst is None:
                marks[lane, row] = jewels.lit[cell]
            else:
                marks[lane, row] = jewels.burst(cell, burst) if burst < self._burst_frames else None
        return marks

    def _glints(self, tick: int) -> list[tuple[Cell, Picture]]:
        """The light passes from left to right, and a little way down into the pile."""
        frames, marks = self._theme.glint, []
        for lane, cells in enumerate(zip(*self._well.rows, strict=True)):
            jewels = [row for row, cell in enumerate(cells) if cell and cell != STONE]
            for depth, row in enumerate(jewels[:_GLINT_DEPTH]):
                if 0 <= (frame := tick - lane - depth) < len(frames):
                    marks.append(((lane, row), frames[frame]))
        return marks


def _altered(plain: Lane, lane: int, marks: Marks, lifted: dict[Cell, int]) -> Lane:
    solids = []
    for y, tile in plain.solids:
        cell = lane, y // CELL_HEIGHT
        if picture := marks.get(cell, tile):
            solids.append((y - lifted.get(cell, 0), picture))
    return Lane(tuple(solids))
