"""Random keys, pads, clicks, resizes, drops and focus changes, under which `tests.invariants` must hold.

`python -m tests.monkey PROGRAM EVENTS SEED` runs long.
"""

import os
import random
import sys
import tempfile
import threading
import zipfile
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from unittest import mock

from take0.ways.free import FreePlay

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

import pygame

from take0.chart import load
from take0.files.errors import Take0Error
from take0.keys import SCANCODES
from take0.online import wire
from take0.online.viewing import State
from take0.rules import autoplay, save_replay
from take0.rules.replay import replay_to_json
from take0.screens.boards.fetching import FetchingScreen
from take0.screens.boards.screen import BoardScreen
from take0.screens.make.home import HomeScreen
from take0.ui.widgets import picker
from take0.ui.widgets.jobs import BusyScreen
from tests.builders import chart_of, hold, tap, write_clicks
from tests.corners import CORNERS
from tests.invariants import Invariants
from tests.online.stand_in import StandIn, entries, eventually
from tests.windowed import Driver, song_folder

PROGRAMS = {  # "song" and "editor" start on a short chart, where there is work to lose
    "play": lambda program, chart: program.open_menu(FreePlay()),
    "song": lambda program, chart: program.open_way(FreePlay(path=chart)),
    "make": lambda program, chart: program.app.push(HomeScreen(program.studio)),
    "editor": lambda program, chart: program.studio.open([chart]),
    "crypt": lambda program, chart: program.open_shelf(),
    "board": lambda program, chart: program.app.push(
        program.chart_board_screen(FreePlay(path=chart), load(chart).note_hash, "노래", "4K")
    ),
    "online": lambda program, chart: program.open_menu(FreePlay()),
    "account": lambda program, chart: program.app.push(program.settings_screen("Board")),
    "sign-up": lambda program, chart: program.app.push(program.settings_screen("Board")),
    "config": lambda program, chart: program.app.push(program.settings_screen()),
    "corners": None,  # each of CORNERS in turn
}
SIGNED_IN = ("board", "online", "account")  # to a board whose every replay is one of the short chart
LEAVE_EVERY = 60  # of the events that one kind of screen gets
CORNER_EVENTS = 30  # before the next one is opened
SIZES = ((320, 180), (401, 233), (200, 300), (700, 150), (1, 1))
TEXTS = ("a", "1", "0", "128.5", "-", "nan", "1e999", " ", "다", "ㅅ", "🎵", "\x00", "x" * 400)
OSU = "osu file format v14\n[General]\nMode:3\n[Difficulty]\nCircleSize:5\n[HitObjects]\n0,0,900,1,0\n"


def things_to_drop(folder):
    chart = chart_of(*(tap(200 + 250 * n, n % 4) for n in range(12)), hold(3300, 3900), title="노래")
    path = song_folder(folder / "song", chart, 4000)
    save_replay(autoplay(chart), folder / "run.json")
    (folder / "a.osu").write_text(OSU)
    with zipfile.ZipFile(folder / "a.osz", "w") as archive:
        archive.writestr("a.osu", OSU)
    for name in ("bad.note", "bad.mp3", "bad.png", "bad.zip", "config"):
        (folder / name).write_text("{")
    (folder / "list.m3u").write_text("beat.wav\nbad.mp3\ngone.ogg\n")
    pygame.image.save(pygame.Surface((3, 1)), folder / "tiny.png")
    write_clicks(folder / "beat.wav", range(100, 8000, 400), 8000)
    return [path, path, path, folder / "gone.note", *sorted(folder.iterdir())]


