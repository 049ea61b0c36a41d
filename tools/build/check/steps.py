"""What a build must do. Each step returns what it saw, or raises Failed."""

import itertools
import json
import re
import shutil
import ssl
import statistics
import struct
import subprocess
import threading
import time
import zipfile
from contextlib import redirect_stdout, suppress
from fnmatch import fnmatch
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from take0 import __version__
from take0.chart import Chart, ChartInfo, Grid, Note, load, save
from take0.cli import make
from tools.build import BUNDLED, CHECKOUT, PROGRAMS
from tools.build.check.desk import expect, wait_for
from tools.build.check.machine import Linux, Windows

_MP3 = CHECKOUT / "songs" / "mirrorball-garden.mp3"
_STARTS = 5
_SURELY_HEARD_S = 4  # of a 6.5 s chart
_SLOWEST_START = 1.5  # times the installed package's
_SCANNED_CHARTS = 1500
_SERVER = ("board/*", "cli/board_server.py")
_SERVER_LIBRARIES = ("fastapi", "pydantic", "sqlalchemy", "uvicorn")
_WINDOW_PROGRAM, _CONSOLE_PROGRAM = 2, 3  # a Windows executable's subsystem


def commands(machine: Linux) -> str:
    suffixes = (".com", ".exe") if isinstance(machine, Windows) else ("",)
    for suffix in suffixes:
        for program in PROGRAMS:
            expect(__version__ in machine.output(program + suffix, "--version"), f"{program} has no version")
        data = json.loads(machine.output(f"take0-config{suffix}", "paths", "--json"))["data"]
        expect(data == machine.spelled(machine.data), f"a portable build keeps its data in {data}")
    chapters = json.loads(machine.output("take0-play", "--chapters", "--auto", "--headless", "--json"))
    expect(chapters, "the bundled chapters weren't played")
    return "versions and JSON come through pipes, and the data is beside the programs"


