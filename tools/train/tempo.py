"""Train the tempo finder, and report on songs that each model never met.

    python -m tools.train.tempo SONGS CACHE

SONGS holds NAME.ogg and NAME.json for each charted song. The songs fall into five folds by charter. Each song is
heard by a network that never met its charter, and the ranking and the confidence learn from that hearing. The game
uses a network that was trained on all the songs. Choose among designs without the held-out fold's results.
"""

import argparse
import math
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import take0.analysis.tempo
from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.network import Weights, network_inputs, salience
from take0.analysis.tempo.pulse import Values
from take0.analysis.tempo.readings import Reading, readings
from take0.analysis.tempo.verdict import Verdict
from tools.bench.tempo_scores import Outcome, report_calibration, report_followed, report_steady
from tools.train.tempo_replays import replays
from tools.train.tempo_songs import FOLDS, HELD_OUT, Charted, charted_songs

_SEED = 0
_EVEN = ("steady", "excerpt")  # the kinds of case that have one tempo
_PARTS = 4  # of the split by song
_RANKING_DECAY, _CONFIDENCE_DECAY = 20.0, 2.0
_HABITS, _HABIT_FREEDOM = 2, 5  # the last measures are hand-made scores, whose weights decay far less


class Choice(NamedTuple):
    """A song's readings: their measures, and which are the charter's, or that but for half or double."""

    name: str
    fold: int
    measures: Values
    exact: Values
    agreeing: Values


class Trial(NamedTuple):
    kind: str
    fold: int
    signs: Values
    outcome: Outcome


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the tempo finder.")
    parser.add_argument("songs", type=Path)
    parser.add_argument("cache", type=Path, help="a folder for the songs' features and the networks")
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--jobs", type=int, default=1, help="how many songs to hear at once")
    args = parser.parse_args()
    songs = charted_songs(args.songs, args.cache)
    networks = [_network(songs, half, args.steps, args.cache) for half in (0, 1)]
    cases = [("steady" if song.steady else "changing", song) for song in songs]
    cases += [case for song in songs if song.steady for case in replays(song, args.songs, args.cache)]
    with ProcessPoolExecutor(args.jobs) as pool:
        jobs = [pool.submit(choice, song, networks[song.half]) for kind, song in cases if kind in _EVEN]
        choices = [job.result() for job in jobs]
        rankings = [
            ranking([each for each in choices if each.fold not in (fold, HELD_OUT)]) for fold in FOLDS
        ]
        jobs = [
            pool.submit(trial, kind, song, networks[song.half], rankings[song.fold]) for kind, song in cases
        ]
        trials = [job.result() for job in jobs]
    report(trials)
    report_by_song(choices)
    save(_network(songs, None, 2 * args.steps, args.cache), ranking(choices), confidence(trials))


