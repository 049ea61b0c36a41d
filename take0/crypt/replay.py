"""A crypt replay as JSON."""

import json
from itertools import pairwise
from pathlib import Path

from take0.chart.grid import round_ms
from take0.crypt.places import Act
from take0.crypt.pulse import Pulse, check_pulse
from take0.crypt.run import RULES_VERSION, CryptReplay, Press
from take0.files.disk import MEGABYTE, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import JsonObject, as_number, as_text, as_whole, encode, quoted, read_object

FORMAT_VERSION = 1
GAME = "crypt"
MAX_HOURS = 6
MAX_ROWS = 200_000  # of inputs, and of tempos
MAX_SEED = 2**53  # the largest that every JSON reader keeps exact
_MAX_FILE_BYTES = 16 * MEGABYTE


def load_crypt_replay(path: Path, seed: int | None = None) -> CryptReplay:
    """`seed` is for a replay that names none."""
    with blaming(path):
        return replay_from_json(read_object(path, "a crypt replay", _MAX_FILE_BYTES), seed)


def save_crypt_replay(replay: CryptReplay, path: Path) -> None:
    write_atomically(path, encode(json.dumps(replay_to_json(replay)) + "\n"))


def replay_to_json(replay: CryptReplay) -> JsonObject:
    return {
        "version": FORMAT_VERSION,
        "game": GAME,
        "rules_version": RULES_VERSION,
        "seed": replay.seed,
        "floors": replay.floors,
        "end_ms": replay.end_ms,
        "auto": replay.auto,
        "tempos": [list(pulse) for pulse in replay.pulses],
        "inputs": [[time_ms, act.value] for time_ms, act in replay.presses],
    }


def replay_from_json(document: JsonObject, seed: int | None = None) -> CryptReplay:
    """Only "inputs" is required, and "seed" unless `seed` is given."""
    if not isinstance(document.get("inputs"), list):
        raise Take0Error('this isn\'t a crypt replay: it has no list of "inputs"')
    if as_text(document.get("game")).lower() not in ("", GAME):
        raise Take0Error(f"this replay is for the game {quoted(document['game'])}, not for the crypt")
    for key, known in (("version", FORMAT_VERSION), ("rules_version", RULES_VERSION)):
        if as_number(document.get(key) or 1, key) > known:
            raise Take0Error("this replay is from a newer version of Take 0")
    if document.get("seed") is not None:
        seed = as_whole(document["seed"], "seed")
    if seed is None:
        raise Take0Error('this replay has no "seed"; give one with --seed')
    floors, end_ms = document.get("floors"), document.get("end_ms")
    presses = [_press(row, number) for number, row in enumerate(_rows(document, "inputs"), 1)]
    pulses = [_pulse(row, number) for number, row in enumerate(_rows(document, "tempos"), 1)]
    for before, pulse in pairwise([None, *pulses]):
        assert pulse is not None
        check_pulse(pulse, before)
    return CryptReplay(
        seed,
        tuple(sorted(presses, key=lambda press: press.time_ms)),
        tuple(pulses),
        floors=None if floors is None else as_whole(floors, "floors"),
        end_ms=None if end_ms is None else round_ms(_time_ms(end_ms, "end_ms")),
        auto=document.get("auto") is True,
    )


def _rows(document: JsonObject, key: str) -> list[object]:
    rows = document.get(key) or []
    if not isinstance(rows, list):
        raise Take0Error(f'"{key}" should be a list')
    if len(rows) > MAX_ROWS:
        raise Take0Error(f"the replay has more than the limit of {MAX_ROWS:,} {key}")
    return rows


def _time_ms(value: object, name: str) -> float:
    if abs(time_ms := as_number(value, name)) > MAX_HOURS * 3_600_000:
        raise Take0Error(f"{name} lies past the limit of {MAX_HOURS} hours")
    return time_ms


def _press(row: object, number: int) -> Press:
    match row:
        case [time, act] if as_text(act).lower() in list(Act):
            return Press(round_ms(_time_ms(time, f"the time of input {number}")), Act(as_text(act).lower()))
    raise Take0Error(f"input {number} should be [time in ms, action], and the action one of {', '.join(Act)}")


def _pulse(row: object, number: int) -> Pulse:
    name = f"each value of tempo {number}"
    match row:
        case [beat, time, bpm, in_bar, bool(is_seam)]:
            time_ms = _time_ms(time, name)
            return Pulse(as_whole(beat, name), time_ms, as_number(bpm, name), as_whole(in_bar, name), is_seam)
    raise Take0Error(f"tempo {number} should be [beat, time in ms, BPM, beat in its bar, true or false]")
