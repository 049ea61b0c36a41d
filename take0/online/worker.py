"""A background thread that songs can hold back."""

import threading
from collections.abc import Callable


class Worker:
    """Calls `step` again and again, from the first `wake`. The program never waits for it to end.

    `step` returns the seconds until its next call, or None to sleep until it is woken.
    """

    def __init__(self, name: str, step: Callable[[], float | None]) -> None:
        self._step = step
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._woken = threading.Event()
        self._free = threading.Event()
        self._free.set()
        self._stopped = False
        self._is_stepping = False

    @property
    def is_resting(self) -> bool:
        """Whether no step is under way or about to begin."""
        return self._stopped or not (self._is_stepping or self._woken.is_set())

    def wake(self) -> None:
        if self._thread.ident is None:
            self._thread.start()
        self._woken.set()

    def hold(self, held: bool) -> None:
        """While it is held, no step begins."""
        if held:
            self._free.clear()
        elif not self._free.is_set():
            self._free.set()

    def wait_while_held(self) -> None:
        self._free.wait()

    def stop(self) -> None:
        self._stopped = True
        self._free.set()
        self._woken.set()

    def _run(self) -> None:
        while self._free.wait() and not self._stopped:
            self._is_stepping = True
            self._woken.clear()
            pause_s = self._step()
            self._is_stepping = pause_s == 0
            self._woken.wait(pause_s)
