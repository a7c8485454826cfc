"""Drawing only what changed gives the same picture as drawing everything, and fits a 286."""

from functools import cache
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modey
from game.assets import load
from game.assets.layout import TWO_WELLS
from game.drawing import figures
from game.drawing.stage import Stage
from game.drawing.theme import Theme
from game.drawing.view import Lane, View, WellView, place
from game.rules import Options
from harness import Machine
from modey import Key, Picture
from tests.game.helpers import Player, builtin, demo_player, full_redraw

art = cache(lambda: load(builtin()))


class Bench:
    """A stage with no game on it."""

    def __init__(self, speed):
        self.pc = Machine(speed=speed)
        screen = modey.Screen(self.pc)
        self.theme = theme = Theme(screen, art())
        self.jewels = theme.jewels("jewels")
        self.stage = Stage(screen, theme.empty)
        self.stage.set_scene(self.view([Lane()] * 12, []))
        block = np.arange(1, 1 + 13 * 19, dtype=np.uint8).reshape(13, 19)
        self.pictures = [Picture(block), Picture(block[::-1]), Picture(block % 3, transparent=0)]
        self.pictures += [theme.small.picture("Some words"), self.jewels.tiles[1]]

    def view(self, lanes, items):
        left, right = (player.well for player in TWO_WELLS.players)
        wells = (WellView(left, tuple(lanes[:6])), WellView(right, tuple(lanes[6:])))
        return View(self.theme.play[2], wells, tuple(items))

    def lane(self, random):
        y, solids = 182, []
        for _ in range(random.randrange(14)):
            y -= 14 + random.choice([0, 0, 0, 5])
            solids.append((y, self.jewels.tiles[random.randint(1, 3)]))
        sprites = [(14 * random.randrange(13), self.theme.glint[2])] * random.randrange(2)
        sprites += [(random.randint(-28, 140), self.jewels.preview((1, 2, 3)))] * random.randrange(
            2
        )
        return Lane(tuple(solids), tuple(sprites))

    def item(self, random):
        x, y = random.choice([0, 92, 101, 205, 300]), random.choice([0, 5, 60, 66, 185])
        return place(random.choice(self.pictures), x, y)

    def shows(self, view):
        return np.array_equal(self.pc.next_frame().indices, full_redraw(view, art()))


@settings(max_examples=15)
@given(st.integers(0, 2**32))
def test_any_run_of_views_looks_as_if_each_were_drawn_from_nothing(seed):
    bench, random = Bench("ideal"), Random(seed)
    lanes, items = [Lane()] * 12, []
    for _ in range(20):
        for _ in range(random.randrange(3)):
            lanes[random.randrange(12)] = bench.lane(random)
        items = [item for item in items if random.random() < 0.8]
        for _ in range(random.randrange(3)):
            items.insert(random.randint(0, len(items)), bench.item(random))
        if random.random() < 0.1:
            random.shuffle(items)
        view = bench.view(lanes, items)
        on_time = random.random() < 0.3  # then a lane may be put off
        bench.stage.show(view, on_time)
        assert on_time or bench.shows(view)


@given(st.integers(0, 400_000), st.integers(0, 2))
def test_the_clock_is_redrawn_exactly_when_it_reads_differently(steps, decimals):
    first = figures.shown_steps(steps, decimals)

    assert figures.clock(first, decimals) == figures.clock(steps, decimals)
    assert first == 0 or figures.clock(first - 1, decimals) != figures.clock(first, decimals)


def test_every_tile_of_every_set_fits_in_video_memory_at_once():
    bench = Bench("ideal")
    for jewels in map(bench.theme.jewels, art().sets):
        for cell in jewels.tiles:
            marked = [jewels.hint(cell), jewels.target(cell)]
            last = [*marked, *(jewels.burst(cell, frame) for frame in range(5))]
    view = bench.view([Lane(tuple((14 * row, tile) for row, tile in enumerate(last)))] * 12, [])
    bench.stage.set_scene(view)

    assert bench.shows(view)


def test_two_full_wells_changing_at_once_are_spread_over_frames_on_a_286():
    bench = Bench("286")
    retraces = bench.pc.retraces
    for cell in (1, 2):
        solids = tuple((14 * row, bench.jewels.tiles[cell]) for row in range(13))
        view = bench.view([Lane(solids, ((30, bench.jewels.preview((4, 5, 6))),))] * 12, [])
        for _ in range(6):
            bench.stage.show(view)

    assert bench.pc.retraces - retraces == 12
    assert bench.shows(view)


@pytest.mark.parametrize("options", [Options("arcade"), Options("flash", "max"), Options("versus")])
def test_a_games_every_picture_equals_a_full_redraw(options):
    player = demo_player(options)
    for _ in range(300):
        player.wait()
        assert np.array_equal(player.picture().indices, full_redraw(player.screen.view(), art()))


def test_long_chains_in_two_full_wells_drop_no_frame_on_a_286():
    player = demo_player(Options("versus", "max"), speed="286")
    game = player.game
    for well in game.wells:
        random = Random(1699)  # A pile that clears in nine steps once anything lands.
        for lane in range(6):
            well.grid.stack(lane, [random.randint(1, 5) for _ in range(9 if lane == 3 else 12)])
        well.start()
    player.wait(700)

    assert min(well.best_chain for well in game.wells) >= 5
    assert player.dropped == 0


def test_a_games_end_and_the_next_ones_start_drop_no_frame_on_a_286():
    player = demo_player(Options("versus", "max", opponent="human"), speed="286")
    player.each_frame = None
    game = player.game
    while not game.over:
        player.press(Key.S)
        player.tap(Key.DOWN)
        player.release(Key.S)
    player.until(lambda: player.game is not game)
    player.wait(10)

    assert player.dropped == 0


def test_redrawing_everything_does_drop_frames_on_a_286(monkeypatch):
    player = demo_player(Options(), speed="286")
    monkeypatch.setattr(Stage, "show", lambda stage, view, on_time: stage.set_scene(view))
    player.wait(5)

    assert player.dropped >= 20


def test_the_well_behind_a_dialog_is_drawn_whole():
    player = Player(Options(rules="max"), speed="286")
    player.lose()
    player.tap(Key.ENTER)
    player.wait(2)

    assert np.array_equal(player.picture().indices, full_redraw(player.screen.view(), art()))


def test_a_paused_game_writes_nothing_and_changes_nothing():
    player = Player(Options("flash"))
    player.tap(Key.P)
    player.wait(15)
    before, accesses = player.picture().rgb, []
    player.pc.add_observer(accesses.append)
    player.wait(60)

    assert not [access for access in accesses if access.kind in ("poke", "fill", "copy")]
    assert np.array_equal(player.picture().rgb, before)
