"""Chooses which of a score's sounds a chart plays, a bar at a time, so that equal bars chart alike."""

import math
from collections import defaultdict
from typing import NamedTuple

from .levels import Level
from .notation import STEPS_PER_BAR, Event
from .score import Role, Score

FIRST_NOTE_MS = 1500
LONGEST_CHORD_SUSTAIN = 10  # steps; leaves room for the rest of the bar
RELEASE_STEPS = 2  # a hold ends this early, to free the hand for the next note
FAINTEST_VELOCITY = 0.5  # ghost notes are too quiet to play along to
LOUD_ENERGY = 0.7
PROMINENCE = {
    Role.LEAD: 10.0,
    Role.CRASH: 8.0,
    Role.SNARE: 6.0,
    Role.KICK: 5.5,
    Role.CHORD: 4.0,
    Role.BASS: 3.5,
    Role.ARP: 3.0,
    Role.HAT: 2.0,
}
BACKGROUND = (Role.ARP, Role.HAT)
# Unpitched sounds keep a place of their own, so that a beat reads as the same figure each time.
DRUM_HEIGHTS = {Role.KICK: 0.15, Role.SNARE: 0.85, Role.CRASH: 0.0, Role.HAT: 0.6}

Sounds = dict[Role, Event]
"""What starts on one step."""


class Onset(NamedTuple):
    step: int  # within the bar
    hold_steps: int  # 0 for a tap
    size: int  # notes struck together
    height: float  # 0 to 1: where the pitch lies in its phrase, and so across the lanes
    is_melody: bool


def _sounds_by_step(score: Score, level: Level) -> dict[int, Sounds]:
    sounds: dict[int, Sounds] = defaultdict(dict)
    for name, track in score.tracks.items():
        if track.role in PROMINENCE and (level.layered or track.role not in BACKGROUND):
            for event in score.events(name):
                if event.velocity >= FAINTEST_VELOCITY and score.ms_at(event.step) >= FIRST_NOTE_MS:
                    sounds[event.step].setdefault(track.role, event)
    return sounds


def _main_role(sounds: Sounds) -> Role:
    return max(sounds, key=PROMINENCE.__getitem__)


def _salience(step: int, sounds: Sounds) -> float:
    role = _main_role(sounds)
    metre = 0.5 * sum(step % span == 0 for span in (2, 4, 8, 16))
    return PROMINENCE[role] + metre + 0.15 * min(sounds[role].length, 8)


def _hold_steps(step: int, sounds: Sounds, level: Level, bar_has_melody: bool) -> int:
    length = 0
    if Role.LEAD in sounds:
        length = sounds[Role.LEAD].length
    elif step == 0 and not bar_has_melody:
        sustained = [sounds[role].length for role in (Role.CHORD, Role.BASS) if role in sounds]
        length = min(max(sustained, default=0), LONGEST_CHORD_SUSTAIN)
    return length - RELEASE_STEPS if length >= level.shortest_sustain else 0


def _chord_size(step: int, sounds: Sounds, level: Level, energy: float) -> int:
    if Role.CRASH in sounds:
        return level.crash_chord
    on_accent = level.accent_every and step % level.accent_every == 0 and energy >= LOUD_ENERGY
    return 2 if on_accent and len(sounds) > 1 and (Role.KICK in sounds or Role.SNARE in sounds) else 1


def _height(sounds: Sounds, phrase: list[Sounds]) -> float:
    """The pitch's rank among the phrase's notes. Ranks, unlike intervals, use every lane evenly."""
    role = _main_role(sounds)
    if role in DRUM_HEIGHTS:
        return DRUM_HEIGHTS[role]
    pitch = sounds[role].pitches[-1]
    others = [other[role].pitches[-1] for other in phrase if role in other]
    return (sum(other < pitch for other in others) + others.count(pitch) / 2) / len(others)


def _pick(bar: dict[int, Sounds], level: Level, energy: float, step_ms: float) -> dict[int, int]:
    """The most salient steps that the level has room for, each with its hold's length."""
    budget = max(1, round(level.rate * (0.35 + 0.65 * energy) * STEPS_PER_BAR * step_ms / 1000))
    gap = math.ceil(level.onset_gap_ms / step_ms)
    has_melody = any(Role.LEAD in sounds for sounds in bar.values())
    picked: dict[int, int] = {}
    taken = {STEPS_PER_BAR}  # the next downbeat
    for step in sorted(bar, key=lambda step: -_salience(step, bar[step])):
        hold = _hold_steps(step, bar[step], level, has_melody)
        span = range(step, step + 1 + (0 if level.layered else hold))
        if step % level.grid or any(abs(step - other) < gap for other in taken) or taken.intersection(span):
            continue
        picked[step] = hold
        taken.update(span)
        if len(picked) == budget:
            break
    return picked


def chart_rhythm(score: Score, level: Level) -> list[tuple[Onset, ...]]:
    """The onsets of every bar."""
    sounds = _sounds_by_step(score, level)
    phrase_steps = 2 * STEPS_PER_BAR
    bars = []
    for start, section in score.timeline():
        for first in range(start, start + section.bars * STEPS_PER_BAR, STEPS_PER_BAR):
            phrase_start = first - (first - start) % phrase_steps
            phrase = [sounds[s] for s in range(phrase_start, phrase_start + phrase_steps) if s in sounds]
            bar = {s: sounds[first + s] for s in range(STEPS_PER_BAR) if first + s in sounds}
            picked = _pick(bar, level, section.energy, 1000 * score.step_seconds)
            onsets = (
                Onset(
                    step,
                    hold_steps,
                    _chord_size(step, bar[step], level, section.energy),
                    _height(bar[step], phrase),
                    Role.LEAD in bar[step],
                )
                for step, hold_steps in sorted(picked.items())
            )
            bars.append(tuple(onsets))
    return bars
