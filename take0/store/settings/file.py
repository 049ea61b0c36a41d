"""The settings on disk, shared safely with an editor and with other running programs."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import count
from typing import Any

from take0.files.disk import MEGABYTE, patiently, read_bytes, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.text import decode_text
from take0.store.paths import Paths
from take0.store.settings import table, toml
from take0.store.settings.model import DEFAULT_KEYS, Settings
from take0.store.settings.table import DEVICE_OFFSET, Values

_LOCK_WAIT_S = 10


def prepare_to_save() -> None:
    """Do the slow imports of `save` now, so that they don't fall in the middle of a song."""
    for module in ("filelock", "tomlkit"):
        import_module(module)


class SettingsFile:
    """The settings file and its values. Reading creates nothing, and `save` may run on another thread.

    `settings.offset` is that of the device given to `use_device`, else of the configured one.
    """

    def __init__(self, paths: Paths) -> None:
        self.path = paths.settings
        self.settings = Settings()
        self.is_unreadable = False  # as a whole, at the latest `refresh` that read it
        self._stored = table.defaults()
        self._unsaved: Values = {}
        self._device: str | None = None
        self._stamp: object = None
        self._problems: list[str] = []
        self._notices: list[Take0Error] = []
        self._memory = threading.RLock()  # never held while waiting for the disk
        self._disk = threading.Lock()
        self.refresh()

    @property
    def values(self) -> Values:
        with self._memory:
            return self._stored | self._unsaved

    def take_notices(self) -> list[Take0Error]:
        """What was wrong in the file. Each is given once."""
        with self._memory:
            notices, self._notices = self._notices, []
        return notices

    def change(self, **fields: Any) -> None:
        """Check and store fields of `Settings`, or names such as "keys.4"."""
        self.refresh()
        self.set(**fields)
        self.save()

    def set(self, **fields: Any) -> None:
        """Check settings, then change them in memory until the next `save`."""
        with self._memory:
            before = self.values
            values = table.flattened(fields)
            changes = {name: table.spec_of(name).read(value) for name, value in values.items()}
            # A whole table is given to change one key mode; the rest may be another program's by now.
            for name in changes.keys() - fields.keys():
                if changes[name] == before[name]:
                    del changes[name]
            after = before | changes
            for keys in DEFAULT_KEYS:
                rebound = f"keys.{keys}" in changes or f"fever.{keys}" in changes
                if rebound and (conflict := table.fever_conflict(after, keys)):
                    raise Take0Error(f"the key {conflict}")
                if f"second_keys.{keys}" in fields and (conflict := table.second_key_conflict(after, keys)):
                    raise Take0Error(f"the key {conflict}")
            if "offset" in changes:
                device = self._device_for(after)
                name = table.offset_name(after, device)
                changes[name] = changes.pop("offset")
                if name == "offset" and (real := device or after["default_device"]):
                    changes["offset_device"] = real
            self._unsaved |= changes
            self._publish()

    def set_defaults(self, values: Values) -> None:
        """Like `set`, and put every device's offset back to 0."""
        with self._memory:
            offsets = [name for name in self.values if name.startswith(DEVICE_OFFSET)]
            self.set(**values)
            self._unsaved |= dict.fromkeys(["offset", *offsets], 0)
            self._publish()

    def use_device(self, device: str | None) -> None:
        with self._memory:
            self._device = device
            self._publish()

    def refresh(self) -> None:
        """Take up what others have written. A file that has become unreadable leaves the values as they were."""
        if not self._disk.acquire(blocking=False):
            return  # a save is under way, and reads the file itself
        try:
            if (stamp := self._stamp_now()) != self._stamp:
                self._stamp = stamp
                self._adopt(*toml.parse(self._read()))
                self.is_unreadable = False
        except Take0Error as error:
            self.is_unreadable = True
            problem = f"{error.cause}; it isn't used, and will be kept aside under another name"
            self._adopt(self._stored, [problem])
        finally:
            self._disk.release()

    def save(self) -> None:
        """Write the changed values into the file as it is now. If that fails they wait for the next save."""
        if not self._unsaved:
            return
        with self._disk, blaming(self.path, "written"), self._locked():
            with self._memory:
                saving = self._unsaved.copy()
            try:
                text, changes = self._read(), saving
                toml.parse(text)
            except Take0Error:
                text, changes = "", self._stored | saving
                self._set_aside()
            text = toml.edited(text, changes)
            write_atomically(self.path, text.encode())
            self._stamp = self._stamp_now()
            self._adopt(*toml.parse(text), saved=saving)

    def _device_for(self, values: Values) -> str:
        return str(values["audio_device"]) if self._device is None else self._device

    def _publish(self) -> None:
        values = self.values
        self.settings = table.settings_from(values, self._device_for(values))

    def _adopt(self, values: Values, problems: list[str], saved: Values | None = None) -> None:
        with self._memory:
            self._notices += [Take0Error(text, self.path) for text in problems if text not in self._problems]
            self._stored, self._problems = values, problems
            for name, value in (saved or {}).items():
                if self._unsaved[name] == value:
                    del self._unsaved[name]
            self._publish()

    def _read(self) -> str:
        return decode_text(read_bytes(self.path, MEGABYTE)) if self._stamp_now() else ""

    def _stamp_now(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            return (error.errno or 0,)
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"settings.unreadable-{number}.toml") for number in count(1))
        aside = next(path for path in names if not os.path.lexists(path))
        patiently(lambda: self.path.rename(aside))
        with self._memory:
            self._notices.append(Take0Error(f"it couldn't be read, and is kept as {aside.name}", self.path))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Keep other programs from saving meanwhile. The system frees the lock of one that is killed."""
        import filelock  # slow to import, and most starts only read

        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with filelock.FileLock(self.path.with_name(".settings.lock"), timeout=_LOCK_WAIT_S):
                yield
        except filelock.Timeout as error:
            raise Take0Error("can't be written (another program keeps it locked)") from error
