"""The menus, worked by the mouse alone."""

from game.rules import Options
from modey import Button, Key
from tests.game.helpers import Player, full_redraw


def spot(player, text):
    """The middle of these words on the screen, in whichever colour they are."""
    shape = player.context.theme.small.picture(text).pixels != 0
    for picture, area, _ in reversed(player.screen.view().items):
        if picture.pixels.shape == shape.shape and ((picture.pixels != 0) == shape).all():
            return (area.x + area.width / 2) / 320, (area.y + area.height / 2) / 200
    raise AssertionError(f"{player.at} does not say {text!r}")


def click(player, *texts, button=Button.LEFT):
    for text in texts:
        x, y = spot(player, text)
        for buttons in (0, button, 0):
            player.pc.mouse(x, y, buttons)
            player.wait()


def arrow(player):
    """The pixels that are not the screen's own."""
    return (
        player.picture().indices != full_redraw(player.screen.view(), player.context.theme.art)
    ).sum()


def test_pointing_chooses_and_a_still_mouse_does_not_fight_the_keys():
    player = Player()
    for text, chosen in (("Quit", "Play"), ("Options", "Options")):
        player.pc.mouse(*spot(player, text), 0)
        player.wait()
        assert player.screen.chosen.label == chosen

    player.tap(Key.DOWN)
    player.wait(3)
    assert player.screen.chosen.label == "Quit"


def test_a_game_is_chosen_started_paused_and_left():
    player = Player()
    click(player, "Choose a game", "Mode", "Height", "◄", "◄", "Start")
    assert player.game.options == Options("flash", height=3)

    click(player, "Flash", button=Button.RIGHT)
    click(player, "Options", "back", "Save and quit")
    assert player.at == "TitleScreen"


def test_a_puzzle_and_a_rival_are_one_click_each():
    for mode, text in (("puzzle", "1"), ("ladder", "Pan")):
        player = Player(Options(mode))
        click(player, text)
        assert (player.at, player.game.mode.name) == ("PlayScreen", mode)


def test_the_arrow_is_seen_only_in_a_menu_and_until_a_key_is_pressed():
    player, seen = Player(), []
    for act in (
        lambda: player.pc.mouse(0.1, 0.1, 0),
        lambda: player.pc.mouse(0.2, 0.2, 0),
        lambda: player.tap(Key.Z),
        lambda: click(player, "Play"),
    ):
        act()
        player.wait(3)
        seen.append(arrow(player) > 0)

    assert seen == [False, True, False, False]
