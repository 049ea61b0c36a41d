"""Do the sound, the clock and the waveform agree, at each rate and in each format, and at what cost?"""

import random
import sys
import time
from pathlib import Path

import numpy as np

from take0.audio.rate import at_rate
from take0.audio.song import SAMPLE_RATE, Song
from take0.audio.transport import Transport
from take0.audio.waveform import Waveform
from take0.ui.app import tune_interpreter
from tests.audio.hearing import FORMATS, Device, add_backing, drawn_clicks_ms, heard_clicks_ms, write_format
from tests.builders import write_clicks
from tools.bench.harness import report, scratch_folder

MUSIC = Path(__file__).parents[2] / "songs" / "pixel-comet.ogg"
LENGTH_MS = 250_000
CLICKS_MS = np.arange(500, LENGTH_MS - 500, 333)


def worst_ms(found_ms: list[float], expected_ms: np.ndarray) -> float:
    """Infinite if a click has doubled or vanished."""
    return np.abs(found_ms - expected_ms).max() if len(found_ms) == len(expected_ms) else np.inf


def error_after_seeks_ms(transport: Transport, clicks_ms: np.ndarray, seeks: int) -> float:
    chance, errors_ms = random.Random(0), []
    for index in np.linspace(0, len(clicks_ms) - 1, seeks).round().astype(int):
        heard_ms = heard_clicks_ms(transport, clicks_ms[index] - chance.uniform(10, 100), 150)
        errors_ms.append(worst_ms(heard_ms, clicks_ms[index : index + 1]))
    return max(errors_ms)


def rate_holds(clicks: Song, music: Song, rate: float, keeps_pitch: bool) -> bool:
    transport = Transport(Device(), clicks)
    transport.rate, transport.keeps_pitch = rate, keeps_pitch
    heard_ms = heard_clicks_ms(transport, 0, LENGTH_MS)
    errors_ms = [
        worst_ms(heard_ms[:10], CLICKS_MS[:10]) / rate,
        worst_ms(heard_ms, CLICKS_MS) / rate,
        error_after_seeks_ms(transport, CLICKS_MS, 50) / rate,
    ]
    transport.song, start_s = music, time.perf_counter()
    transport.play(music.length_ms / 2)
    transport.output.take(1)
    start_s = time.perf_counter() - start_s
    transport.stop()
    cpu_s = time.thread_time()
    frames = sum(len(block) for block in at_rate(music, music.length_ms - 30_000, rate, keeps_pitch))
    share = (time.thread_time() - cpu_s) * SAMPLE_RATE / frames
    print(
        f"{rate:4}× pitch {'kept ' if keeps_pitch else 'moved'}  off by {errors_ms[0]:.1f} ms at the start,"
        f" {errors_ms[1]:.1f} over 4 minutes, {errors_ms[2]:.1f} in 50 restarts;"
        f" starts in {start_s * 1000:.0f} ms; {share:.1%} of a core"
    )
    return max(errors_ms) <= 10 and start_s <= 1


def format_holds(folder: Path, name: str) -> bool:
    clicks_ms = CLICKS_MS[CLICKS_MS < 19_800]
    song = Song.open(write_format(folder, name, clicks_ms, 20_000), folder)
    waveform, transport = Waveform(song), Transport(Device(), song)
    waveform.wait()
    drawn_ms = np.array(drawn_clicks_ms(waveform, 0, 20_000))
    whole_ms = worst_ms(heard_clicks_ms(transport, 0, 20_000), drawn_ms)
    sought_ms = error_after_seeks_ms(transport, drawn_ms, 50)
    print(f"{name:<13} waveform to sound: {whole_ms:.2f} ms from the start, {sought_ms:.2f} ms in 50 seeks")
    return len(drawn_ms) == len(clicks_ms) and whole_ms + sought_ms <= 3


def time_waveform(song: Song) -> None:
    waveform, delays_s, calls_s, chance = Waveform(song), [], [], random.Random(0)
    while not waveform.done:
        before_s = time.perf_counter()
        time.sleep(0.001)
        delays_s.append(time.perf_counter() - before_s - 0.001)
    report("Main thread held up while decoding", delays_s)
    for _ in range(500):
        span_ms, before_s = song.length_ms * 0.001 ** chance.random(), time.perf_counter()
        waveform.levels(0, span_ms, 1920)
        calls_s.append(time.perf_counter() - before_s)
    report("1,920 levels of the waveform", calls_s)


if __name__ == "__main__":
    tune_interpreter()
    with scratch_folder() as home:
        music = Song.open(MUSIC, home)
        time_waveform(music)
        held = [format_holds(home, name) for name in FORMATS]
        clicks = Song.open(add_backing(write_clicks(home / "a.wav", CLICKS_MS, LENGTH_MS)), home)
        held += [
            rate_holds(clicks, music, rate, kept) for kept in (True, False) for rate in (0.5, 0.75, 1.5, 2)
        ]
    sys.exit(0 if all(held) else "The sound is out of step, or slow to start.")
