"""take0-make's first screen."""

import os
from functools import partial
from pathlib import Path

from take0.charting.sets.files import CHART_SUFFIXES
from take0.files.names import AUDIO_SUFFIXES
from take0.formats.sources import CONVERTED_SUFFIXES
from take0.screens.make.studio import Studio
from take0.store.recent import RecentSong, recent_songs
from take0.ui import theme, widgets
from take0.ui.input.bindings import Action, Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.picker import Picker

_CHART_SUFFIXES = (*CHART_SUFFIXES, *CONVERTED_SUFFIXES)
_RECENT_COLUMNS, _RECENT_SHOWN = 3, 6
_STEPS = (
    ("Set up", "Hear the song against a metronome, and tap or nudge until the grid fits."),
    ("Record", "Play along on the game's own keys. Slip, and punch in on just that bar."),
    ("Edit", "Fix notes over the waveform, test them, and save straight into the library."),
)


class HomeScreen(Screen):
    def __init__(self, studio: Studio) -> None:
        self.app = studio.app
        self.studio = studio
        self.recent: list[RecentSong] = []

    def enter(self) -> None:
        songs = recent_songs(self.studio.paths.data)
        self.recent = [song for song in songs if os.path.isfile(song.chart)][:_RECENT_SHOWN]

    def commands(self) -> list[Command]:
        pick_song = partial(self._pick, "Choose a song", AUDIO_SUFFIXES, None)
        pick_chart = partial(self._pick, "Open a chart", _CHART_SUFFIXES, self.studio.paths.songs)
        return [
            Command(Menu.CONFIRM, "Choose a song", pick_song),
            Command(Menu.OPEN, "Open a chart", pick_chart),
            *(Command(key, "Recent song", partial(self._open, song)) for key, song in self._numbered()),
            Command(Menu.BACK, "Quit", self.app.pop),
        ]

    def on_drop(self, paths: list[Path]) -> None:
        self.studio.open(paths)

    def draw(self, canvas: Canvas) -> None:
        commands = self.commands()
        canvas.backdrop()
        widgets.header(canvas, "Make a chart")
        canvas.panel((140, 104, 1000, 330), theme.PANEL, 18, theme.faded(theme.CYAN, 0.5))
        for bar in range(41):
            height = 8 + 62 * abs((bar * 7 % 11 - 5) / 5) * (1 - abs(bar - 20) / 24)
            color = theme.mixed(theme.CYAN, theme.PINK, bar / 40)
            canvas.panel((434 + bar * 10, 184 - height / 2, 6, height), color, 3)
        canvas.text("Drop a song here", 640, 262, 46, theme.WHITE, "BoldItalic", "center")
        others = (
            "Or a .note to edit, or an osu!mania, StepMania, Quaver or BMS chart, pack or folder to import"
        )
        canvas.text(others, 640, 306, 18, theme.MUTED, align="center")
        for column, command in enumerate(commands[:2]):
            box = (382 + 266 * column, 348, 250, 52)
            widgets.button(canvas, box, command.label, command.run, column == 0, command.action)
        if self.recent:
            self._draw_recent(canvas)
        else:
            self._draw_steps(canvas)
        widgets.hint_bar(canvas, commands)

    def _numbered(self) -> list[tuple[Action, RecentSong]]:
        return list(zip(Menu.NUMBERS[1:], self.recent, strict=False))

    def _open(self, song: RecentSong) -> None:
        self.studio.open_chart(Path(song.chart))

    def _draw_recent(self, canvas: Canvas) -> None:
        widgets.caption(canvas, "Recent songs", 140, 458)
        for index, (key, song) in enumerate(self._numbered()):
            row, column = divmod(index, _RECENT_COLUMNS)
            box = left, top, _, _ = (140 + 340 * column, 476 + 96 * row, 320, 86)
            hovered = canvas.hotspot(box, partial(self._open, song))
            canvas.panel(box, theme.HOVER if hovered else theme.PANEL, 12, theme.EDGE)
            widgets.keycap(canvas, key.key, left + 284, top + 22)
            canvas.text(song.title, left + 18, top + 22, 20, face="Bold", width=256)
            canvas.text(song.artist, left + 18, top + 45, 15, theme.MUTED, width=284)
            canvas.text("  ·  ".join(song.charts), left + 18, top + 67, 14, theme.CYAN, width=284)

    def _draw_steps(self, canvas: Canvas) -> None:
        for column, (name, text) in enumerate(_STEPS):
            left = 140 + 340 * column
            canvas.panel((left, 458, 320, 170), edge=theme.EDGE)
            canvas.text(str(column + 1), left + 24, 500, 34, theme.PINK, "BoldItalic")
            canvas.text(name, left + 58, 500, 26, face="BoldItalic")
            canvas.paragraph(text, (left + 24, 532, 272, 80), 17)

    def _pick(self, title: str, suffixes: tuple[str, ...], start: Path | None) -> None:
        self.app.push(Picker(self.app, title, lambda path: self.studio.open([path]), suffixes, start=start))
