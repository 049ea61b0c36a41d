"""The song and tempo options that take0-make draft and record share."""

import argparse
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from take0.chart import Grid
from take0.chart.model import KEY_MODES, MAX_TIME_MS
from take0.charting.tempo_map import recounted, shifted, tempo_text
from take0.cli.program import chosen_code_page, number_from, warn
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.store.paths import Paths
from take0.store.profile import Profile

if TYPE_CHECKING:
    from take0.analysis.tempo.finder import Alternative
    from take0.audio.song import Song
    from take0.charting.drafting import Drafter
    from take0.charting.setup import Setup

DEFAULT_KEYS = 6


def add_song_and_grid(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("song", type=Path, metavar="SONG")
    add("--keys", type=int, choices=KEY_MODES, metavar="K", help=f"4 to 8 (default {DEFAULT_KEYS})")
    bpm, time_ms = number_from(0.001, 100_000), number_from(-MAX_TIME_MS, MAX_TIME_MS)
    add("--bpm", type=bpm, metavar="B", help="one steady tempo, in place of the remembered or detected map")
    add("--beat-ms", type=time_ms, metavar="MS", help="the time of the first beat")


def setup_from(arguments: argparse.Namespace, song: "Song", md5: str) -> "Setup":
    """The setup for a take. With --bpm alone the first beat is at 0, as in the Flash game."""
    from take0.analysis.tempo.finder import TempoListener
    from take0.charting.drafting import tuned
    from take0.charting.song_tempo import listen

    setup = _known_setup(song.path, md5)
    if arguments.bpm is not None:
        setup = replace(setup, grid=_steady(setup.grid, arguments.bpm), tempo_source="set")
    elif setup.tempo_source != "remembered":
        listener = TempoListener()
        listen(song, lambda share: None, listener)
        setup, estimate = tuned(setup, listener)
        _report_doubt(estimate.problem, estimate.rival, song.path)
    return _with_first_beat(replace(setup, keys=arguments.keys or DEFAULT_KEYS), arguments.beat_ms)


def drafter_for(
    path: Path, bpm: float | None, beat_ms: float | None, code_page: str | None = None
) -> "Drafter":
    from take0.audio.song import Song
    from take0.charting.drafting import Drafter

    song, md5 = Song.open(path, Paths.from_environment().cache), md5_of(path)
    if song.damage:
        warn(song.damage)
    setup = _known_setup(path, md5, code_page)
    if bpm is not None:
        setup = replace(
            setup, grid=_steady(setup.grid, bpm), tempo_source="given" if beat_ms is None else "set"
        )
    drafter = Drafter.listening(song, md5, setup, lambda share: None)
    if bpm is None:
        _report_doubt(drafter.doubt, drafter.rival, path)
    else:  # the beat that was heard serves if it is of this tempo, or of its half or double
        heard = drafter.setup.grid.tempos[0]
        fits = not drafter.doubt and any(abs(heard.bpm * factor - bpm) < 0.1 for factor in (0.5, 1, 2))
        drafter = drafter.on_grid(Grid((heard._replace(bpm=bpm),)) if fits else setup.grid)
    return replace(drafter, setup=_with_first_beat(drafter.setup, beat_ms))


def _known_setup(path: Path, md5: str, code_page: str | None = None) -> "Setup":
    from take0.charting.setup import setup_for

    with closing(Profile(Paths.from_environment(), warn)) as scores:
        return setup_for(path, scores.tempos.get(md5), chosen_code_page(code_page))


def _steady(known: Grid, bpm: float) -> Grid:
    return Grid((known.tempos[0]._replace(time_ms=0.0, bpm=bpm),))


def _with_first_beat(setup: "Setup", beat_ms: float | None) -> "Setup":
    """Put a downbeat at `beat_ms`. A map moves by at most half a beat for it, so its changes stay with the music."""
    if beat_ms is None:
        return setup
    grid = setup.grid
    if len(grid.tempos) == 1:
        return replace(setup, grid=Grid((grid.tempos[0]._replace(time_ms=beat_ms, beat=0.0),)))
    tempo = grid.tempo_at(beat_ms)
    beat = tempo.beat_at(beat_ms)
    grid = shifted(recounted(grid, later_beats=round(beat)), (beat - round(beat)) * tempo.beat_ms)
    return replace(setup, grid=grid)


def _report_doubt(problem: str, rival: "Alternative | None", path: Path) -> None:
    if problem:
        raise Take0Error(f"{problem}. Tap the tempo in take0-make, or give it --bpm and --beat-ms", path)
    if rival:
        reading = f"{tempo_text(rival.grid)} from {rival.beat_ms:g} ms"
        warn(f"{path.name}: {reading} fits nearly as well. Open the song in take0-make to hear both.")
