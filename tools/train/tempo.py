"""Train the tempo finder, and report on songs that each model never met.

    python -m tools.train.tempo SONGS CACHE

SONGS holds NAME.ogg and NAME.json for each charted song. The songs fall into two folds by charter. Each fold
is heard by a network that was trained on the other, and the ranking and the confidence learn from that hearing.
The game uses a third network, trained on both folds.
"""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

import take0.analysis.tempo
from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.network import Weights, network_inputs, salience
from take0.analysis.tempo.pulse import Values
from take0.analysis.tempo.readings import Reading, readings
from take0.analysis.tempo.verdict import Verdict
from tools.bench.tempo_scores import Outcome, report_calibration, report_followed, report_steady
from tools.train.tempo_songs import Charted, charted_songs, drifting, excerpt, loose, stepped

_SEED = 0
_PARTS = 4
_RANKING_DECAY, _CONFIDENCE_DECAY = 20.0, 5.0
_HABITS, _HABIT_FREEDOM = 2, 5  # the last measures are hand-made scores, whose weights decay far less


class Choice(NamedTuple):
    """A song's readings: their measures, and which are the charter's, or that but for half or double."""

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
    args = parser.parse_args()
    chance = np.random.default_rng(_SEED)
    songs = charted_songs(args.songs, args.cache)
    networks = [_network(songs, fold, args.steps, args.cache) for fold in (0, 1)]
    steady = [song for song in songs if song.steady]
    choices = [choice(each, networks) for song in steady for each in (song, excerpt(song, chance))]
    rankings = [ranking([each for each in choices if each.fold != fold]) for fold in (0, 1)]
    cases = [("steady" if song.steady else "changing", song) for song in songs]
    for kind, changed, first in (("step", stepped, 0), ("drift", drifting, 1), ("excerpt", excerpt, 2)):
        cases += [(kind, changed(song, chance)) for song in steady[first::3]]
    cases += [("loose", loose(song, chance)) for song in steady[::4]]
    trials = [trial(kind, song, networks, rankings[song.fold]) for kind, song in cases]
    report(trials)
    report_by_song(choices)
    save(_network(songs, None, 2 * args.steps, args.cache), ranking(choices), confidence(trials))


def choice(song: Charted, networks: Sequence[Weights]) -> Choice:
    found = readings(evidence(song, networks))
    middle_ms = song.beats_ms[song.trusted][song.trusted.sum() // 2]
    agreeing, exact = [], []
    for reading in found:
        phase_ms = middle_ms + (reading.phase_ms - middle_ms) % (60000 / reading.bpm)
        agreeing.append(
            reading._replace(phase_ms=phase_ms).agrees_with(Reading(song.bpm, middle_ms, reading.measures))
        )
        exact.append(agreeing[-1] and math.isclose(reading.bpm, song.bpm, rel_tol=0.01))
    return Choice(song.fold, np.array([each.measures for each in found]), np.array(exact), np.array(agreeing))


def evidence(song: Charted, networks: Sequence[Weights]) -> Evidence:
    inputs = network_inputs(song.onsets)
    return Evidence.of(song.onsets, inputs, salience(inputs, networks[song.fold]))


def ranking(choices: Sequence[Choice], decay: float = _RANKING_DECAY) -> Values:
    """The weights of a softmax over each song's readings that makes the charter's likeliest."""
    spreads = np.vstack([each.measures for each in choices]).std(axis=0) + 1e-9
    spreads[-_HABITS:] /= _HABIT_FREEDOM

    def loss(weights: Values) -> tuple[float, Values]:
        total, slope = decay * weights @ weights / 2, decay * weights
        for _, measures, exact, agreeing in choices:
            chances = softmax(measures @ (weights / spreads)) + 1e-30
            for right in (exact, agreeing) if exact.any() else ():
                share = chances[right].sum()
                total -= math.log(share) / 2
                slope = slope + (chances - chances * right / share) @ measures / spreads / 2
        return total, slope

    return minimize(loss, np.zeros(len(spreads)), jac=True, method="L-BFGS-B", tol=1e-5).x / spreads


def trial(kind: str, song: Charted, networks: Sequence[Weights], weights: Values) -> Trial:
    verdict = Verdict.on(evidence(song, networks), weights)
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
    weights = [confidence([each for each in trials if each.fold != fold]) for fold in (0, 1)]
    kinds: dict[str, list[Outcome]] = {}
    for kind, fold, signs, outcome in trials:
        kinds.setdefault(kind, []).append(
            outcome._replace(confidence=1 / (1 + math.exp(-signs @ weights[fold])))
        )
    for kind, outcomes in kinds.items():
        (report_steady if kind in ("steady", "excerpt") else report_followed)(kind, outcomes)
    report_calibration("steady", kinds["steady"])
    report_calibration("all", [each for outcomes in kinds.values() for each in outcomes])


def report_by_song(choices: Sequence[Choice]) -> None:
    """The ranking's results when it has met the charter but not the song. Each song's excerpt follows it."""
    marks = []
    for part in range(_PARTS):
        weights = ranking([each for index, each in enumerate(choices) if index // 2 % _PARTS != part])
        marks += [each.exact[np.argmax(each.measures @ weights)] for each in choices[2 * part :: 2 * _PARTS]]
    print(
        f"steady      the charter's tempo and beat for {np.mean(marks):.1%}, with the ranking split by song"
    )


def save(network: Weights, ranking: Values, confidence: Values) -> None:
    path = Path(take0.analysis.tempo.__file__).with_name("weights.npz")
    np.savez_compressed(path, **network, ranking=ranking, confidence=confidence)


def _network(songs: Sequence[Charted], fold: int | None, steps: int, cache: Path) -> Weights:
    """The network that has not met this fold."""
    kept = cache / f"network-{fold}-{steps}.npz"
    if not kept.exists():
        from tools.train.tempo_network import trained_network

        np.savez(
            kept, **trained_network([song for song in songs if song.fold != fold], steps, _SEED + (fold or 0))
        )
    return dict(np.load(kept))


if __name__ == "__main__":
    main()
