"""Command line: `python -m tools.compose [songs|covers|charts|check]`."""

import argparse
import sys
from pathlib import Path

from take0.chart import load

from . import measure
from .charts import write_charts
from .covers import write_cover
from .encode import write_song
from .mixer import render
from .score import Score
from .tunes import SCORES

STAGES = ("songs", "covers", "charts", "check")
CHECKOUT = Path(__file__).resolve().parents[2]


def check(score: Score, root: Path, spectrograms: Path | None) -> bool:
    audio = measure.decode(root / "songs" / score.song_file)
    charts = [load(path) for path in (root / "charts").glob(f"{score.slug}-*.note")]
    result = measure.measure(score, audio, (note.time_ms for chart in charts for note in chart.notes))
    print(f"{score.slug:18} {result.summary}")
    if spectrograms:
        spectrograms.mkdir(parents=True, exist_ok=True)
        measure.write_spectrogram(score, audio, spectrograms / f"{score.slug}.png")
    return result.passes


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.compose", description="Make the bundled songs.")
    parser.add_argument("stage", nargs="?", choices=STAGES, help="run one stage (default: all, in order)")
    parser.add_argument("--song", choices=[score.slug for score in SCORES], help="only this song")
    parser.add_argument("--root", type=Path, default=CHECKOUT, help="folder that holds songs/ and charts/")
    parser.add_argument("--spectrograms", type=Path, metavar="DIR", help="have check draw PNGs here")
    args = parser.parse_args()

    stages = (args.stage,) if args.stage else STAGES
    songs, charts = args.root / "songs", args.root / "charts"
    songs.mkdir(parents=True, exist_ok=True)
    charts.mkdir(exist_ok=True)
    passed = True
    for score in SCORES:
        if args.song not in (None, score.slug):
            continue
        song = songs / score.song_file
        if "songs" in stages:
            write_song(score, render(score), song)
        if "covers" in stages:
            write_cover(score, songs / score.art_file)
        if args.stage in ("charts", "check") and not song.exists():
            parser.error(f"{song} is missing: run the songs stage first")
        if "charts" in stages:
            write_charts(score, song, charts)
        if "check" in stages:
            if not any(charts.glob(f"{score.slug}-*.note")):
                parser.error(f"{score.slug} has no charts: run the charts stage first")
            passed &= check(score, args.root, args.spectrograms)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
