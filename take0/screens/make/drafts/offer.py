"""The offer of a draft after a song is dropped on the game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from take0.chart import Grid
from take0.chart.model import KEY_MODES
from take0.charting.drafting import Drafter, whole_set
from take0.charting.tempo_map import tempo_text
from take0.live.sound import Sound
from take0.screens.make.drafts.options import DraftForm
from take0.screens.make.drafts.readings import ReadingsDialog
from take0.screens.navigator import OnChart
from take0.store.profile import Profile
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu, Select
from take0.ui.widgets.dialog import Choice, Dialog, FormDialog
from take0.ui.widgets.form import Row, Stepper, Toggle
from take0.ui.widgets.jobs import run_job

_KEPT_HELP = f"The draft that you play stays in your library, and {Select.EDIT} opens it in the editor."
_SET_HELP = "Also put Easy, Normal, Hard and Expert in your library."


@dataclass
class DraftOffer:
    """Drafts a song into the folder `songs`, once Play is chosen. `tap` opens its set-up, to tap the tempo."""

    app: App
    sound: Sound
    profile: Profile
    songs: Path
    keys: int
    show: OnChart
    play: OnChart
    tap: Callable[[], object]
    keeps_set: bool = False

    def __post_init__(self) -> None:
        self._form = DraftForm(self.profile, "drop")

    def heard(self, drafter: Drafter) -> None:
        if not drafter.doubt:
            self._settle_beat(drafter)
            return
        choices = [Choice("Tap the tempo in the editor", self.tap), Choice("Cancel", action=Menu.BACK)]
        if drafter.setup.tempo_source:
            label = f"Draft at {tempo_text(drafter.setup.grid)} anyway"
            choices.insert(1, Choice(label, partial(self._settle_beat, drafter)))
        message = f"{drafter.song.path.name}: {drafter.doubt}."
        self.app.push(Dialog(self.app, "No clear beat", message, choices, theme.ORANGE))

    def _settle_beat(self, drafter: Drafter) -> None:
        def pick(grid: Grid) -> None:
            self._offer(drafter.on_grid(grid))

        if drafter.rival:
            self.app.push(ReadingsDialog(self.app, self.sound, drafter, drafter.rival.grid, pick))
        else:
            self._offer(drafter)

    def _offer(self, drafter: Drafter) -> None:
        status = f"{tempo_text(drafter.setup.grid)}  ·  {drafter.setup.title}"
        play = Choice("Play", partial(self._draft, drafter))
        self.app.push(FormDialog(self.app, "Play a draft", self._rows, play, status))

    def _draft(self, drafter: Drafter) -> None:
        def kept(paths: list[Path]) -> None:
            self.show(paths[0])
            self.play(paths[0])

        self._form.remember()
        if drafter.setup.tempo_source == "set":  # picked by ear, so it isn't asked again
            self.profile.tempos[drafter.md5] = drafter.setup.grid
        played = self._form.choices.options(self.keys)
        others = [options for options in whole_set(played) if self.keeps_set and options != played]
        run_job(self.app, "Drafting", partial(drafter.keep, self.songs, [played, *others]), kept)

    def _rows(self) -> list[Row]:
        form, set_keys = self._form, partial(setattr, self, "keys")
        return [
            form.level(),
            Stepper("Key mode", _KEPT_HELP, self.keys, set_keys, KEY_MODES, "{} keys".format),
            form.difficulty(),
            form.style(),
            form.holds(),
            Toggle("Whole set", _SET_HELP, self.keeps_set, partial(setattr, self, "keeps_set")),
        ]
