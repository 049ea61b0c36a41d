"""Records that click on their beats, floors that are soon left, and a player who presses on the beat."""

from take0.crypt import run as rules
from take0.crypt.dancers import HARROW
from take0.crypt.world import Floor, World
from take0.cryptview.view import CryptView
from take0.screens.crypt.record import Record
from tests.builders import write_clicks

FIRST_MS = 130


def click_record(folder, bpm, beats=16, key=""):
    clicks_ms = [FIRST_MS + beat * 60_000 / bpm for beat in range(beats + 1)]
    path = write_clicks(folder / f"{bpm}.wav", clicks_ms[:-1], round(clicks_ms[-1]), channels=1)
    return Record(f"At {bpm}", path, bpm, FIRST_MS, key)


def use_corridors(monkeypatch, steps, dancer=HARROW):
    """Every floor is empty, and its hole lies `steps` to the right."""

    def corridor(seed, number, bee):
        ground = frozenset((column, 5) for column in range(1, steps + 2))
        return World(Floor(number, dancer, ground, (1, 5), (steps + 1, 5)), bee, (1, 5), frozenset(), (), ())

    monkeypatch.setattr(rules, "enter_floor", corridor)


def skip_drawing(monkeypatch):
    """The floor's pictures take far longer than the rest of a test."""
    for method in ("prepare", "draw"):
        monkeypatch.setattr(CryptView, method, lambda *_: None)


def start(driver, order):
    screen = driver.program.crypt_screen(order)
    driver.app.push(screen)
    await_clock(driver)
    return screen


def await_clock(driver):
    while not driver.top.transport.playing:
        for opening in list(driver.top.crate._openings.values()):
            opening.wait()
        driver.wait(20)


def on_beat(driver, key, late_ms=0):
    run = driver.top.run
    driver.wait_until(run.time_of(run.beat) + late_ms)
    driver.key(key, True)
    driver.key(key, False)
