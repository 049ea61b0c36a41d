"""The parts of a running program, handed to each screen."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from take0.audio.default_device import default_device_name
from take0.audio.output import Output
from take0.audio.song import Song
from take0.audio.transport import Transport
from take0.files.errors import Take0Error
from take0.modes.rewards import ItemKind
from take0.playfield.view import View
from take0.store.library.scanning import Library
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.shop import equipped
from take0.store.settings.file import SettingsFile
from take0.store.settings.model import Settings
from take0.store.settings.table import restored
from take0.ui.app import App
from take0.ui.input.bindings import Anywhere
from take0.ui.input.commands import Command

_REFRESH_S = 0.5


class Context:
    def __init__(self, app: App, output: Output, paths: Paths, code_page: str | None = None) -> None:
        self.app = app
        self.output = output
        self.paths = paths
        self.library = Library(paths, self.warn)
        self.scores = Profile(paths, self.warn)
        self._file = SettingsFile(paths)
        self._writer = ThreadPoolExecutor(1, "settings")
        self._write_failed = False
        self._applied = (
            self._file.settings
        )  # an output opened with another buffer keeps it until this changes
        self.code_page = code_page or self._applied.code_page  # a flag's, until the setting changes
        self._reopen_due = False
        self._session = -1
        self._refresh_at_s = 0.0
        app.frame_cap = self._applied.frame_cap
        app.on_unplugged = output.note_unplugged
        app.everywhere.append(Command(Anywhere.FULLSCREEN, "Fullscreen", self._toggle_fullscreen))
        self._show_notices()

    @property
    def settings(self) -> Settings:
        """With the offset of the device in use. Other programs' changes are taken up, except during play."""
        if not (self.app.screens and self.app.top.realtime) and self.app.now() >= self._refresh_at_s:
            self._refresh_at_s = self.app.now() + _REFRESH_S
            self._file.refresh()
            self._show_notices()
            self._apply()
        if self._session != self.output.session:
            self._find_device()
        return self._file.settings

    @property
    def device_name(self) -> str:
        """The sound device in use; empty for a system default whose name can't be told."""
        return self.output.opened_name or str(self._file.values["default_device"])

    def change(self, **changes: Any) -> None:
        """In effect at once, and written in the background. Takes fields of `Settings`, or names like "keys.4"."""
        if "offset" in changes:
            self._find_device()
        self._file.set(**changes)
        self._changed("fullscreen" in changes)

    def set_offset(self, offset_ms: int) -> None:
        """For the sound device in use."""
        self.change(offset=offset_ms)

    def restore_defaults(self) -> None:
        self._file.set_defaults(restored())
        self._changed(window_too=True)

    def flush(self) -> None:
        """Wait until the changes so far are written, or have failed."""
        self._writer.submit(self._save).result()

    def close(self) -> None:
        self._writer.shutdown()
        self._save()
        self.scores.close()
        self.library.close()

    def warn(self, text: str) -> None:
        self.app.toasts.show(text, warning=True)

    def view(self) -> View:
        settings = self.settings
        return View(
            speed=settings.speed,
            dim=settings.background_dim / 100,
            lane_cover=settings.lane_cover / 100,
            skin=equipped(self.scores, ItemKind.SKIN),
            effect=equipped(self.scores, ItemKind.EFFECT),
            upward=settings.upward_scroll,
            color_blind=settings.color_blind,
            reduced_motion=settings.reduced_motion,
            reduced_flashing=settings.reduced_flashing,
        )

    def transport(self, song: Song | None) -> Transport:
        self._find_device()  # the system's default can change under an open device
        transport = Transport(self.output, song)
        transport.volume = self.settings.music_volume / 100
        transport.offset_ms = self.settings.offset
        return transport

    def lane_labels(self, keys: int) -> list[str]:
        return [self.app.key_labels[place] for place in self.settings.keys[keys]]

    def fever_label(self, keys: int) -> str:
        return self.app.key_labels[self.settings.fever[keys]]

    def _toggle_fullscreen(self) -> None:
        self.change(fullscreen=not self.app.window.fullscreen)

    def _changed(self, window_too: bool) -> None:
        self._writer.submit(self._save)
        self._apply()
        if window_too and self.app.window.fullscreen != self._file.settings.fullscreen:
            self.app.window.set_fullscreen(self._file.settings.fullscreen)

    def _apply(self) -> None:
        settings, before, output = self._file.settings, self._applied, self.output
        self._applied = settings
        if settings.frame_cap != before.frame_cap:
            self.app.frame_cap = settings.frame_cap
        if settings.code_page != before.code_page:
            self.code_page = settings.code_page
        if settings.audio_device != before.audio_device:
            output.device_name, self._reopen_due = settings.audio_device, True
        if settings.audio_buffer != before.audio_buffer:
            output.buffer_frames, self._reopen_due = settings.audio_buffer, True
        if self._reopen_due and not output.reopening:  # one under way may have read the old values
            self._reopen_due = False
            output.reopen()

    def _find_device(self) -> None:
        output = self.output
        if output.reopening or output.problem is not None:
            return
        self._session = output.session
        self._file.use_device(output.opened_name)
        if not output.opened_name and (name := default_device_name()) != self._file.values["default_device"]:
            self._file.set(default_device=name)  # so that the command line finds the same offset

    def _save(self) -> None:
        try:
            self._file.save()
            self._write_failed = False
        except Take0Error as error:
            if not self._write_failed:
                self.warn(f"{error.brief} Your changes last until you quit.")
            self._write_failed = True
        self._show_notices()

    def _show_notices(self) -> None:
        for notice in self._file.take_notices():
            self.warn(notice.brief)
