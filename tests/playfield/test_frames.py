"""A frame of play is drawn on top of the last, with kept blits. It must equal one that is drawn from nothing."""

import random
from dataclasses import replace

import pygame
import pytest

from take0.rules import Conditions, Input, autoplay
from take0.ways.way import Way
from tests.builders import chart_of, hold, tap
from tests.windowed import song_folder

_NOTES = [
    (hold(at, at + 250, step % 4) if step % 5 == 0 else tap(at, step % 4))
    for step, at in enumerate(range(200, 7000, 70))
]


def sloppy_run(chart, conditions):
    """It is early, late and sometimes absent, and asks for fever all the time."""
    chance, replay = random.Random(1), autoplay(chart, conditions)
    inputs = [
        event._replace(time_ms=event.time_ms + chance.randint(-45, 45))
        for event in replay.inputs
        if chance.random() > 0.02
    ]
    return replace(replay, inputs=(*inputs, *(Input(at, "fever") for at in range(0, 7000, 900))))


@pytest.mark.parametrize(
    ("look", "mods"),
    [
        ({}, ()),
        ({"upward_scroll": True, "field_position": "left", "lane_cover": 40}, ()),
        ({"note_shape": "arrows", "snap_colors": True, "hit_position": 100}, ("fade-in",)),
        ({"skin": "honeycomb", "field_position": "right", "reduced_flashing": True}, ()),
    ],
)
def test_a_frame_drawn_on_the_last_equals_one_drawn_whole(driver, tmp_path, monkeypatch, look, mods):
    chart, conditions = chart_of(*_NOTES), Conditions(mods)
    driver.program.preferences.change(**look)
    path = song_folder(tmp_path / "song", chart, 9000)
    driver.program.play(Way(path=path, conditions=conditions, script=sloppy_run(chart, conditions)))
    driver.wait(60)
    app, game = driver.app, driver.top
    screen = app.canvas.surface.copy()  # gets only what is sent to the window

    def update(rects):
        for rect in rects:
            screen.blit(app.canvas.surface, rect, rect)

    monkeypatch.setattr(pygame.display, "update", update)
    monkeypatch.setattr(pygame.display, "flip", lambda: screen.blit(app.canvas.surface))
    tiers = set()
    while game.time_ms < 7000:
        game.playfield.view = replace(game.playfield.view, speed=2 + len(tiers) / 2)
        driver.wait(900, frame_ms=30)
        tiers.add(game.run.judge.tier)
        assert not app.canvas.fresh
        on_the_last = pygame.image.tobytes(screen, "RGB")
        app.canvas.surface.fill((255, 0, 255))
        app.redraw()
        app.draw()
        assert on_the_last == pygame.image.tobytes(screen, "RGB"), game.time_ms
    assert len(tiers) > 1
