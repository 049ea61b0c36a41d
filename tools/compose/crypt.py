"""Makes the crypt's soundtrack and checks it: `python -m tools.compose.crypt [FLOOR...]`."""

import sys

from take0.crypt.soundtrack import BEATS, FIRST_BEAT_MS, track_of

from . import measure
from .encode import write_song
from .mixer import render
from .notation import STEPS_PER_BAR
from .tunes.crypt import SCORES

COMPRESSION = 0.95  # about 70 kbit/s, which keeps sixteen tracks small


def main(floors: list[int]) -> int:
    passed = True
    for floor in floors or range(1, len(SCORES) + 1):
        score, path = SCORES[floor - 1], track_of(floor).path
        assert (score.ms_at(0), sum(section.bars for section in score.sections) * 4) == (FIRST_BEAT_MS, BEATS)
        path.parent.mkdir(exist_ok=True)
        write_song(score, render(score), path, COMPRESSION)
        beats_ms = [score.ms_at(beat * STEPS_PER_BAR // 4) for beat in range(BEATS)]
        result = measure.measure(score, measure.decode(path), beats_ms)
        print(f"{floor:2} {score.title:26} {result.summary}", flush=True)
        passed &= result.passes
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main([int(floor) for floor in sys.argv[1:]]))
