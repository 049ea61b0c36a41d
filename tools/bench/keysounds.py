"""A keysounded chart on autoplay, in real time: how soon it is ready, and what reaches the sound device.

Usage: python -m tools.bench.keysounds [SECONDS [CHART]]. The default is all of passionflower's 7-key chart.
The device is SDL's dummy, at the default buffer. The reference is the tests' offline mix, which shares
no code with the game's mixer. Sounds must be at 44.1 kHz, since the reference doesn't resample.
"""

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from take0.audio.output import Output
from take0.audio.song import SAMPLE_RATE
from take0.chart import load
from take0.screens.play.game import GameScreen
from take0.store.library.linking import linked_entries
from take0.store.library.locate import Locator
from take0.ways.free import FreePlay
from tests.audio.keysounded import offline_mix
from tools.bench.harness import SHARED_DATA, new_program, peak_memory_mb, report, scratch_folder

_READY_S = 2.0
_LOADING_POLL_S = 0.008
_POLL_S = 0.0002  # as in the game's own loop
_TOLERANCE = 1e-4  # of full scale
_SEARCH_FRAMES = 220  # 5 ms either way
_WINDOW_FRAMES = 2048


def main() -> None:
    limit_s = float(sys.argv[1]) if len(sys.argv) > 1 else float("inf")
    path = Path(sys.argv[2]) if len(sys.argv) > 2 else SHARED_DATA / "bms/passionflower/passionflower_7a.bme"
    with scratch_folder() as home:
        if path.suffix != ".note":
            path = linked_entries(path, home / "cache", Locator(), "auto")[0].path
        ready_s, buffers, mixing_s = _play(path, home, limit_s)
        memory_mb = peak_memory_mb()
        chart = load(path)
        reference = offline_mix(
            chart.sounds, partial(Locator().sound, path), Locator().song(path, chart.info)
        )
    heard = np.frombuffer(b"".join(buffers), np.float32).reshape(-1, 2)
    reference = reference.clip(-1, 1)
    heard = heard[_first_sound(heard) - _first_sound(reference) :][: len(reference)]
    errors = np.abs(heard - reference[: len(heard)]).max(axis=1)
    frames = len(buffers[0]) // 8
    wrong = len(np.unique(np.flatnonzero(errors > _TOLERANCE) // frames))
    starts = [round(cue.time_ms * SAMPLE_RATE / 1000) for cue in chart.sounds.cues]
    starts = [at for at in starts if _SEARCH_FRAMES <= at < len(heard) - _WINDOW_FRAMES - _SEARCH_FRAMES]
    worst_ms = max(abs(_lag(heard, reference, at)) for at in set(starts)) * 1000 / SAMPLE_RATE
    print(f"ready to play after {ready_s:.2f} s; peak memory {memory_mb:.0f} MB")
    print(
        f"{len(heard) / SAMPLE_RATE:.1f} s heard, with {len(starts):,} sounds; the furthest is {worst_ms:.3f} ms off"
    )
    print(f"largest difference from the offline mix {errors.max():.1e}; buffers short or wrong: {wrong}")
    report(f"filling a buffer of {frames * 1000 / SAMPLE_RATE:.0f} ms", mixing_s)
    if ready_s > _READY_S or wrong or worst_ms > 1 or max(mixing_s) > frames / SAMPLE_RATE:
        sys.exit("Missed a target.")


def _play(path: Path, home: Path, limit_s: float) -> tuple[float, list[bytes], list[float]]:
    """The time from choosing the chart to its first frame, every buffer, and how long each took to fill."""
    buffers, mixing_s, mix = [], [], Output._mix

    def tapped(output: Output, device: object, stream: memoryview) -> None:
        began_s = time.perf_counter()
        mix(output, device, stream)
        mixing_s.append(time.perf_counter() - began_s)
        buffers.append(bytes(stream))

    Output._mix = tapped  # type: ignore[assignment, method-assign]
    program = new_program(home)
    program.preferences.change(music_volume=100)
    app, chosen_s, cpu_s = program.app, time.perf_counter(), time.process_time()
    program.play(FreePlay(path=path, auto=True))
    while not isinstance(game := app.top, GameScreen):
        app.step()
        time.sleep(_LOADING_POLL_S)
    app.step()
    ready_s = time.perf_counter() - chosen_s
    print(f"loading took {time.process_time() - cpu_s:.2f} s of CPU time, on all threads together")
    while app.top is game and game.time_ms < limit_s * 1000:
        app.step()
        time.sleep(_POLL_S)
    game.transport.output.close()
    return ready_s, buffers, mixing_s


def _first_sound(samples: NDArray[np.floating]) -> int:
    return int((np.abs(samples).max(axis=1) > 0.01).argmax())


def _lag(heard: NDArray[np.floating], reference: NDArray[np.floating], at: int) -> int:
    """By how many frames the sound at `at` must be moved to fit the reference best."""
    wanted = reference[at : at + _WINDOW_FRAMES, 0]
    around = heard[at - _SEARCH_FRAMES : at + _WINDOW_FRAMES + _SEARCH_FRAMES, 0].astype(np.float64)
    misfit = np.convolve(around**2, np.ones(_WINDOW_FRAMES), "valid") - 2 * np.correlate(around, wanted)
    return int(misfit.argmin()) - _SEARCH_FRAMES if wanted.any() else 0


if __name__ == "__main__":
    main()
