"""Keysounded charts, and a plain offline mix to hold the game's sound against. A benchmark uses them too."""

from dataclasses import replace

import numpy as np
import soundfile

from take0.chart import save
from take0.chart.sounds import BACKGROUND, Clip, Cue, Keysounds
from tests.builders import chart_of, tap

RATE = 44100
CLIPS = (Clip("pad.wav"), Clip("a.wav"), Clip("b.wav"), Clip("pad.wav", 100, 50))
CUES = (
    Cue(200.3, BACKGROUND, 0, 50),
    Cue(700.0, BACKGROUND, 0),  # cuts the first
    Cue(1000.4, 0, 1),
    Cue(1500.0, 1, 2, 80),
    Cue(2000.2, 2, 3),
    Cue(2000.2, 3, 3),  # a chord with one sound
    Cue(2200.0, 1, 1),  # has no note
)


def keysounded(folder, backing=False):
    """Write a chart and its sounds, which are noise, so that a shift by one sample shows."""
    folder.mkdir(exist_ok=True)
    noise = np.random.default_rng(1)
    for name, seconds in {"pad": 0.9, "a": 0.1, "b": 0.6, **({"back": 1.2} if backing else {})}.items():
        soundfile.write(folder / f"{name}.wav", noise.uniform(-0.2, 0.2, (int(seconds * RATE), 2)), RATE)
    notes = tap(1000, 0), tap(1500, 1), tap(2000, 2), tap(2000, 3)
    chart = chart_of(*notes, title="Keys", song_file="back.wav" if backing else "")
    save(replace(chart, sounds=Keysounds(CLIPS, CUES, cuts=True)), folder / "keys.note")
    return folder / "keys.note"


def offline_mix(sounds, find, backing=None, without=()):
    """Each clip is written on a track of its own, over what was there if clips cut, and the tracks are added."""
    files = {name: soundfile.read(find(name), always_2d=True)[0] for name in sounds.files}
    total = np.zeros((round(sounds.cues[-1].time_ms * RATE / 1000) + max(map(len, files.values())), 2))
    for number, clip in enumerate(sounds.clips):
        cues = [cue for cue in sounds.cues if cue.clip == number and cue not in without]
        if not cues:
            continue
        end = round((clip.start_ms + clip.length_ms) * RATE / 1000) if clip.length_ms else None
        samples = files[clip.file][round(clip.start_ms * RATE / 1000) : end]
        origin = round(cues[0].time_ms * RATE / 1000)
        track = np.zeros((round(cues[-1].time_ms * RATE / 1000) - origin + len(samples), 2))
        for cue in cues:
            place = track[round(cue.time_ms * RATE / 1000) - origin :][: len(samples)]
            place[:] = samples * cue.volume / 100 + (0 if sounds.cuts else place)
        total[origin : origin + len(track)] += track
    if backing:
        song = soundfile.read(backing)[0]
        total[: len(song)] += song
    return total


def from_first_sound(samples):
    loud = np.flatnonzero(np.abs(samples).max(axis=1) > 1e-3)
    return samples[loud[0] : loud[-1] + 1]
