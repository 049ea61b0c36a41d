"""Reading chart files into entries: a few in the calling thread, and many in other processes.

A process has a GIL of its own, so it runs at full speed and no frame waits for it.
"""

import os
import signal
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple

from take0.chart.entries import ChartEntry
from take0.files.names import suffix_of
from take0.formats.sources import FOREIGN_SUFFIXES
from take0.store.library.catalog import read_entry
from take0.store.library.locate import Locator

_BATCH = 32  # files; about as many are read first in the thread, while the processes start
_WORTH_PROCESSES = 200  # files
_MOST_PROCESSES = 4
_POLL_S = 0.05


class Read(NamedTuple):
    path: Path
    entries: tuple[ChartEntry, ...]


def read_files(paths: Sequence[Path], cache: Path, code_page: str) -> Generator[list[Read], None, None]:
    """Yield what the files hold, a few or none at a time. No more is begun until the caller asks again."""
    batches = deque(paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH))
    if len(paths) >= _WORTH_PROCESSES:
        yield from _read_in_processes(batches, cache, code_page)
    for batch in batches:  # all of a small scan, or what failed processes have left
        yield from ([read] for read in _read_batch(batch, cache, code_page))


def _read_batch(paths: Sequence[Path], cache: Path, code_page: str) -> Iterator[Read]:
    locator = Locator()
    for path in paths:
        if suffix_of(path) in FOREIGN_SUFFIXES:
            from take0.store.library.linking import linked_entries  # the game's start shouldn't wait for it

            yield Read(path, linked_entries(path, cache, locator, code_page))
        else:
            yield Read(path, (read_entry(path, locator),))


def _read_in_processes(batches: deque[Sequence[Path]], cache: Path, code_page: str) -> Iterator[list[Read]]:
    """Take batches until none is left, or no process is. One core is left to the game."""
    import multiprocessing.connection  # most starts have nothing to read

    context = multiprocessing.get_context("spawn")  # a fork would copy the locks that other threads hold
    first = batches.popleft()
    given: dict[Any, Sequence[Path]] = {}  # by connection
    with ExitStack() as stack:
        for _ in range(max(1, min(_MOST_PROCESSES, (os.cpu_count() or 1) - 1, len(batches)))):
            with suppress(OSError):
                ours, theirs = context.Pipe()
                stack.enter_context(ours)
                with theirs:
                    process = context.Process(target=_serve, args=(theirs, cache, code_page), daemon=True)
                    process.start()
                stack.callback(process.join)
                stack.callback(process.kill)
                given[ours] = ()
        yield from ([read] for read in _read_batch(first, cache, code_page))
        while given:
            yield []
            for connection in multiprocessing.connection.wait(list(given), _POLL_S):
                yield _exchange(connection, given, batches)


def _exchange(
    connection: Any, given: dict[Any, Sequence[Path]], batches: deque[Sequence[Path]]
) -> list[Read]:
    """Take a process's answer and give it the next batch. If it has died, its batch goes back."""
    answer, asked = [], given.pop(connection)
    try:
        answer = [Read(*pair) for pair in zip(asked, connection.recv(), strict=True)]
        asked = batches.popleft() if batches else ()
        if asked:
            connection.send([str(path) for path in asked])
            given[connection] = asked
    except (EOFError, OSError):
        batches.append(asked)
    return answer


def _serve(connection: Any, cache: Path, code_page: str) -> None:
    """A process's whole life. It ends with the game, however that ends, because the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game
    with suppress(EOFError, OSError):
        connection.send([])  # ready
        while True:
            paths = [Path(name) for name in connection.recv()]
            connection.send([read.entries for read in _read_batch(paths, cache, code_page)])
