"""Putting the chosen song in a collection, hiding or deleting it, and bringing it back."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from take0.chart.entries import SongEntry
from take0.files.errors import Take0Error
from take0.screens.pieces import counted
from take0.screens.select.browse import Browser
from take0.screens.select.figures import title_of
from take0.store.deleted import DeletedSongs
from take0.store.library.scanning import Library
from take0.ui.app import App
from take0.ui.input.bindings import Menu, Select
from take0.ui.input.keyboard import Key
from take0.ui.widgets.dialog import Choice, Dialog, FormDialog
from take0.ui.widgets.form import Button, Row, Text, Toggle
from take0.ui.widgets.jobs import run_job
from take0.ui.widgets.textfield import TextField


@dataclass(eq=False)
class Tidying:
    """`reveal` chooses the song at a path once the library has it."""

    app: App
    library: Library
    browser: Browser
    deleted: DeletedSongs
    reveal: Callable[[Path], object]

    def collect(self) -> None:
        if song := self.browser.song:
            self.app.push(CollectionsDialog(self.app, self.browser, song))

    def ask_remove(self) -> None:
        if (song := self.browser.song) is None:
            return
        is_hidden = self.browser.profile.hidden.get(song.key, False)
        choices = [
            Choice("Show it again" if is_hidden else "Hide it", partial(self._hide, song, not is_hidden))
        ]
        message = "A hidden song stays on the disk. Shift+F4 leads to the hidden songs. "
        if own := sum(map(self.deleted.owns, song.charts)):
            choices.append(Choice(f"Delete {counted(own, 'chart')}", partial(self._delete, song)))
            message += (
                f"Deleting moves its files out of your songs folder, and {Select.RESTORE} brings them back. "
            )
            message += "Your scores stay."
        else:
            message += "This one can't be deleted here, because it isn't in the game's own songs folder."
        title = title_of(song.charts[0], self.browser.view.romanized)
        self.app.push(Dialog(self.app, title, message, [*choices, Choice("Cancel", action=Menu.BACK)]))

    def ask_restore(self) -> None:
        def restore(kept: Path) -> None:
            self.app.pop()
            self._restore(kept)

        if not (folders := self.deleted.listed()):
            self.app.toasts.show("There are no deleted songs.")
            return
        advice = f"To free the space for good, empty {self.deleted.folder}"
        rows = [Button(kept.name, advice, "Restore", partial(restore, kept)) for kept in folders]
        choice = Choice("Restore", lambda: self._restore(folders[dialog.form.focus]))
        dialog: FormDialog = FormDialog(
            self.app, "Deleted songs", lambda: rows, choice, "The latest is first."
        )
        self.app.push(dialog)

    def _hide(self, song: SongEntry, hidden: bool) -> None:
        self.browser.profile.hidden[song.key] = hidden
        self.browser.refresh()

    def _delete(self, song: SongEntry) -> None:
        def delete(_: object) -> None:
            try:
                self.deleted.delete(song.title, song.charts, self.browser.columns.charts)
            finally:
                self.library.rescan()

        run_job(
            self.app,
            "Deleting",
            delete,
            lambda _: self.app.toasts.show(f"Deleted. {Select.RESTORE} brings it back."),
        )

    def _restore(self, kept: Path) -> None:
        try:
            self.reveal(self.deleted.restore(kept))
        except Take0Error as error:
            self.app.warn(error.brief)


class CollectionsDialog(FormDialog):
    """Switches for the collections that hold a song, below a field that names a new one."""

    def __init__(self, app: App, browser: Browser, song: SongEntry) -> None:
        self.collections = browser.profile.collections
        self.song = song
        self._names = self.collections.names()
        self._field = TextField(placeholder="Type its name")
        title = title_of(song.charts[0], browser.view.romanized)
        super().__init__(app, "Collections", self._rows, Choice("Done", self._add_typed), title)
        self._browser = browser

    @property
    def typing(self) -> bool:
        return self.form.focus == 0

    def on_key(self, key: Key) -> None:
        if not (self.typing and self._field.on_key(key)):
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        self._field.on_text(text, composing)

    def _rows(self) -> list[Row]:
        rows: list[Row] = [Text("New collection", "Shift+F4 shows one collection at a time.", self._field)]
        for name in self._names:
            is_member = self.collections.holds(name, self.song.key)
            rows.append(
                Toggle(name, "A collection ends with its last song.", is_member, partial(self._put, name))
            )
        return rows

    def _put(self, name: str, is_member: bool) -> None:
        self.collections.put(name, self.song.key, is_member)
        self._browser.refresh()

    def _add_typed(self) -> None:
        if name := self.collections.name_for(self._field.text):
            self._put(name, True)
            self.app.toasts.show(f"Added to {name}.")
