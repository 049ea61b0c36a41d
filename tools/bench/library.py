"""Song select with 5,000 charts, or as many as the first argument says.

`--only launch` and `--only scan` take one figure. `--keep FOLDER` keeps the made-up charts there for the next run.
"""

import argparse
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pygame

from take0.app.navigator import Program
from take0.files.bundled import bundled_folder
from take0.keys import SCANCODES
from take0.screens.play.game import GameScreen
from take0.screens.select.screen import SelectScreen
from take0.store.library.scanning import Library
from take0.store.paths import Paths
from tools.bench.harness import dense_chart, new_program, report, scratch_folder


def open_select(home: Path) -> tuple[Program, SelectScreen]:
    program = new_program(home)
    select = program.select_screen()
    program.app.push(select)
    while not select.browser.songs:
        timed_frame(program)
    timed_frame(program)
    return program, select


def timed_frame(program: Program, event: pygame.Event | None = None) -> float:
    time.sleep(1 / 60)
    if event:
        pygame.event.post(event)
    started_s = time.perf_counter()
    program.app.step()
    return time.perf_counter() - started_s


def key(name: str) -> pygame.Event:
    return pygame.Event(pygame.KEYDOWN, key=0, scancode=SCANCODES[name], mod=0)


def write_library(folder: Path, count: int) -> None:
    from take0.chart import ChartInfo, dumps

    text = dumps(
        replace(
            dense_chart(min(1000, 5_000_000 // count), 8),
            info=ChartInfo(title="@", artist="Someone", difficulty_name="Hard"),
        )
    )
    media = {"song.ogg": "undertow.ogg", "albumart.jpg": "undertow.jpg"}
    for number in range(count):
        song = folder / f"song {number // 2}"
        song.mkdir(parents=True, exist_ok=True)
        (song / f"{number}.note").write_text(text.replace("@", f"Song number {number // 2}"), "utf-8")
        for name, source in media.items() if number % 2 == 0 else ():
            (song / name).symlink_to(bundled_folder() / "songs" / source)


def prepared_home(folder: Path, count: int) -> Path:
    """A home with `count` charts, made only once."""
    home = folder / str(count)
    if not (home / "complete").exists():
        shutil.rmtree(home / "songs", ignore_errors=True)
        write_library(home / "songs", count)
        (home / "complete").touch()
    return home


def close(program: Program) -> None:
    program.close()
    program.sound.output.close()


def measure_scan(home: Path, count: int) -> None:
    shutil.rmtree(home / "cache", ignore_errors=True)
    started_s = time.perf_counter()
    program, _ = open_select(home)
    frames = []
    while program.library.scanning:
        frames.append(timed_frame(program, key("down")))
    print(f"First scan of {count:,} charts: {time.perf_counter() - started_s:.1f} s")
    report("Scrolling during the first scan", frames)
    close(program)


def measure_launch(home: Path, count: int) -> None:
    library = Library(Paths.under(home), print)
    library.scan([])  # brings the index up to date
    library.wait()
    launches = []
    for _ in range(5):
        started_s = time.perf_counter()
        with subprocess.Popen([sys.executable, __file__, "--launch", home], stdout=subprocess.PIPE) as game:
            assert int(game.stdout.readline()) >= count // 2
            launches.append(time.perf_counter() - started_s)
    report("Launch to a usable song select", launches)


def measure_browsing(home: Path) -> None:
    program, select = open_select(home)
    program.library.wait()
    report("Scrolling", [timed_frame(program, key("down" if n % 3 else "pagedown")) for n in range(300)])
    typing = [*(pygame.Event(pygame.TEXTINPUT, text=char) for char in "number 123"), *[key("backspace")] * 10]
    report("Search", [timed_frame(program, event) for event in typing * 5])
    report("Sort", [timed_frame(program, key("f3")) for _ in range(24)])
    starts = []
    for _ in range(5):
        started_s = time.perf_counter()
        pygame.event.post(key("enter"))
        while not (isinstance(program.app.top, GameScreen) and program.app.top.transport.playing):
            program.app.step()
        starts.append(time.perf_counter() - started_s)
        program.app.pop()
        select.browser.move(1, wrap=True)
        timed_frame(program)
    report("Choosing a chart to its lead-in", starts)
    close(program)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=5000)
    parser.add_argument("--only", choices=("scan", "launch", "browsing"))
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    with scratch_folder() as scratch:
        home = prepared_home((arguments.keep or scratch).absolute(), arguments.count)
        if arguments.only in (None, "scan"):
            measure_scan(home, arguments.count)
        if arguments.only in (None, "launch"):
            measure_launch(home, arguments.count)
        if arguments.only in (None, "browsing"):
            measure_browsing(home)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--launch"]:
        for module in ("take0.cli.play", "take0.app.window"):  # as the real start does
            import_module(module)
        launched, screen = open_select(Path(sys.argv[2]))
        print(len(screen.browser.songs), flush=True)
        close(launched)
    else:
        main()
