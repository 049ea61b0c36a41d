"""take0-make draft."""

import argparse
import re
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from take0.analysis.draft.levels import LEVELS
from take0.analysis.draft.options import STYLES, DraftOptions
from take0.chart import Chart, Grid, load, save
from take0.chart.model import KEY_MODES
from take0.charting.tempo_map import tempo_text
from take0.cli.make.song_grid import DEFAULT_KEYS, add_song_and_grid, drafter_for
from take0.cli.overwriting import CHART, add_force, check_output
from take0.cli.program import number_from, warn
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.charting import MAX_DIFFICULTY

if TYPE_CHECKING:
    from take0.charting.drafting import Span

_NEAR_TARGET = 0.15  # a draft further than this share from its target difficulty gets a warning


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("draft", help="write a chart by listening to a song")
    add_song_and_grid(parser)
    add = parser.add_argument
    add("--level", choices=LEVELS, default="normal")
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same chart")
    add("--style", choices=STYLES, default="", help="what the draft leans toward (default: a mix)")
    add("--holds", action=argparse.BooleanOptionalAction, default=True, help="whether there are holds")
    add("--bars", type=_bar_range, metavar="FIRST-LAST", help="only these bars, counted from 1")
    add_one = parser.add_mutually_exclusive_group().add_argument
    about = "aim at this difficulty, as check prints it, in place of a level"
    add_one("--difficulty", type=number_from(0.1, MAX_DIFFICULTY), metavar="X", help=about)
    add_one("--keep-rhythm", type=Path, metavar="CHART", help="keep this chart's times, and choose its lanes")
    add_one("--set", action="store_true", help="write every level: OUT-easy.note to OUT-expert.note")
    add("-o", "--output", type=Path, required=True, metavar="OUT.note")
    add_force(parser)
    # Released scripts may shorten --seed, --keys and --help to what the newer flags also start with.
    add("--s", "--se", dest="seed", type=int, default=argparse.SUPPRESS, help=argparse.SUPPRESS)
    add("--k", "--ke", dest="keys", type=int, choices=KEY_MODES, help=argparse.SUPPRESS)
    add("--h", action="help", help=argparse.SUPPRESS)
    parser.set_defaults(run=partial(_draft, parser))


def into_library(path: Path, code_page: str | None) -> Path:
    """Save a 4K draft at the normal level, for take0-play when nobody is there to choose."""
    drafter = drafter_for(path, None, None, code_page)
    return drafter.keep(Paths.from_environment().songs, [DraftOptions(4)], lambda share: None)[0]


def _bar_range(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", text)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise argparse.ArgumentTypeError(f"{text} is not a range of bars such as 9-16")
    return int(match[1]), int(match[2] or match[1])


def _draft(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    if arguments.style == "holds" and not arguments.holds:
        parser.error("--style holds can't go with --no-holds")
    if arguments.keep_rhythm and (arguments.bpm or arguments.beat_ms is not None or not arguments.holds):
        parser.error(
            "--keep-rhythm keeps the chart's tempo and holds, so it takes no --bpm, --beat-ms or --no-holds"
        )
    output = arguments.output
    paths = [output.parent / f"{output.stem}-{level}.note" for level in LEVELS] if arguments.set else [output]
    for path in paths:
        check_output(path, CHART, arguments.force)
        if not arguments.force and _is_someones_work(path):
            raise Take0Error("this chart isn't a draft, so it won't be overwritten without --force", path)
    charts = [_with_new_lanes(arguments)] if arguments.keep_rhythm else _drafts(arguments)
    for path, chart in zip(paths, charts, strict=True):
        save(chart, path)
        print(f"{path}: {len(chart.notes):,} notes at {tempo_text(chart.grid)}")
    with closing(Profile(Paths.from_environment(), warn)) as scores:
        # So that the game finds the song, wherever the chart is.
        scores.song_files[charts[0].info.song_hash] = arguments.song.absolute()
    return 0


def _options(arguments: argparse.Namespace, keys: int) -> DraftOptions:
    return DraftOptions(
        keys, arguments.level, arguments.difficulty, arguments.style, arguments.holds, arguments.seed
    )


def _drafts(arguments: argparse.Namespace) -> list[Chart]:
    from take0.analysis.difficulty import difficulty_of
    from take0.charting.drafting import whole_set

    drafter = drafter_for(arguments.song, arguments.bpm, arguments.beat_ms)
    span = _span(arguments.bars, drafter.setup.grid, drafter.song.length_ms, arguments.song)
    options = _options(arguments, arguments.keys or DEFAULT_KEYS)
    charts = [drafter.chart(each, span) for each in (whole_set(options) if arguments.set else [options])]
    if (target := options.difficulty) and abs((got := difficulty_of(charts[0])) / target - 1) > _NEAR_TARGET:
        warn(f"The draft's difficulty is {got:.1f}, as near to {target:g} as it came.")
    return charts


def _with_new_lanes(arguments: argparse.Namespace) -> Chart:
    """The chart of --keep-rhythm with new lanes. Its rhythm is someone's work, so it doesn't become a draft."""
    from take0.charting.drafting import new_lanes
    from take0.editing.edits import with_sounds_rejoined

    path, md5 = arguments.keep_rhythm, md5_of(arguments.song)
    chart = load(path)
    if arguments.keys not in (None, chart.keys):
        raise Take0Error(
            f"it has {chart.keys} keys, not {arguments.keys}. K in the editor changes that", path
        )
    if chart.info.song_hash.lower() not in ("", md5):
        warn("The song isn't the file that this chart was made for, so it may be out of sync.")
    span = _span(arguments.bars, chart.grid, chart.end_ms + 1, path)
    removed, added = new_lanes(chart, _options(arguments, chart.keys), span)
    if not removed:
        raise Take0Error("there are no notes there to choose lanes for", path)
    info = replace(chart.info, song_hash=md5, song_file=arguments.song.name)
    return with_sounds_rejoined(
        replace(chart, notes=tuple(sorted({*chart.notes} - removed | added)), info=info)
    )


def _span(bars: tuple[int, int] | None, grid: Grid, length_ms: float, path: Path) -> "Span":
    from take0.charting.drafting import WHOLE_SONG, bar_spans

    if bars is None:
        return WHOLE_SONG
    spans = bar_spans(grid, length_ms)
    if not (chosen := spans[bars[0] - 1 : bars[1]]):
        raise Take0Error(f"it ends in bar {len(spans)}, before bar {bars[0]}", path)
    return chosen[0][0], chosen[-1][1]


def _is_someones_work(path: Path) -> bool:
    try:
        chart = load(path)
    except Take0Error:
        return False
    return chart.modified or not chart.info.draft
