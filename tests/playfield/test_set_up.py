"""Each look, from its setting to the pixels of a song."""

import numpy as np
import pygame
import pytest
from PIL import Image

from take0.chart import Grid
from take0.playfield.snaps import snap_color, snap_palette
from take0.store.settings.model import Settings
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.windowed import song_folder

NOTES = (tap(100), tap(200), tap(1000, 1), tap(9000))


@pytest.fixture
def shot(driver, tmp_path):
    def take(keys=4, at_ms=500, notes=NOTES, **looks):
        """The pixels of a song, indexed [x, y] at a quarter of the layout's size."""
        driver.program.preferences.restore_defaults()
        driver.program.preferences.change(**{f"{keys}k.{name}": value for name, value in looks.items()})
        path = song_folder(tmp_path / "song", chart_of(*notes, keys=keys))
        driver.program.play(FreePlay(path=path, auto=True))
        driver.wait(60)
        driver.wait_until(at_ms)
        pixels = pygame.surfarray.array3d(driver.app.canvas.surface).astype(int)
        driver.app.pop()
        return pixels

    return take


def bright_middle(pixels):
    return np.argwhere(pixels.max(axis=2) > 200).mean(axis=0) * 4


@pytest.mark.parametrize(("position", "x"), [("left", 254), ("right", 938)])
def test_a_note_is_where_the_looks_put_it(shot, position, x):
    off = dict.fromkeys(["judgment_position", "combo_position", "error_bar_position"], "off")
    pixels = shot(field_position=position, hit_position=254, speed=2.2, note_shape="circles", **off)
    left = (x - 60) // 4
    found = bright_middle(pixels[left : left + 30, :100])
    assert found == pytest.approx((x - 4 * left, 720 - 254 - 500 * 0.484), abs=5)


@pytest.mark.parametrize(("name", "y"), [("combo", 172), ("judgment", 410), ("error_bar", 446)])
def test_feedback_moves_or_goes(shot, name, y):
    def height(**looks):
        changed = np.abs(shot(**looks) - without)[130:190].max(axis=2) > 12
        return np.argwhere(changed)[:, 1].mean() * 4

    without = shot(**{f"{name}_position": "off"})
    assert height() == pytest.approx(y, abs=12)
    raised = getattr(Settings(), f"{name}_position") + 100
    assert height(**{f"{name}_position": raised}) == pytest.approx(y - 100, abs=12)


@pytest.mark.parametrize("name", ["bar_lines", "hit_effects"])
def test_switching_off_takes_light_away(shot, name):
    assert shot(at_ms=240, speed=1, **{name: False}).sum() < shot(at_ms=240, speed=1).sum()


@pytest.mark.parametrize(("keys", "has_gold"), [(4, True), (7, False)])
def test_no_gold_word_lies_on_a_gold_lane(shot, keys, has_gold):
    word = shot(keys)[135:185, 97:107]
    assert (word[..., 0] - word[..., 2] > 60).any() == has_gold


def test_a_wide_picture_keeps_its_ends(shot, tmp_path):
    picture = Image.new("RGB", (400, 100), (0, 0, 255))
    picture.paste((255, 0, 0), (0, 0, 40, 100))
    (tmp_path / "song").mkdir()
    picture.save(tmp_path / "song" / "albumart.jpg")
    assert shot(background_dim=0)[4, 90] == pytest.approx((255, 0, 0), abs=8)
    assert shot(background_dim=50)[4, 90, 0] == pytest.approx(130, abs=8)
    assert shot(whole_picture=False)[4, 90, 0] < 40


def test_snap_colours_follow_the_beat(shot):
    red, blue, purple, yellow, *_, grey = snap_palette(False)
    colors = [snap_color(Grid.steady(120), time_ms, False) for time_ms in (999, 1250, 1167, 1375, 1010)]
    assert colors == [red, blue, purple, yellow, grey]
    note = (149, round((566 - 500 * 0.625) / 4))
    assert shot()[note][0] < 120
    assert tuple(shot(snap_colors=True)[note]) in [pytest.approx(c, abs=45) for c in snap_palette(False)[:4]]


def test_arrows_point_left_down_up_and_right(shot):
    notes = [tap(100), *(tap(1000, lane) for lane in range(4))]
    pixels = shot(notes=notes, note_shape="arrows", bar_lines=False)
    lefts = (116, 138, 160, 182)
    leans = np.array([bright_middle(pixels[left : left + 22, 50:76]) for left in lefts])
    assert [leans[:, 0].argmin(), leans[:, 1].argmax(), leans[:, 1].argmin(), leans[:, 0].argmax()] == [
        0,
        1,
        2,
        3,
    ]
