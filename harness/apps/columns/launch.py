"""Where the game meets the machine: its assets, and the loop that counts the frames it drops."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.app import App
from game.assets import AssetError
from game.jukebox import TuneError
from game.rules import Game, Options
from game.storage import Files
from harness.apps.columns.mods import NO_MODS, ModOptions, load_assets
from harness.apps.columns.system import HostSystem
from harness.errors import UserError
from harness.pc.machine import Machine
from harness.session.host import Host
from harness.session.options import MachineOptions
from harness.session.session import Session

# Long enough for the game to finish a change of scene on a 286 and see that it is to quit.
_GRACE_FRAMES = 30


@dataclass(frozen=True)
class Choice:
    """The game and the seed that the user asked for, if they did."""

    options: Options | None = None
    seed: int | None = None


class Launch:
    """One run of the game. Its maker says how it begins, and may act in each frame."""

    def __init__(
        self,
        machine: MachineOptions,
        host: Host,
        seed: int,
        mods: ModOptions = NO_MODS,
        inputs: Iterable[Path] = (),
    ) -> None:
        self.session = Session(machine, host, "Columns", [*mods.paths, *inputs])
        self.dropped_frames = 0
        self._assets = load_assets(mods)
        self._seed = seed

    def run(
        self,
        files: Files,
        begin: Callable[[App], None],
        each_frame: Callable[[App], None] | None = None,
    ) -> int:
        """Return the exit status. `each_frame` comes between a frame's step and its drawing."""

        def program(pc: Machine) -> None:
            system = HostSystem(self.session, files)
            with closing(App(pc, system, self._assets, self._seed)) as app:
                begin(app)
                app.show()
                # A call through C enters the interpreter afresh. Only then does a browser use the
                # faster code that it has compiled for it meanwhile.
                next_frame = partial(run_frame, pc, app, each_frame)
                while app.screen and not system.quit_requested:
                    self.dropped_frames += next_frame()

        try:
            with self.session:
                self.session.run(program, grace_frames=_GRACE_FRAMES)
        except (AssetError, TuneError) as error:
            raise UserError(str(error)) from error
        return self.session.exit_status

    @property
    def frame_counts(self) -> dict[str, int]:
        return {"frames": self.session.frames, "dropped_frames": self.dropped_frames}


def totals(game: Game) -> Counter[str]:
    """Return a game's score and jewels, with those of two wells added together."""
    wells = game.wells
    return Counter(score=sum(w.score for w in wells), jewels=sum(w.jewels for w in wells))


def run_frame(pc: Machine, app: App, each_frame: Callable[[App], None] | None = None) -> int:
    """Run one frame, and return how many retraces it missed if it was a frame of play."""
    retraces, before = pc.retraces, app.screen
    app.update()
    if each_frame:
        each_frame(app)
    app.show()
    in_play = before and before.in_play and (after := app.screen) and after.in_play
    return pc.retraces - retraces - 1 if in_play else 0
