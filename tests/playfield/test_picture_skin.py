import shutil
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

from take0.cli.config import main as config
from take0.formats.skin import read_skin
from take0.playfield.field import Playfield
from take0.playfield.pattern import draw_pattern
from take0.playfield.picture_skin import files_of
from take0.playfield.view import View
from take0.store.skins import Skins
from take0.ui.render.window import unseen_canvas
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.formats.test_skin import osk, png
from tests.windowed import song_folder

SAMPLE = Path(__file__).parents[1] / "fixtures" / "skin-v1"
GREEN, BLUE = (1, 250, 2), (3, 4, 251)


def shows(driver, color):
    return (pygame.surfarray.array3d(driver.app.canvas.surface) == color).all(axis=2).any()


def play(driver, tmp_path):
    driver.program.play(
        FreePlay(path=song_folder(tmp_path / "song", chart_of(tap(1000), tap(9000))), auto=True)
    )
    driver.wait(60)
    driver.wait_until(700)


@pytest.mark.parametrize("look", ["bars", "circles", "arrows", "neon"])
def test_a_built_in_look_written_as_a_skin_has_the_same_pixels(driver, look):
    canvas = unseen_canvas((1920, 1080))
    pictures = read_skin(driver.program.skins.add("mine", files_of(look, canvas)))
    assert not pictures.faults

    def pixels(keys, **view):
        draw_pattern(canvas, Playfield(keys, View(**view)), "abcdefgh", None)
        return pygame.surfarray.array3d(canvas.surface.subsurface((560, 0, 800, 1080))).astype(np.int16)

    for keys in (4, 7):
        assert np.abs(pixels(keys, skin=look) - pixels(keys, skin="pixel", pictures=pictures)).max() <= 3


def test_a_changed_skin_is_read_again_between_songs(driver):
    folder = shutil.copytree(SAMPLE, driver.program.paths.skins / "Mine")
    driver.program.preferences.change(**{"4k.skin": "mine"})
    driver.app.push(driver.program.settings_screen())
    driver.wait(600)
    assert driver.program.lanes.view(5).pictures is None
    before = driver.program.lanes.view(4).pictures
    driver.wait(600)
    assert driver.program.lanes.view(4).pictures is before
    Image.new("RGBA", (40, 11), BLUE).save(folder / "note.png")
    driver.wait(600)
    assert driver.program.lanes.view(4).pictures.modes[4].parts["note"][0].image.getpixel((0, 0))[:3] == BLUE


def test_a_dropped_osu_skin_is_played_with_no_look_at_the_disk(driver, tmp_path, monkeypatch):
    driver.app.push(driver.program.settings_screen())
    driver.drop(
        osk(tmp_path, {"mania-note1.png": png(40, 20, GREEN), "mania-hit300g.png": png(99, 40, BLUE)})
    )
    assert driver.program.preferences.settings.skin == "Theirs"
    play(driver, tmp_path)
    monkeypatch.setattr(Skins, "_stamp", None)
    assert shows(driver, GREEN)
    driver.wait_until(1350)
    assert shows(driver, BLUE)


@pytest.mark.parametrize("text", ["version = ", 'version = 1\n[4k]\nnote = "gone.png"'])
def test_a_broken_skin_is_named_once_and_the_song_plays(driver, tmp_path, text):
    told = []
    driver.program.lanes.skins = skins = Skins(driver.program.paths, told.append)
    skins.add("mine", {"skin.toml": text.encode()})
    driver.program.preferences.change(skin="mine")
    play(driver, tmp_path)
    driver.wait_until(1200)
    assert driver.top.run.judge.combo == 1
    assert len(told) == 1
    assert "mine" in told[0]
    assert "skin.toml" in told[0]


def test_the_command_line_adds_and_chooses_skins(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TAKE0_HOME", str(tmp_path / "home"))
    assert config(["add-skin", str(osk(tmp_path, {"mania-note1.png": png(4, 2)}))]) == 0
    assert config(["set", "7k.skin", "HONEYCOMB"]) == 0
    assert config(["set", "skin", "nothing"]) != 0
    capsys.readouterr()
    for command in (["get", "skin"], ["get", "7k.skin"], ["skins"]):
        config(command)
    said = capsys.readouterr()
    assert said.out.startswith("Theirs\nhoneycomb\nhoneycomb: ")
    assert not said.err