def contents(machine: Linux) -> str:
    """All of the checkout's game, and none of its score server."""

    def files(folder: Path) -> set[str]:
        found = (path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__")
        return {path.relative_to(folder).as_posix().replace(".pyc", ".py") for path in found}

    wanted = {name for name in files(CHECKOUT / "take0") if not any(fnmatch(name, each) for each in _SERVER)}
    wanted |= {f"bundled/{folder}/{name}" for folder in BUNDLED for name in files(CHECKOUT / folder)}
    inside = machine.folder / "_internal"
    built = files(inside / "take0") | {"py.typed"}
    expect(built == wanted, f"it lacks {sorted(wanted - built)}, and shouldn't have {sorted(built - wanted)}")
    strays = [name for name in _SERVER_LIBRARIES if (inside / name).exists()]
    expect(not strays, f"it has the score server's {strays}")
    licences = machine.folder / "licences"
    texts = re.findall(r"Text: +(.*)", (licences / "README.txt").read_text("utf-8"))
    missing = [name for line in texts for name in line.split(", ") if not (licences / name).exists()]
    expect(texts and not missing, f"these licences are missing: {missing}")
    return f"the game's {len(built)} files, {len(texts)} parts' licences, and no score server"


def desktop(machine: Linux) -> str:
    if isinstance(machine, Windows):
        for program, title in PROGRAMS.items():
            for suffix, wanted in ((".exe", _WINDOW_PROGRAM), (".com", _CONSOLE_PROGRAM)):
                image = (machine.folder / (program + suffix)).read_bytes()
                [header] = struct.unpack_from("<I", image, 0x3C)
                [subsystem] = struct.unpack_from("<H", image, header + 92)
                expect(subsystem == wanted, f"{program}{suffix} has subsystem {subsystem}")
                labelled = all(text.encode("utf-16-le") in image for text in (title, __version__))
                expect(labelled, f"{program}{suffix} lacks its name or version")
        return "each program has its name and version, and only the .com files have a console"
    usual = machine.desk.environment
    subprocess.run([machine.folder / "add-to-desktop.sh"], env=usual, check=True, capture_output=True)
    chart = CHECKOUT / "charts" / "undertow-4k-hard.note"
    with machine.window([shutil.which("gio"), "open", str(chart)]):
        wait_for("the chart's window", lambda: not machine.desk.is_empty())
        time.sleep(5)
        machine.picture("opened")
        expect(machine.processes(f"take0-play\0{chart}"), "the game isn't running with the chart")
    return "after add-to-desktop.sh, the desktop opens a .note file with the game"


def menu_time(machine: Linux) -> str:
    def seconds(command: list, variables: dict[str, str]) -> float:
        start_s = time.perf_counter()
        with machine.window(command, **variables):
            wait_for("the menu", machine.desk.shows_menu, step_s=0.01)
            return time.perf_counter() - start_s

    starts = (machine.installed_game(), (machine.clicked("take0-play"), {}))
    _warm_up, *rounds = [[seconds(*start) for start in starts] for _ in range(1 + _STARTS)]
    with machine.window(machine.clicked("take0-play")):
        wait_for("the menu", machine.desk.shows_menu)
        time.sleep(2)
        machine.picture("menu")
    installed_s, built_s = map(statistics.median, zip(*rounds, strict=True))
    figures = f"{built_s:.2f} s against {installed_s:.2f} s installed: {built_s / installed_s:.2f} times"
    expect(built_s <= _SLOWEST_START * installed_s, figures)
    return figures


def play(machine: Linux) -> str:
    """The notes are so dense that presses at any time hit some."""
    notes = sorted(Note(ms, lane, ms) for ms in range(500, 6500, 250) for lane in range(4))
    save(
        Chart(4, tuple(notes), Grid.steady(120), ChartInfo(title="Keys")),
        chart := machine.files / "채보 1.note",
    )
    replay = machine.files / "기록 1.json"
    words = (chart, "--song", _MP3, "--mod", "no-fail", "--json", "--save-replay", replay)
    program = machine.folder / ("take0-play.exe" if isinstance(machine, Windows) else "take0-play")
    with machine.desk.recording(), machine.window(machine.command(program, *words), piped=True) as game:
        wait_for("the window", lambda: not machine.desk.is_empty())
        [process] = machine.processes("take0-play")
        pythons = [line for line in (process / "maps").read_text().splitlines() if "python" in line.lower()]
        outside = [line for line in pythons if str(machine.folder) not in line]
        expect(pythons and not outside, f"it uses a Python outside the build: {outside[:1]}")
        rounds = itertools.count(1)

        def play_on() -> bool:
            machine.desk.press("d", "f", "j", "k")
            if next(rounds) % 10 == 0:  # a busy machine may have paused the game
                machine.desk.press("Return")
            if 3 < machine.desk.heard_s() < _SURELY_HEARD_S:
                machine.picture("play")
            return game.poll() is not None

        wait_for("the run to end", play_on, step_s=0)
        expect(game.returncode == 0, f"the run ended with {game.returncode}")
        result = json.loads(game.stdout.read())
    lanes = {row[2] for row in json.loads(replay.read_text("utf-8-sig"))["inputs"] if row[1] == "down"}
    hits = len(result["errors_ms"])
    expect(lanes == {0, 1, 2, 3} and hits > len(notes) / 3, f"{hits} hits, in lanes {lanes}")
    again = json.loads(machine.output("take0-play", chart, "--replay", replay, "--headless", "--json"))
    expect(again["score"] == result["score"], "the replay gives another score")
    heard_s = machine.desk.heard_s()
    expect(heard_s > _SURELY_HEARD_S, f"the sound server heard only {heard_s} s")
    return f"{hits} of {len(notes)} notes hit with real keys, {heard_s} s of sound, and the replay agrees"


def draft(machine: Linux) -> str:
    song = Path(shutil.copy(_MP3, machine.files / "새 노래.mp3"))
    built, usual = machine.files / "built.note", machine.files / "usual.note"
    flags = ("--keys", "4", "--seed", "1", "-o")
    machine.output("take0-make", "draft", song, *flags, built)
    with redirect_stdout(None):
        expect(make.main(["draft", str(song), *flags, str(usual)]) == 0, "the checkout can't draft")
    count, wanted = len(load(built).notes), len(load(usual).notes)
    expect(abs(count - wanted) <= wanted / 20, f"{count} notes, where the checkout drafts {wanted}")
    before = _library(machine)
    with machine.window(machine.clicked("take0-play", song)):

        def accept_offer() -> set[Path]:
            machine.desk.press("Return")
            return _library(machine) - before

        wait_for("a draft in the library", accept_offer, step_s=1)
        time.sleep(8)
        machine.picture("draft")
    return f"{count} notes by command (the checkout: {wanted}), and a dropped MP3 is drafted into the library"


def import_packs(machine: Linux) -> str:
    """One that the build exports, and one whose Shift JIS title needs chardet's data."""
    exported, by_hand = machine.files / "꾸러미 1.osz", machine.files / "꾸러미 2.zip"
    machine.output("take0-make", "export", CHECKOUT / "charts" / "undertow-4k-hard.note", "-o", exported)
    title = "夜空のメロディーを聴かせて"
    simfile = (
        f"#TITLE:{title};#MUSIC:a.mp3;#BPMS:0=120;#NOTES:dance-single::Easy:1::\n1000\n0100\n0010\n0001\n;"
    )
    with zipfile.ZipFile(by_hand, "w") as pack:
        pack.writestr("Pack/Song/a.sm", simfile.encode("cp932"))
        pack.write(_MP3, "Pack/Song/a.mp3")
    before = _library(machine)
    with machine.window(machine.clicked("take0-play", exported, by_hand)):
        wait_for("two imported charts", lambda: len(_library(machine) - before) == 2)
        time.sleep(2)
        machine.picture("import")
    titles = {load(chart).info.title for chart in _library(machine) - before}
    expect(titles == {title, "Undertow"}, f"the titles are {titles}")
    return "two packs that were dropped together are in the library"


def scan(machine: Linux) -> str:
    (folder := machine.files / "many").mkdir()
    for number in range(_SCANNED_CHARTS):
        shutil.copy(CHECKOUT / "charts" / "undertow-4k-hard.note", folder / f"{number}.note")

    def has_chart_open(process: Path) -> bool:
        with suppress(OSError):
            return any(file.readlink().suffix == ".note" for file in (process / "fd").iterdir())
        return False

    with machine.window(machine.clicked("take0-play", folder)):
        wait_for("a reading process", lambda: machine.processes("--multiprocessing-fork"))
        readers = machine.processes("--multiprocessing-fork")
        wait_for("it to read a chart", lambda: any(map(has_chart_open, readers)), step_s=0)
    return "another process reads charts"


def ffmpeg(machine: Linux) -> str:
    (song := machine.files / "노래.m4a").write_bytes(b"\0\0\0\x20ftypM4A " + bytes(200))
    message = machine.run("take0-make", "tempo", song).stderr
    expect(("winget" if isinstance(machine, Windows) else "apt") in message, f"the advice is: {message}")
    if isinstance(machine, Windows):
        return "the message names winget"
    spy = machine.folder / "ffmpeg"
    spy.write_text('#!/bin/sh\necho "$LD_LIBRARY_PATH" > "$0.saw"; exit 1\n')
    spy.chmod(0o755)
    machine.run("take0-make", "tempo", song, LD_LIBRARY_PATH="/the/players/own")
    seen = spy.with_suffix(".saw")
    expect(seen.exists(), "the ffmpeg beside the build wasn't run")
    expect(seen.read_text() == "/the/players/own\n", f"ffmpeg's library path is {seen.read_text()}")
    return "the message names apt; one beside the build is run, with the player's own library path"


def https(machine: Linux) -> str:
    """A stand-in board on this machine, which only notes that it was reached."""
    key, certificate, reached = machine.root / "key.pem", machine.root / "certificate.pem", []
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    command += ["-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)

    class Board(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            reached.append(self.path)
            self.send_error(401)

        do_POST = do_GET

        def log_message(self, *_: object) -> None:
            pass

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with HTTPServer(("127.0.0.1", 0), Board) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        words = ("take0-config", "board", "sign-in", f"https://localhost:{server.server_port}", "name")
        refusal = machine.run(*words, typed="a password\n").stderr
        # After a refusal truststore asks again, with a structure that is too new for Wine 8.
        causes = ("certificate", "invalid parameter") if isinstance(machine, Windows) else ("certificate",)
        is_refused = not reached and any(cause in refusal for cause in causes)
        expect(is_refused, f"an unknown certificate gave: {refusal}")
        machine.trust(certificate)
        answer = machine.run(*words, typed="a password\n").stderr
        server.shutdown()
    expect(reached, f"a trusted certificate gave: {answer}")
    return "an unknown certificate is refused, and a trusted one is accepted"


def crashes(machine: Linux) -> str:
    def read_box(picture: str, logged: str) -> None:
        """The log comes first, and is waited for, because a crashed window may still be on the screen."""
        wait_for("the last window to go", machine.desk.is_empty)
        with machine.window(machine.clicked("take0-play")):
            wait_for("a log", lambda: any(logged in log.read_text("utf-8") for log in logs.glob("*.log")))
            wait_for("a message box", lambda: not machine.desk.is_empty())
            time.sleep(1)
            machine.picture(picture)
            expect(not machine.desk.shows_menu(), "the menu came in place of a box")

    logs = machine.data / "logs"
    expect(not list(logs.glob("*.log")), "an earlier step has left a crash log")
    navigator = machine.folder / "_internal" / "take0" / "app" / "navigator.py"
    navigator.with_suffix(".pyc").unlink()
    navigator.write_text("import faulthandler\ndef Program(*_): faulthandler._read_null()\n")
    expect(machine.run("take0-play").returncode, "the planted fault didn't end the game")
    read_box("native-crash", logged="run_window")
    navigator.unlink()
    read_box("error", logged="take0.app.navigator")
    return "a native crash and an error each leave a log, and a box says so"


def _library(machine: Linux) -> set[Path]:
    return set((machine.data / "songs").rglob("*.note"))


# The last one breaks the build.
STEPS = (commands, contents, desktop, menu_time, play, draft, import_packs, scan, ffmpeg, https, crashes)
