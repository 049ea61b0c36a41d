"""A song to play in a whole program, and ways to read the 1280 × 720 window and the sound as a player does."""

import numpy as np

from take0.chart import save
from take0.cli import config, play
from tests.builders import chart_of, write_clicks
from tests.program import SAMPLE_RATE, Program

LINE_Y = 566
PX_PER_S = 625  # at the default speed
LANE_X = (480, 568, 656, 744)  # of 4K, clear of the words in the middle for the outer lanes
FIRST_CLICK_MS = 100


def set_up(**settings):
    for name, value in settings.items():
        assert config.main(["set", name, str(value)]) == 0


def song(folder, *notes, clicks_ms=(), **chart_options):
    """Write a chart, and a song that clicks at FIRST_CLICK_MS and `clicks_ms`. Returns the chart's path."""
    chart = chart_of(*notes, **chart_options)
    write_clicks(folder / "song.wav", (FIRST_CLICK_MS, *clicks_ms), chart.end_ms + 500)
    path = folder / "notedata" / f"{chart.keys}key.note"
    save(chart, path)
    return path


def playing(*arguments):
    """take0-play. With --json it goes straight to the song, and ends with it."""
    return Program(play.main, *arguments, "--json")


def clicks_heard_s(game):
    loud = np.flatnonzero(np.abs(game.sound()[:, 0]) > 0.05)
    return [game.heard_s(frame) for frame in loud[np.diff(loud, prepend=-SAMPLE_RATE) > SAMPLE_RATE // 10]]


def song_start_s(game, rate=1):
    """Listen for the first click, and tell from it when the start of the song was heard."""
    game.wait_for(lambda: clicks_heard_s(game))
    return clicks_heard_s(game)[0] - FIRST_CLICK_MS / 1000 / rate


def notes_seen(game, x, top=0, bottom=LINE_Y - 35):
    """The heights of the bright things in the lane at `x`, from the top."""
    bright = np.flatnonzero(game.pixels()[top:bottom, x].max(axis=1) > 150) + top
    groups = np.split(bright, np.flatnonzero(np.diff(bright) > 4) + 1)
    return [(group[0] + group[-1]) / 2 for group in groups if len(group) > 6]
