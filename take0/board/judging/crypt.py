"""Judging a run through the crypt."""

import numpy as np

from take0.board.board_keys import seed_key
from take0.board.judging.copies import marks_of, packed_errors
from take0.board.judging.hands import MISSED, check_press_rate, check_spread
from take0.board.judging.judged import CryptFacts, Graph, Judged
from take0.board.judging.limits import MAX_CRYPT_MINUTES, MAX_CRYPT_ROWS, check_limit
from take0.board.judging.packing import digest_of, packed, thinned
from take0.board.refusal import Refusal
from take0.chart.grid import round_ms
from take0.crypt.pulse import FASTEST_BPM, SLOWEST_BPM
from take0.crypt.replay import MAX_SEED, replay_from_json, replay_to_json
from take0.crypt.run import CryptReplay, CryptRun, run_for
from take0.files.jsonfile import JsonObject

_MOST_PRESSES = 40  # a second; rolling eight fingers over the keys gives about 30
_TEMPO_BEATS = 32  # over which the real tempo is measured
_TEMPO_SLACK = 1.15  # for the longer or shorter beats where a record changes, or is nudged


def judge_crypt(replay_json: JsonObject) -> Judged:
    replay = _read_replay(replay_json)
    run = run_for(replay)
    _check_length(run, replay)
    _check_tempo(run)
    check_press_rate([press.time_ms for press in replay.presses], _MOST_PRESSES, "in the crypt")
    beat_errors_ms, graph = _play(run, replay)
    errors_ms = np.array(beat_errors_ms, np.int16)
    check_spread(errors_ms)
    bee, stored = run.world.bee, replay_to_json(replay)
    return Judged(
        score=bee.score,
        facts=CryptFacts(run.seed, run.world.floor.number, run.died, run.beats, bee.parts._asdict()),
        digest=digest_of(stored),
        errors=packed_errors(errors_ms),
        marks=marks_of(seed_key(run.seed), errors_ms),
        replay=packed(stored),
        graph=packed(graph),
    )


def _read_replay(document: JsonObject) -> CryptReplay:
    for key in ("inputs", "tempos"):
        if isinstance(rows := document.get(key), list):
            check_limit(len(rows), MAX_CRYPT_ROWS, key)
    if document.get("seed") is None:
        raise Refusal('a crypt replay needs its "seed"')
    replay = replay_from_json(document)
    if replay.auto:
        raise Refusal("autoplay isn't ranked")
    if abs(replay.seed) > MAX_SEED:
        raise Refusal(f"a seed should be at most {MAX_SEED}")
    if not replay.presses:
        raise Refusal("this run has no inputs")
    return replay


def _check_length(run: CryptRun, replay: CryptReplay) -> None:
    start_ms = run.pulses[0].time_ms
    end_ms = max(replay.presses[-1].time_ms, run.pulses[-1].time_ms, replay.end_ms or 0)
    check_limit((end_ms - start_ms) / 60_000, MAX_CRYPT_MINUTES, "minutes")


def _check_tempo(run: CryptRun) -> None:
    """Each pulse names a tempo in range, but a late pulse on every beat would still halve the real one."""
    for beat in range(0, run.pulses[-1].beat, _TEMPO_BEATS):
        bpm = _TEMPO_BEATS * 60_000 / (run.time_of(beat + _TEMPO_BEATS) - run.time_of(beat))
        if not SLOWEST_BPM / _TEMPO_SLACK <= bpm <= FASTEST_BPM * _TEMPO_SLACK:
            raise Refusal(f"the crypt's tempo is {SLOWEST_BPM} to {FASTEST_BPM} BPM, not {bpm:.0f}")


def _play(run: CryptRun, replay: CryptReplay) -> tuple[list[int], Graph]:
    """Play the replay as `judged` does, and note the error of each beat and the hearts after it."""
    errors_ms: list[int] = []
    hits, misses, life = [], [], []
    for press in replay.presses:
        run.advance(press.time_ms)
        if run.is_over:
            break
        errors_ms += [MISSED] * (run.beats - len(errors_ms))
        beat_ms = round_ms(run.time_of(run.beat))
        run.press(press)
        if run.beats > len(errors_ms):
            errors_ms.append(press.time_ms - beat_ms)
            hits.append((beat_ms, errors_ms[-1]))
        elif run.slip_ms == press.time_ms:
            misses.append(press.time_ms)
        life.append(_life(run))
    if replay.end_ms is not None:
        run.advance(replay.end_ms)
    return errors_ms, Graph(thinned(hits), thinned(misses), thinned([*life, _life(run)]))


def _life(run: CryptRun) -> tuple[int, int]:
    return run.time_ms, 100 * run.world.bee.hearts // run.world.bee.max_hearts
