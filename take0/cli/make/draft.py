"""take0-make draft, and the options for a song's grid that it shares with record."""

import argparse
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from take0.analysis.draft.levels import LEVELS
from take0.chart import load, save
from take0.chart.model import KEY_MODES, MAX_TIME_MS
from take0.cli.overwriting import CHART, add_force, check_output
from take0.cli.program import chosen_code_page, number_from, warn
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.store.paths import Paths
from take0.store.profile import Profile

if TYPE_CHECKING:
    from take0.audio.song import Song
    from take0.charting.drafting import Drafter
    from take0.charting.setup import Setup


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("draft", help="write a chart by listening to a song")
    add_song_and_grid(parser)
    parser.add_argument("--level", choices=LEVELS, default="normal")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same chart")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.note")
    add_force(parser)
    parser.set_defaults(run=_draft)


def add_song_and_grid(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("song", type=Path, metavar="SONG")
    add("--keys", type=int, choices=KEY_MODES, default=6, metavar="K", help="4 to 8 (default 6)")
    bpm, time_ms = number_from(0.001, 100_000), number_from(-MAX_TIME_MS, MAX_TIME_MS)
    add("--bpm", type=bpm, metavar="B", help="the tempo, if not the remembered or detected one")
    add("--beat-ms", type=time_ms, metavar="MS", help="the time of the first beat")


def setup_from(arguments: argparse.Namespace, song: "Song", md5: str) -> "Setup":
    """The setup for a take. With --bpm alone the first beat is at 0, as in the Flash game."""
    from take0.analysis.tempo.finder import TempoListener
    from take0.charting.drafting import tuned
    from take0.charting.song_tempo import listen

    setup = _known_setup(song.path, md5)
    if arguments.bpm is not None:
        setup = replace(setup, tempo=setup.tempo._replace(time_ms=0.0, bpm=arguments.bpm), tempo_source="set")
    elif setup.tempo_source != "remembered":
        listener = TempoListener()
        listen(song, lambda share: None, listener)
        setup, estimate = tuned(setup, listener)
        _refuse_doubt(estimate.problem, song.path)
    return _with_first_beat(replace(setup, keys=arguments.keys), arguments.beat_ms)


def into_library(path: Path, code_page: str | None) -> Path:
    """Save a 4K draft at the normal level, for take0-play when nobody is there to choose."""
    return _drafter(path, None, None, code_page).keep(Paths.from_environment().songs, 4, "normal")


def _draft(arguments: argparse.Namespace) -> int:
    check_output(arguments.output, CHART, arguments.force)
    if not arguments.force and _is_someones_work(arguments.output):
        raise Take0Error(
            "this chart isn't a draft, so it won't be overwritten without --force", arguments.output
        )
    drafter = _drafter(arguments.song, arguments.bpm, arguments.beat_ms)
    chart = drafter.chart(arguments.keys, arguments.level, arguments.seed)
    save(chart, arguments.output)
    with closing(Profile(Paths.from_environment(), warn)) as scores:
        # So that the game finds the song, wherever the chart is.
        scores.song_files[drafter.md5] = arguments.song.absolute()
    print(f"{arguments.output}: {len(chart.notes):,} notes at {chart.bpm:.6g} BPM")
    return 0


def _is_someones_work(path: Path) -> bool:
    try:
        chart = load(path)
    except Take0Error:
        return False
    return chart.modified or not chart.info.draft


def _drafter(path: Path, bpm: float | None, beat_ms: float | None, code_page: str | None = None) -> "Drafter":
    from take0.audio.song import Song
    from take0.charting.drafting import Drafter

    song, md5 = Song.open(path, Paths.from_environment().cache), md5_of(path)
    if song.damage:
        warn(song.damage)
    setup = _known_setup(path, md5, code_page)
    if bpm is not None:
        source = "given" if beat_ms is None else "set"
        setup = replace(setup, tempo=setup.tempo._replace(time_ms=0.0, bpm=bpm), tempo_source=source)
    drafter = Drafter.listening(song, md5, setup, lambda share: None)
    if bpm is None:
        _refuse_doubt(drafter.doubt, path)
    else:  # the beat that was heard serves if it is of this tempo, or of its half or double
        heard = drafter.setup.tempo
        fits = not drafter.doubt and any(abs(heard.bpm * factor - bpm) < 0.1 for factor in (0.5, 1, 2))
        tempo = heard._replace(bpm=bpm) if fits else setup.tempo
        drafter = replace(drafter, setup=replace(setup, tempo=tempo))
    return replace(drafter, setup=_with_first_beat(drafter.setup, beat_ms))


def _known_setup(path: Path, md5: str, code_page: str | None = None) -> "Setup":
    from take0.charting.setup import setup_for

    with closing(Profile(Paths.from_environment(), warn)) as scores:
        return setup_for(path, scores.tempos.get(md5), chosen_code_page(code_page))


def _with_first_beat(setup: "Setup", beat_ms: float | None) -> "Setup":
    return setup if beat_ms is None else replace(setup, tempo=setup.tempo._replace(time_ms=beat_ms, beat=0.0))


def _refuse_doubt(problem: str, path: Path) -> None:
    if problem:
        raise Take0Error(f"{problem}. Tap the tempo in take0-make, or give it --bpm and --beat-ms", path)
