"""How often the tempo is right, how often a song without one is refused, and what listening costs."""

import importlib
import importlib.util
import sys
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from take0.analysis.tempo.finder import TempoEstimate, TempoListener
from take0.audio.song import SAMPLE_RATE, Samples
from tools.bench import tempo_cases
from tools.bench.harness import SHARED_DATA, scratch_folder
from tools.bench.tempo_cases import Case

_BPM_TOLERANCE = 0.05
_BEAT_TOLERANCE_MS = 10
_BLOCK_FRAMES = 4096
_CPU_S_PER_MINUTE = 0.25

_Outcome = tuple[str, float, float, TempoEstimate]  # a case's name, BPM and beat, and what was heard


def main() -> int:
    outcomes: dict[str, list[_Outcome]] = defaultdict(list)
    chance = np.random.default_rng(0)

    def hear(group: str, case: Case) -> None:
        outcomes[group].append((case.name, case.bpm, case.beat_ms, _estimate(case.samples)))

    with scratch_folder() as scratch:
        cpu_s = _time(scratch)
        sets = {"bundled": tempo_cases.bundled(scratch)}
        if SHARED_DATA.exists():
            sets["charted"] = tempo_cases.charted(scratch)
        for group, songs in sets.items():
            for song in songs:
                hear(group, song)
                for case in tempo_cases.variations(song, chance, scratch):
                    hear("variations", case)
                for case in tempo_cases.unsteady(song, chance):
                    hear(case.name.partition(":")[0], case)
        for case in tempo_cases.beatless(chance, scratch):
            hear(case.name.partition(":")[0], case)
    for group in (*sets, "variations"):
        _report_accuracy(group, outcomes.pop(group))
    for group, unsteady in outcomes.items():
        trusted = [name for name, _, _, estimate in unsteady if not estimate.problem]
        print(f"{group:<11} refused {len(unsteady) - len(trusted)} of {len(unsteady)}", *trusted, sep="\n  ")
    return int(cpu_s > _CPU_S_PER_MINUTE)


def _estimate(samples: Samples) -> TempoEstimate:
    listener = TempoListener()
    for start in range(0, len(samples), _BLOCK_FRAMES):
        listener.feed(samples[start : start + _BLOCK_FRAMES])
    return listener.estimate()


def _time(scratch: Path) -> float:
    """Returns our CPU seconds for a minute of audio. Neither decoding nor librosa's compiling counts."""
    librosa = importlib.import_module("librosa") if importlib.util.find_spec("librosa") else None
    ours_s = theirs_s = minutes = 0.0
    for song in tempo_cases.bundled(scratch):
        minutes += len(song.samples) / SAMPLE_RATE / 60
        start_s = time.process_time()
        _estimate(song.samples)
        ours_s += time.process_time() - start_s
        if librosa:
            mono = librosa.resample(song.samples.mean(axis=1), orig_sr=SAMPLE_RATE, target_sr=22050)
            librosa.beat.beat_track(y=mono[: 10 * 22050])
            start_s = time.process_time()
            librosa.beat.beat_track(y=mono)
            theirs_s += time.process_time() - start_s
    theirs = f"{theirs_s / minutes:.3f}" if librosa else "not installed"
    print(f"CPU s per minute of audio: {ours_s / minutes:.3f}   librosa beat_track: {theirs}", flush=True)
    return ours_s / minutes


def _report_accuracy(group: str, outcomes: Sequence[_Outcome]) -> None:
    exact = octave = 0
    errors_ms, misses = [], []
    for name, bpm, beat_ms, estimate in outcomes:
        is_exact = abs(estimate.bpm - bpm) <= _BPM_TOLERANCE
        exact += is_exact
        octave += any(abs(estimate.bpm * factor - bpm) <= _BPM_TOLERANCE for factor in (0.5, 1, 2))
        length_ms = 60000 / bpm
        errors_ms.append(abs((estimate.beat_ms - beat_ms + length_ms / 2) % length_ms - length_ms / 2))
        if not is_exact or errors_ms[-1] > _BEAT_TOLERANCE_MS or estimate.problem:
            misses.append(
                f"{name}: {estimate.bpm:g} for {bpm:g}, {errors_ms[-1]:.0f} ms off {estimate.problem}"
            )
    count, on_beat = len(outcomes), sum(error_ms <= _BEAT_TOLERANCE_MS for error_ms in errors_ms)
    print(
        f"{group:<11} {count:3} songs   within {_BPM_TOLERANCE} BPM {exact / count:4.0%}   "
        f"half or double allowed {octave / count:4.0%}   beat within {_BEAT_TOLERANCE_MS} ms "
        f"{on_beat / count:4.0%} (median {np.median(errors_ms):.1f} ms)   "
        f"refused {sum(bool(estimate.problem) for *_, estimate in outcomes)}",
        *misses,
        sep="\n  ",
    )


if __name__ == "__main__":
    sys.exit(main())
