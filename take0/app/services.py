"""The services of a running program, and the chores that keep them in step with each other."""

import sys
from contextlib import suppress
from functools import partial

from take0.audio.output import Output
from take0.live.sound import Sound
from take0.online.boards import Boards
from take0.screens.lanes import LaneSetup
from take0.screens.menu import MenuScreen
from take0.screens.restoring import offer_restore
from take0.screens.select.screen import SelectScreen
from take0.screens.skin_drop import take_skins
from take0.store.library.scanning import Library
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.settings.preferences import Preferences
from take0.store.skins import Skins
from take0.ui.app import App
from take0.ui.input.bindings import Anywhere
from take0.ui.input.commands import Command

_REFRESH_S = 0.5
_LONG_WAIT_S = 1.0


class Services:
    """Only the navigator and the command line hold all of these. A screen is handed those that it uses."""

    def __init__(self, app: App, output: Output, paths: Paths, code_page: str | None = None) -> None:
        self.app = app
        self.paths = paths
        self.preferences = Preferences(paths, app.warn, code_page)
        self.sound = Sound(output, self.preferences)
        self.profile = Profile(paths, self._warn_of_scores)
        self.library = Library(paths, app.warn)
        self.skins = Skins(paths, app.warn)
        self.boards = Boards(paths, app.warn)
        self.lanes = LaneSetup(app, self.preferences, self.profile, self.skins)
        app.before_drop = partial(take_skins, app, self.skins, self.preferences)
        self._fullscreen = self.preferences.settings.fullscreen
        self._refresh_at_s = 0.0
        self._board_changes = self.boards.changes
        self._waiting_for_sound = output.reopening  # a wait at the start has a screen of its own
        self._restore_offered = False
        app.before_frame = self._do_chores
        app.on_unplugged = output.note_unplugged
        app.everywhere.append(Command(Anywhere.FULLSCREEN, "Fullscreen", self._toggle_fullscreen))

    def close(self) -> None:
        self.preferences.close()
        self.profile.close()
        self.profile.file.back_up()  # also what a program that crashed, or an older version, has stored
        self.library.close()
        self.boards.close()

    def _do_chores(self) -> None:
        """Apply changed settings. Unless a song is under way, also look at the disk."""
        app, settings = self.app, self.preferences.settings
        app.frame_cap = settings.frame_cap
        app.pads.turntable = settings.turntable_axis
        if settings.fullscreen not in (self._fullscreen, app.window.fullscreen):
            app.window.set_fullscreen(settings.fullscreen)
        self.sound.output.watch()
        self.sound.follow_settings()
        self._tell_of_wait_for_sound()
        is_in_song = any(screen.realtime for screen in app.screens)
        self.boards.hold(is_in_song)
        if is_in_song:
            self.library.pause()
        else:
            self.library.resume()
            if (changes := self.boards.changes) != self._board_changes:
                self._board_changes = changes
                app.redraw()
            self.library.follow(settings.song_paths, self.preferences.code_page)
            if app.now() >= self._refresh_at_s:
                self._refresh_at_s = app.now() + _REFRESH_S
                self.preferences.refresh()
                self.boards.refresh()
                if self.profile.refresh_if_free():
                    app.redraw()
                in_use = {settings.skin, *(settings.for_mode(keys).skin for keys in settings.keys)}
                if self.skins.refresh(in_use):
                    app.redraw()
                self._offer_restore()
        self._fullscreen = self.preferences.settings.fullscreen  # another window's change is not for this one

    def _tell_of_wait_for_sound(self) -> None:
        output = self.sound.output
        if output.waited_s > _LONG_WAIT_S and not self._waiting_for_sound:
            self._waiting_for_sound = True
            self.app.warn("Waiting for the sound device, which doesn't answer.")
        elif self._waiting_for_sound and not output.reopening:
            self._waiting_for_sound = False
            self.app.toasts.show("The sound is back." if output.problem is None else "There is no sound.")

    def _offer_restore(self) -> None:
        """Ask once, on a screen where the question interrupts nothing."""
        if self._restore_offered or not self.app.screens:
            return
        scores = self.profile.file
        if isinstance(self.app.top, MenuScreen | SelectScreen) and (
            scores.backups.on_offer or scores.is_lost
        ):
            self._restore_offered = True
            offer_restore(self.app, self.profile)

    def _warn_of_scores(self, notice: str) -> None:
        """Show the first line. The terminal gets all of it, also as the window may be about to close."""
        self.app.warn(notice.partition("\n")[0])
        with suppress(OSError):
            print(notice, file=sys.stderr)

    def _toggle_fullscreen(self) -> None:
        self.app.window.set_fullscreen(not self.app.window.fullscreen)
        self.preferences.change(fullscreen=self.app.window.fullscreen)
