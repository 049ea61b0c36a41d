"""The parts of a running program, handed to each screen."""

from dataclasses import replace
from typing import Any

from take0.audio.output import Output
from take0.audio.song import Song
from take0.audio.transport import Transport
from take0.stage.view import View
from take0.store.paths import Paths
from take0.store.settings import Settings
from take0.ui.app import App


class Context:
    def __init__(self, app: App, output: Output, paths: Paths) -> None:
        self.app = app
        self.output = output
        self.paths = paths
        self.settings = Settings()
        app.on_unplugged = output.note_unplugged
        app.shortcuts |= dict.fromkeys(("f11", "alt+enter"), self._toggle_fullscreen)

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)

    def set_offset(self, offset_ms: int) -> None:
        """For the sound device in use."""
        self.change(offset=offset_ms)

    def warn(self, text: str) -> None:
        self.app.toasts.show(text, warning=True)

    def view(self) -> View:
        settings = self.settings
        return View(
            speed=settings.speed,
            dim=settings.background_dim / 100,
            lane_cover=settings.lane_cover / 100,
            upward=settings.upward_scroll,
            color_blind=settings.color_blind,
            reduced_motion=settings.reduced_motion,
            reduced_flashing=settings.reduced_flashing,
        )

    def transport(self, song: Song | None) -> Transport:
        transport = Transport(self.output, song)
        transport.volume = self.settings.music_volume / 100
        transport.offset_ms = self.settings.offset
        return transport

    def lane_labels(self, keys: int) -> list[str]:
        return [self.app.key_labels[place] for place in self.settings.keys[keys]]

    def fever_label(self, keys: int) -> str:
        return self.app.key_labels[self.settings.fever[keys]]

    def _toggle_fullscreen(self) -> None:
        self.change(fullscreen=not self.settings.fullscreen)
        self.app.window.set_fullscreen(self.settings.fullscreen)
