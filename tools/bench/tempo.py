"""How often the beats are right, whether sounds without any are refused, and what listening costs.

`--beside` scores and times librosa and madmom's neural tracker instead, if they are installed.
"""

import argparse
import importlib
import importlib.util
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import soxr

from take0.analysis.tempo.finder import TempoListener
from take0.analysis.tempo.pulse import Values
from take0.audio.song import SAMPLE_RATE
from tools.bench import tempo_cases
from tools.bench.harness import SHARED_DATA, scratch_folder
from tools.bench.tempo_cases import Case
from tools.bench.tempo_scores import Outcome, report_calibration, report_followed, report_steady

_BLOCK_FRAMES = 4096
_CPU_S_PER_MINUTE = 0.17

Tracker = Callable[[Values], Values]  # from mono samples to beats in seconds


def main() -> int:
    parser = argparse.ArgumentParser(description="Score and time the tempo finder.")
    parser.add_argument("--beside", action="store_true", help="compare it with other beat trackers")
    args = parser.parse_args()
    with scratch_folder() as scratch:
        return _compare(scratch) if args.beside else _score(scratch)


def _score(scratch: Path) -> int:
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    chance = np.random.default_rng(0)
    cpu_s = minutes = 0.0
    sets = {"bundled": tempo_cases.bundled(scratch)}
    if SHARED_DATA.exists():
        sets["charted"] = tempo_cases.charted(scratch)
    for group, songs in sets.items():
        for song in songs:
            start_s = time.process_time()
            outcomes[group].append(_heard(song))
            cpu_s += time.process_time() - start_s
            minutes += len(song.samples) / SAMPLE_RATE / 60
            outcomes["variations"] += map(_heard, tempo_cases.variations(song, chance, scratch))
            for case in tempo_cases.unsteady(song, chance):
                outcomes[case.name.partition(":")[0]].append(_heard(case))
    for group, each in outcomes.items():
        (report_followed if group in ("step", "drift") else report_steady)(group, each)
    report_calibration("all", list(chain(*outcomes.values())))
    beatless = [_heard(case) for case in tempo_cases.beatless(chance, scratch)]
    trusted = [each.name for each in beatless if not each.refused]
    print(f"beatless    refused {len(beatless) - len(trusted)} of {len(beatless)}", *trusted, sep="\n  ")
    print(f"CPU s per minute of audio: {cpu_s / minutes:.3f}")
    return int(bool(trusted) or cpu_s / minutes > _CPU_S_PER_MINUTE)


def _heard(case: Case) -> Outcome:
    listener = TempoListener()
    for start in range(0, len(case.samples), _BLOCK_FRAMES):
        listener.feed(case.samples[start : start + _BLOCK_FRAMES])
    estimate = listener.estimate()
    found = (estimate.bpm, np.array(estimate.beats_ms), len(estimate.grid.tempos), estimate.confidence)
    return Outcome(case.name, case.bpm, case.beats_ms, *found, bool(estimate.problem))


def _compare(scratch: Path) -> int:
    """On 30 s of each song. Neither decoding nor the others' first run counts toward the time."""
    trackers = dict(_trackers())
    shares, cpu_s, minutes = defaultdict(list), defaultdict(float), 0.0
    for whole in (tempo_cases.charted if SHARED_DATA.exists() else tempo_cases.bundled)(scratch):
        song = whole._replace(
            samples=whole.samples[30 * SAMPLE_RATE : 60 * SAMPLE_RATE], beat_ms=whole.beat_ms - 30_000
        )
        mono = song.samples.mean(axis=1)
        for name, tracker in {"Take 0": None, **trackers}.items():
            if tracker and not minutes:
                tracker(mono[: 10 * SAMPLE_RATE])
            start_s = time.process_time()
            outcome = _tracked(song, 1000 * tracker(mono)) if tracker else _heard(song)
            cpu_s[name] += time.process_time() - start_s
            shares[name].append([outcome.share_within(tolerance_ms) for tolerance_ms in (15, 70)])
        minutes += len(song.samples) / SAMPLE_RATE / 60
    for name, each in shares.items():
        tight, loose = np.mean(each, axis=0)
        print(
            f"{name:<11} beats within 15 ms {tight:.1%}, 70 ms {loose:.1%}   "
            f"CPU s a minute {cpu_s[name] / minutes:.3f}"
        )
    return 0


def _tracked(song: Case, beats_ms: Values) -> Outcome:
    return Outcome(song.name, song.bpm, song.beats_ms, 60000 / float(np.median(np.diff(beats_ms))), beats_ms)


def _trackers() -> Iterator[tuple[str, Tracker]]:
    if importlib.util.find_spec("librosa"):
        librosa = importlib.import_module("librosa")
        yield (
            "librosa",
            lambda mono: librosa.beat.beat_track(y=soxr.resample(mono, 2, 1, "LQ"), units="time")[1],
        )
    if importlib.util.find_spec("madmom"):
        beats = importlib.import_module("madmom.features.beats")
        network, decoder = beats.RNNBeatProcessor(), beats.DBNBeatTrackingProcessor(fps=100)
        yield "madmom", lambda mono: decoder(network(mono))


if __name__ == "__main__":
    sys.exit(main())