def choice(song: Charted, network: Weights) -> Choice:
    found = readings(evidence(song, network))
    middle_ms = song.beats_ms[song.trusted][song.trusted.sum() // 2]
    agreeing, exact = [], []
    for reading in found:
        phase_ms = middle_ms + (reading.phase_ms - middle_ms) % (60000 / reading.bpm)
        agreeing.append(
            reading._replace(phase_ms=phase_ms).agrees_with(Reading(song.bpm, middle_ms, reading.measures))
        )
        exact.append(agreeing[-1] and math.isclose(reading.bpm, song.bpm, rel_tol=0.01))
    return Choice(
        song.name, song.fold, np.array([each.measures for each in found]), np.array(exact), np.array(agreeing)
    )


def evidence(song: Charted, network: Weights) -> Evidence:
    inputs = network_inputs(song.onsets)
    return Evidence.of(song.onsets, inputs, salience(inputs, network))


def ranking(choices: Sequence[Choice]) -> Values:
    """The weights of a softmax over each song's readings that makes the charter's likeliest."""
    _, _, *columns = zip(*(each for each in choices if each.exact.any()), strict=True)
    counts = [len(each) for each in columns[0]]
    starts = np.cumsum(counts) - counts
    measures, exact, agreeing = map(np.concatenate, columns)
    scales = 1 / (measures.std(axis=0) + 1e-9)
    scales[-_HABITS:] *= _HABIT_FREEDOM
    scaled = measures * scales

    def loss(weights: Values) -> tuple[float, Values]:
        odds = scaled @ weights
        chances = np.exp(odds - np.maximum.reduceat(odds, starts).repeat(counts)) + 1e-30
        chances /= np.add.reduceat(chances, starts).repeat(counts)
        total, slope = _RANKING_DECAY * weights @ weights / 2, _RANKING_DECAY * weights
        for right in (exact, agreeing):
            shares = np.add.reduceat(chances * right, starts)
            total -= np.log(shares).sum() / 2
            slope = slope + (chances - chances * right / shares.repeat(counts)) @ scaled / 2
        return total, slope

    return minimize(loss, np.zeros(len(scales)), jac=True, method="L-BFGS-B", tol=1e-5).x * scales


def trial(kind: str, song: Charted, network: Weights, weights: Values) -> Trial:
    verdict = Verdict.on(evidence(song, network), weights)
    grid, end_ms = verdict.warp.grid(*verdict.exact(verdict.best), 4), song.onsets.length_ms
    beats_ms = np.array([line.time_ms for line in grid.lines(0, end_ms)])
    true_ms, refused = song.beats_ms[song.trusted], not verdict.steadiness.has_beat
    outcome = Outcome(
        song.name, song.bpm, true_ms, grid.main_bpm(end_ms), beats_ms, len(grid.tempos), 0, refused
    )
    return Trial(kind, song.fold, verdict.signs(), outcome)


def confidence(trials: Sequence[Trial]) -> Values:
    """The weights of a logistic regression in which no sign may count against the beats."""
    signs, right = (
        np.array([each.signs for each in trials]),
        np.array([each.outcome.right for each in trials]),
    )

    def loss(weights: Values) -> float:
        decay = _CONFIDENCE_DECAY * np.sum((weights * signs.std(axis=0)) ** 2) / 2
        return np.logaddexp(0, np.where(right, -1, 1) * (signs @ weights)).sum() + decay

    count = signs.shape[1]
    return minimize(loss, np.zeros(count), bounds=[(None, None)] + [(0, None)] * (count - 1)).x


def report(trials: Sequence[Trial]) -> None:
    weights = [confidence([each for each in trials if each.fold not in (fold, HELD_OUT)]) for fold in FOLDS]
    for title, folds in (("All folds", FOLDS), ("The held-out fold", [HELD_OUT])):
        print(title)
        kinds: dict[str, list[Outcome]] = {}
        for kind, fold, signs, outcome in trials:
            if fold in folds:
                said = 1 / (1 + math.exp(-signs @ weights[fold]))
                kinds.setdefault(kind, []).append(outcome._replace(confidence=said))
        for kind, outcomes in kinds.items():
            (report_steady if kind in _EVEN else report_followed)(kind, outcomes)
        report_calibration("steady", kinds["steady"])
        report_calibration("as recorded", kinds["steady"] + kinds["changing"])
        report_calibration("all", [each for outcomes in kinds.values() for each in outcomes])


def report_by_song(choices: Sequence[Choice]) -> None:
    """The ranking's results when it has met the charter but not the song."""
    wholes = {each.name: each for each in reversed(choices)}  # a song comes before its excerpt
    marks = []
    for part in range(_PARTS):
        names = sorted(wholes)[part::_PARTS]
        weights = ranking([each for each in choices if each.name not in names])
        marks += [wholes[name].exact[np.argmax(wholes[name].measures @ weights)] for name in names]
    print(f"With the ranking split by song, the charter's tempo and beat for {np.mean(marks):.1%}")


def save(network: Weights, ranking: Values, confidence: Values) -> None:
    path = Path(take0.analysis.tempo.__file__).with_name("weights.npz")
    np.savez_compressed(path, **network, ranking=ranking, confidence=confidence)


def _network(songs: Sequence[Charted], half: int | None, steps: int, cache: Path) -> Weights:
    """The network that has not met this half of the songs."""
    kept = cache / f"network-{half}-{steps}.npz"
    if not kept.exists():
        from tools.train.tempo_network import trained_network

        np.savez(
            kept, **trained_network([song for song in songs if song.half != half], steps, _SEED + (half or 0))
        )
    return dict(np.load(kept))


if __name__ == "__main__":
    main()