class Monkey:
    def __init__(self, driver, drops, seed):
        self.driver, self.drops, self.chance = driver, drops, random.Random(seed)

    def act(self):
        weights = {
            self.command: 34,
            self.key: 22,
            self.click: 22,
            self.wait: 10,
            self.other: 12,
            self.pad: 14,
        }
        self.chance.choices(list(weights), list(weights.values()))[0]()

    def command(self):
        keys = [key for command in self.driver.top.commands() for key in command.action.keys] or ["escape"]
        key = self.chance.choice(keys)
        if key.rpartition("+")[2] in SCANCODES and (key != "escape" or self.chance.random() < 0.4):
            self.driver.key(key, True)
            self.driver.key(key, False)

    def key(self):
        names = self.chance.choice((list("dfjk1234"), [name for name in SCANCODES if "+" not in name]))
        self.driver.key(
            self.chance.choice(("", "", "", "shift+", "ctrl+")) + self.chance.choice(names),
            self.chance.random() < 0.55,
        )

    def pad(self):
        chance, post = self.chance, partial(self.driver.post, instance_id=self.chance.choice((900, 901)))
        roll = chance.random()
        if roll < 0.55:
            button = chance.randrange(11)
            post(pygame.JOYBUTTONDOWN, button=button)
            if chance.random() < 0.8:
                post(pygame.JOYBUTTONUP, button=button)
        elif roll < 0.7:
            post(pygame.JOYHATMOTION, hat=chance.randrange(2), value=chance.choices((-1, 0, 0, 1), k=2))
        elif roll < 0.93:
            value = chance.choice((-1, 0, 1, chance.uniform(-1, 1)))
            post(pygame.JOYAXISMOTION, axis=chance.randrange(3), value=value)
        else:
            post(pygame.JOYDEVICEREMOVED)

    def click(self):
        chance, spots = self.chance, self.driver.app.canvas.hotspots
        left, top, width, height = (
            chance.choice(spots).box if spots and chance.random() < 0.8 else (-99, -99, 1500, 900)
        )
        x, y = left + chance.random() * width, top + chance.random() * height
        self.driver.mouse(pygame.MOUSEBUTTONDOWN, x, y, chance.choice((1, 1, 1, 3)))
        self.driver.mouse(pygame.MOUSEMOTION, x + chance.gauss(0, 150), y + chance.gauss(0, 150))
        if chance.random() < 0.9:
            self.driver.mouse(pygame.MOUSEBUTTONUP, x, y)

    def wait(self):
        if seconds := self.chance.choice((0, 0.1, 0.5, 3, 30)):
            self.driver.wall_s += seconds
        else:
            self.driver.stall(2000)

    def other(self):
        chance, post = self.chance, self.driver.post
        roll = chance.random()
        if roll < 0.3:
            post(
                chance.choice((pygame.TEXTINPUT, pygame.TEXTINPUT, pygame.TEXTEDITING)),
                text=chance.choice(TEXTS),
            )
            post(pygame.TEXTEDITING, text="")
        elif roll < 0.55:
            post(pygame.MOUSEWHEEL, y=chance.choice((-5, -1, 1, 5)))
        elif roll < 0.75:
            post(pygame.DROPFILE, file=str(chance.choice(self.drops)))
        elif roll < 0.88:
            post(chance.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED)))
        elif roll < 0.93:
            self.driver.output.plugged_in = chance.random() < 0.8
        elif roll < 0.98:
            pygame.display.set_mode(chance.choice(SIZES), pygame.RESIZABLE)
            post(pygame.WINDOWSIZECHANGED)
        else:
            post(pygame.QUIT)


def only_with(board):
    """An exchange that reaches nothing else, whatever address the monkey types."""
    real = wire.exchange

    def exchange(method, url, *rest):
        if not url.startswith(f"{board.address}/"):
            raise Take0Error("a random address is never tried")
        return real(method, url, *rest)

    return exchange


def await_board(driver):
    """Let the network catch up with a board's screen, so that a seed walks the same way on a slow machine."""

    def is_ready():
        top = driver.top
        if isinstance(top, BoardScreen):
            return top.page.state is not State.LOADING and top._page_of(top.chosen).state is not State.LOADING
        return not isinstance(top, FetchingScreen)

    if driver.app.screens:
        eventually(is_ready, driver.wait)


def run(program, events, seed, sandbox):
    """Returns the events that each kind of screen got, and the checks made. The picker can't leave `sandbox`."""
    open_folder, errors, seen = picker.Picker._open, [], Counter()
    random.seed(seed)  # for the seeds of new crypts
    with (
        mock.patch.object(picker, "_places", lambda: {"Home": sandbox}),
        mock.patch.object(
            picker.Picker,
            "_open",
            lambda self, path: open_folder(self, path if path.is_relative_to(sandbox) else sandbox),
        ),
        mock.patch.object(pygame.scrap, "get_text", lambda: "pasted"),
        mock.patch.object(pygame.display, "get_desktop_sizes", lambda: [(480, 270)]),
        mock.patch.object(threading, "excepthook", lambda crash: errors.append(crash.exc_value)),
        closing(StandIn()) as board,
        mock.patch.object(wire, "exchange", only_with(board)),
        mock.patch("webbrowser.open"),
    ):
        driver = Driver(sandbox / "home")
        drops = things_to_drop(sandbox / "drops")
        if program in SIGNED_IN:
            board.entries, board.replay = entries(130, 117), replay_to_json(autoplay(load(drops[0])))
            board.sign_in(driver.program.paths, "Ada")
            driver.program.boards.refresh()
        monkey, invariants = Monkey(driver, drops, seed), Invariants(driver, sandbox)
        corners = cycle(CORNERS.values())
        for event in range(events):
            if program == "corners":
                if event % CORNER_EVENTS == 0:
                    invariants.leave_all_screens()
                    driver.program.preferences.change(calibration_asked=True)
                    driver.output.plugged_in, corner = True, next(corners)
                if not driver.app.screens:
                    corner(driver, drops[0])
            elif not driver.app.screens:
                PROGRAMS[program](driver.program, drops[0])
            if isinstance(driver.top, BusyScreen) and monkey.chance.random() < 0.7:
                driver.top.job.wait()
            if program in SIGNED_IN:
                await_board(driver)
            kind = type(driver.top).__name__
            seen[kind] += 1
            if seen[kind] % LEAVE_EVERY == 0:
                invariants.leave_top_screen()
            else:
                monkey.act()
            driver.wall_s += 0.02
            driver.step()
            if errors:
                raise errors[0]
            invariants.check()
        invariants.leave_all_screens()
        driver.program.close()
        invariants.check_saved_charts()
    return seen, invariants.checked


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        print(*run(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), Path(folder)), sep="\n")
