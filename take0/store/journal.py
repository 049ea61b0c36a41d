"""Unsaved work, written down as it happens: one JSON object to a line, so a crash can tear only the last."""

import json
import os
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from filelock import FileLock, Timeout

from take0.editing import records
from take0.editing.document import Document, Step
from take0.editing.take import Recorder, Take
from take0.files.disk import patiently
from take0.files.errors import Take0Error
from take0.files.jsonfile import JsonObject

FORMAT_VERSION = 1
_SYNC_AFTER_S = 0.5
_FileNames = tuple[str | None, str | None, str | None]


class Files(NamedTuple):
    """What a document is made from, and where it was last saved."""

    song: Path | None = None
    art: Path | None = None
    chart: Path | None = None


class Recovered(NamedTuple):
    journal: Path
    document: Document
    files: Files
    set_id: str = ""  # the same for charts that were open together
    home: Path | None = None  # a saved chart of their set


class _Start(msgspec.Struct):
    """The journal's own part of its first line. The rest of that line is the document."""

    version: Annotated[int, msgspec.Meta(le=FORMAT_VERSION)]
    files: _FileNames
    unsaved: bool


class _Row(msgspec.Struct):
    """A later line. It has one of these, except that `saved` goes with `files`."""

    files: _FileNames | None = None
    saved: bool = False
    step: JsonObject | None = None
    take: JsonObject | msgspec.UnsetType | None = msgspec.UNSET  # None drops the take under way
    key: tuple[int, int, bool] | None = None  # time in ms, lane, and whether it went down
    reach: int = 0
    set: tuple[str, str | None] | None = None  # its id and home; earlier releases pass over this line


class Journal:
    """Writes down a document's changes. Its lock shows other programs that the editor is still running."""

    def __init__(self, folder: Path, document: Document, files: Files, warn: Callable[[str], object]) -> None:
        self.path = folder / f"{uuid.uuid4().hex}.jsonl"
        self.healthy = True
        self._warn = warn
        self._lock = _lock_for(self.path)
        self._sync: threading.Timer | None = None
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        except OSError as error:
            self._fail(error)
        start = {"version": FORMAT_VERSION, "notes": document.chart.notes, "unsaved": document.unsaved}
        self._write(start | records.header_to_json(document.header) | _files_to_json(files))
        document.on_step = self.step

    def step(self, step: Step) -> None:
        row = records.step_to_json(step)
        # msgspec writes thousands of notes far faster, but refuses text that a file name can hold.
        notes = msgspec.json.encode({name: row.pop(name) for name in ("removed", "added")})
        self._write_line(b'{"step":' + _encoded(row)[:-1] + b"," + notes[1:] + b"}")

    def begin_take(self, take: Take) -> None:
        self._write({"take": records.take_to_json(take)})

    def key(self, time_ms: int, lane: int, down: bool) -> None:
        self._write({"key": [time_ms, lane, down]})

    def reach(self, time_ms: int) -> None:
        """Note how far the take has got. If the program dies, its held keys end there."""
        self._write({"reach": time_ms})

    def drop_take(self) -> None:
        self._write({"take": None})

    def note_files(self, files: Files, saved: bool = False) -> None:
        self._write(_files_to_json(files) | ({"saved": True} if saved else {}))

    def note_set(self, set_id: str, home: Path | None) -> None:
        self._write({"set": [set_id, str(home.absolute()) if home else None]})

    def close(self, keep: bool = False) -> None:
        self.healthy = False
        if self._sync:
            self._sync.cancel()
            self._sync.join()
        self._lock.release()
        if not keep:
            discard(self.path)

    def _write(self, row: JsonObject) -> None:
        self._write_line(_encoded(row))

    def _write_line(self, line: bytes) -> None:
        if not self.healthy:
            return
        try:
            with self.path.open("ab") as file:
                file.write(line + b"\n")
        except OSError as error:
            self._fail(error)
        if self._sync is None or not self._sync.is_alive():  # waiting for the disk would delay the next key
            self._sync = threading.Timer(_SYNC_AFTER_S, self._flush_to_disk)
            self._sync.start()

    def _flush_to_disk(self) -> None:
        with suppress(OSError), self.path.open("rb+") as file:
            os.fsync(file.fileno())

    def _fail(self, error: OSError) -> None:
        self.healthy = False
        folder = self.path.parent
        self._warn(f"{folder} can't be written ({error.strerror}), so a crash would lose unsaved work.")


def recoverable(folder: Path) -> Iterator[Recovered]:
    """Unsaved work of programs that are no longer running, the latest first."""
    try:
        paths = sorted(folder.glob("*.jsonl"), key=os.path.getmtime, reverse=True)
    except OSError:
        return
    for path in paths:
        try:
            with _lock_for(path):
                lines = path.read_bytes().splitlines()  # none if the disk was full
                recovered = _recover(path, lines) if lines else None
        except (Timeout, OSError, Take0Error, IndexError, *records.DAMAGE):
            continue  # in use, or unreadable: either way it stays
        if recovered:
            yield recovered
        else:
            discard(path)


def discard(path: Path) -> None:
    for file in (path, path.with_suffix(".lock")):
        with suppress(OSError):
            patiently(file.unlink)


def _lock_for(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


def _encoded(row: JsonObject) -> bytes:
    return json.dumps(row, separators=(",", ":"), check_circular=False).encode()


def _files_to_json(files: Files) -> JsonObject:
    return {"files": [str(path.absolute()) if path else None for path in files]}


def _recover(path: Path, lines: list[bytes]) -> Recovered | None:
    """Do again what the journal's lines say. Returns None if they leave nothing unsaved."""
    first_line = json.loads(lines[0])
    start = msgspec.convert(first_line, _Start)
    document = records.document_from_json(first_line)
    had_notes, files, unsaved = bool(document.chart.notes), start.files, start.unsaved
    take, recorder, reached_ms = None, Recorder(), 0
    set_id, home = "", None
    with suppress(Take0Error, IndexError, *records.DAMAGE):  # all before a torn line is good
        for line in lines[1:]:
            row = msgspec.convert(json.loads(line), _Row)
            if row.files:
                files, unsaved = row.files, not row.saved
            elif step := row.step:
                document.apply(step["label"], records.edit_from_json(step), **records.header_from_json(step))
                take, unsaved = None, True
            elif row.take is not msgspec.UNSET:
                take = records.take_from_json(row.take) if row.take else None
                recorder, reached_ms = Recorder(), 0
            elif row.set:
                set_id, home = row.set[0], Path(row.set[1]) if row.set[1] else None
            elif row.key:
                recorder.key(*row.key)
            reached_ms = max(reached_ms, row.key[0] if row.key else row.reach)
    if take and (presses := recorder.close(reached_ms)):
        punch = replace(take.punch, end_ms=min(take.punch.end_ms, max(take.punch.start_ms, reached_ms + 100)))
        document.add_take(replace(take, presses=presses, punch=punch))
        unsaved = True
    if not unsaved or not (had_notes or start.unsaved or document.done):
        return None
    document.mark_unsaved()
    return Recovered(path, document, Files(*(Path(name) if name else None for name in files)), set_id, home)
