"""Importing and exporting in a window."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from take0.charting.exporting import export
from take0.files.names import numbered, unused
from take0.store.library.converting import Report
from take0.store.library.song_folders import folder_name
from take0.store.profile.table import Table
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import Choice, Dialog, tell
from take0.ui.widgets.jobs import run_job
from take0.ui.widgets.picker import Picker

_ROWS = 8


def ask_export(
    app: App, picked: Table[Path], cache: Path, charts: Sequence[Path], title: str, artist: str
) -> None:
    def write(suffix: str, folder: Path) -> None:
        name = folder_name(artist, title)
        if suffix == ".sm":  # StepMania wants each song in a folder of its own
            folder = next(path for path in numbered(folder / name, is_folder=True) if not path.exists())
        target = unused(folder / (name + suffix))

        def done(warnings: list[str]) -> None:
            tell(app, "Exported", "\n".join([str(target), *warnings]), theme.GREEN)

        run_job(app, "Exporting", partial(export, charts, target, cache, picked), done)

    def pick(suffix: str) -> None:
        app.push(Picker(app, "Export to…", partial(write, suffix), folders=True))

    choices = [
        Choice("A .zip, for Take 0", partial(pick, ".zip")),
        Choice("An .osz, for osu!mania", partial(pick, ".osz")),
        Choice("A .qp, for Quaver", partial(pick, ".qp")),
        Choice("An .sm, for StepMania and Etterna", partial(pick, ".sm")),
        Choice("Cancel", action=Menu.BACK),
    ]
    app.push(Dialog(app, "Export", f"{title}, with {_chart_count(len(charts))}", choices))


def _chart_count(count: int) -> str:
    return "1 chart" if count == 1 else f"{count:,} charts"


class ReportScreen(Screen):
    overlay = True

    def __init__(self, app: App, report: Report, verb: str, then: Callable[[Path], object]) -> None:
        self.app = app
        self.report = report
        self.index = self._first = 0
        self._verb = verb
        self._then = then
        self._rows: list[tuple[str, str, theme.Color]] = []
        for chart in report.converted:
            changes = [f"{what}: {count:,}" for what, count in chart.changes.items()]
            detail = "; ".join([f"{chart.notes:,} notes", *chart.warnings, *changes])
            color = theme.ORANGE if chart.warnings else theme.GREEN
            self._rows.append((f"{chart.keys}K  {chart.name}", detail, color))
        for skip in report.skipped:
            self._rows.append((f"{skip.source.name}  {skip.chart}", f"Skipped: {skip.reason}", theme.RED))

    def commands(self) -> list[Command]:
        verb = self._verb if self.index < len(self.report.converted) else "Close"
        return [
            Command(Menu.UP, "Chart", partial(self._move, -1)),
            Command(Menu.DOWN, "Chart", partial(self._move, 1)),
            Command(Menu.CONFIRM, verb, self._choose),
            Command(Menu.BACK, "Close", self.app.pop),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def draw(self, canvas: Canvas) -> None:
        converted, skipped = len(self.report.converted), len(self.report.skipped)
        height = 120 + 60 * min(_ROWS, len(self._rows))
        top = (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((160, top, 960, height), theme.SOLID_PANEL, 16, theme.EDGE)
        title = f"Imported {_chart_count(converted)}" if converted else "Nothing was imported"
        canvas.text(title, 196, top + 48, 32, theme.CYAN if converted else theme.ORANGE, "BoldItalic")
        more = [f"{skipped:,} skipped"] if skipped else []
        if len(self._rows) > _ROWS:
            more.append(f"{self.index + 1} of {len(self._rows)}")
        canvas.text("  ·  ".join(more), 1084, top + 50, 17, theme.MUTED, align="right")
        self._first = widgets.first_row(self._first, self.index, _ROWS)
        shown = self._rows[self._first : self._first + _ROWS]
        for index, (name, detail, color) in enumerate(shown, self._first):
            y = top + 92 + 60 * (index - self._first)
            chosen = index == self.index
            click = self._choose if chosen else partial(self._move, index - self.index)
            if canvas.hotspot((180, y, 920, 56), click) or chosen:
                canvas.panel((180, y, 920, 56), theme.RAISED, 8, theme.CYAN if chosen else None)
            canvas.dot(204, y + 28, 6, color)
            canvas.text(name, 226, y + 18, 18, face="Bold", width=860)
            canvas.text(detail, 226, y + 40, 14, theme.MUTED, width=860)
        widgets.hint_bar(canvas, self.commands())

    def _move(self, steps: int) -> None:
        self.index = max(0, min(len(self._rows) - 1, self.index + steps))

    def _choose(self) -> None:
        self.app.pop()
        if self.index < len(self.report.converted):
            self._then(self.report.converted[self.index].path)
