"""The dialogs in which charts and their song are named."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from take0.analysis.draft.levels import LEVELS
from take0.chart import Chart
from take0.chart.model import KEY_MODES
from take0.charting.sets.model import ChartSet, emptied, label_of
from take0.charting.sets.thinning import thinned
from take0.editing.edits import with_keys, with_sounds_rejoined
from take0.files.text import clean_line
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.widgets.dialog import Choice, FormDialog
from take0.ui.widgets.form import Row, Stepper, Text
from take0.ui.widgets.textfield import TextField

_NAME_HELP = "A name that tells this chart from the song's others, such as Hard."
_LATIN_HELP = "The same in Latin letters, for players who can't read or type the original."
_SONG_ROWS = {
    "title": ("Title", "The song's name in the song list."),
    "artist": ("Artist", "Who made the song."),
    "title_romanized": ("Romanized title", _LATIN_HELP),
    "artist_romanized": ("Romanized artist", _LATIN_HELP),
}
_STARTS = {
    "empty": ("No notes", "An empty chart, on the song's timing."),
    "copy": ("A copy of {}", "The same notes, to change as you like."),
    "draft": ("A draft", "The game listens to the song, and writes the notes."),
    "thin": ("{}, thinned", "Only the notes on the strongest beats stay."),
}


class _TypingDialog(FormDialog):
    """A form with text fields. It stays open while `problem` has something to say."""

    def problem(self) -> str:
        return ""

    def status(self) -> str:
        return self.problem() or super().status()

    @property
    def typing(self) -> bool:
        return self._field is not None

    @property
    def _field(self) -> TextField | None:
        row = self.form.rows()[self.form.focus]
        return row.field if isinstance(row, Text) else None

    def commands(self) -> list[Command]:
        return [*super().commands(), Command(Menu.SWITCH, "Next", partial(self.form.move, 1), hint=False)]

    def on_key(self, key: Key) -> None:
        self.app.redraw()
        if not ((field := self._field) and field.on_key(key)):
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        if field := self._field:
            field.on_text(text, composing)

    def _choose(self) -> None:
        if problem := self.problem():
            self.app.warn(problem)
        else:
            super()._choose()


class NameDialog(_TypingDialog):
    """Asks for a chart's name. `is_free` says whether a name may be used."""

    def __init__(
        self, app: App, title: str, name: str, is_free: Callable[[str], bool], then: Callable[[str], object]
    ) -> None:
        self.field = TextField(name)
        self._is_free = is_free
        rows = [Text("Difficulty", _NAME_HELP, self.field)]
        super().__init__(app, title, lambda: rows, Choice(title, lambda: then(clean_line(self.field.text))))

    def problem(self) -> str:
        return "" if self._is_free(clean_line(self.field.text)) else "Type a name that no other chart has."


class SongDialog(_TypingDialog):
    def __init__(self, app: App, chart: Chart, then: Callable[[Mapping[str, str]], object]) -> None:
        fields = {name: TextField(getattr(chart.info, name)) for name in _SONG_ROWS}
        rows = [Text(*_SONG_ROWS[name], field) for name, field in fields.items()]
        done = Choice("Done", lambda: then({name: clean_line(field.text) for name, field in fields.items()}))
        super().__init__(app, "The song's names", lambda: rows, done, "They go into every chart of the song.")


class NewChartDialog(_TypingDialog):
    """Makes a chart from the open one. `then` is given it, and whether its notes are to be drafted."""

    def __init__(self, app: App, charts: ChartSet, then: Callable[[Chart, bool], object]) -> None:
        self.charts = charts
        self.source = charts.current.chart
        self.field = TextField()
        self.start = "thin"  # while the dialog is sized, since this has the most rows
        self.keys = self.source.keys
        self.level = self._next_level()
        can = {"copy": self.source.notes, "thin": self.source.notes, "draft": charts.current.recording}
        self.starts = [start for start in _STARTS if can.get(start, True)]
        make = Choice("Add", lambda: then(self._chart(), self.start == "draft"))
        super().__init__(
            app, "New difficulty", self._rows, make, "It shares the song's timing, names and cover."
        )
        self.start = "empty"

    def problem(self) -> str:
        name = clean_line(self.field.text)
        return (
            f"The song has a {self.keys}K {name} already."
            if name and self.charts.named(self.keys, name)
            else ""
        )

    def _rows(self) -> Sequence[Row]:
        self.field.placeholder = self._default_name() or "Named for its level"
        change = partial(partial, setattr, self)
        rows: list[Row] = [
            Text("Difficulty", _NAME_HELP, self.field),
            Stepper(
                "Start with", _STARTS[self.start][1], self.start, change("start"), self.starts, self._words
            ),
            Stepper(
                "Key mode", "How many lanes it has.", self.keys, change("keys"), KEY_MODES, "{} keys".format
            ),
        ]
        if self.start == "thin":
            about = "Easier levels keep fewer notes, and smaller chords."
            rows.append(Stepper("Thin to", about, self.level, change("level"), LEVELS[:-1], str.title))
        return rows

    def _next_level(self) -> str:
        """The level under the open chart's, if it is named for one. Else Normal, or Easy if the song has that."""
        name = self.source.info.difficulty_name.lower()
        if name in LEVELS:
            return LEVELS[max(0, LEVELS.index(name) - 1)]
        return "easy" if self.charts.named(self.keys, "Normal") else "normal"

    def _words(self, start: str) -> str:
        return _STARTS[start][0].format(label_of(self.source))

    def _default_name(self) -> str:
        if self.start == "draft":
            return ""
        same = self.source.info.difficulty_name
        copy = same if self.keys != self.source.keys else f"{same} copy".strip()
        return self.charts.free_name(
            self.keys, {"empty": "New", "copy": copy, "thin": self.level.title()}[self.start]
        )

    def _chart(self) -> Chart:
        source = self.source
        chart = emptied(source, self.keys, clean_line(self.field.text) or self._default_name())
        if self.start in ("empty", "draft"):
            return chart
        if self.start == "thin":
            source = replace(source, notes=thinned(source, self.level))
        notes = (
            source.notes if self.keys == source.keys else tuple(sorted(with_keys(source, self.keys).added))
        )
        return with_sounds_rejoined(replace(chart, notes=notes))
