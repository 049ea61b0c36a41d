import random
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.analysis.draft.levels import LEVELS, LIMITS, hand_of
from take0.analysis.draft.notes import (
    DraftListener,
    DraftOptions,
    draft_notes,
    loudest_part_ms,
    suggested_notes_per_beat,
)
from take0.chart import Chart, Grid, Tempo
from take0.chart.grid import round_ms
from take0.chart.model import KEY_MODES
from tests.analysis.band import Band

GRID = Grid.steady(120)
every_level = pytest.mark.parametrize("level", LEVELS)
every_mode = pytest.mark.parametrize("keys", KEY_MODES)


def draft(hearing, grid, keys, level, seed=0, from_ms=0, to_ms=10**7, **choices):
    return draft_notes(hearing, grid, DraftOptions(keys, level, seed=seed, **choices), from_ms, to_ms)


def times(notes):
    return sorted({note.time_ms for note in notes})


def melody(semitones, step_ms=250):
    band = Band(len(semitones) * step_ms)
    for index, semitone in enumerate(semitones):
        band.tone(index * step_ms, semitone)
    return band.heard()


@cache
def busy_song(seed=0):
    """Accents, sixteenths, short and long tones, and a rest from 7 to 8 s."""
    chance, band = random.Random(seed), Band(16000)
    for time_ms in range(0, 16000, 125):
        band.drums([time_ms], chance.uniform(0.05, 0.15) * (3 if time_ms % 500 == 0 else 1))
        if chance.random() < 0.4:
            band.tone(time_ms, chance.randrange(24), chance.choice([100, 100, 100, 900]), 0.1)
    band.samples[7 * 44100 : 8 * 44100] = 0
    return band.heard()


@every_level
def test_silence_and_no_audio_give_no_notes(level):
    for hearing in (Band(3000).heard(), Band(3000).hiss(1e-4).heard(), DraftListener().finish()):
        assert draft(hearing, GRID, 4, level) == ()
        assert suggested_notes_per_beat(hearing, GRID) == 4
        assert loudest_part_ms(hearing) == 0


@every_level
@pytest.mark.parametrize("hiss", [0, 0.005])
def test_notes_are_only_where_something_is_heard(level, hiss):
    hits_ms = [*range(1000, 5000, 500), *range(9000, 12000, 500)]
    found_ms = times(draft(Band(14000).drums(hits_ms).hiss(hiss).heard(), GRID, 4, level))
    assert set(found_ms) - {0} <= set(hits_ms)  # the hiss itself starts at 0
    assert len(found_ms) >= (7 if level == "easy" else len(hits_ms))


@pytest.mark.parametrize(
    ("places", "snap"),
    [
        ((0, 1 / 2), 4),
        ((0, 1 / 4, 1 / 2, 3 / 4), 4),
        ((0, 1 / 3, 2 / 3), 3),
        ((0, 2 / 3), 3),
        ((0, 1 / 3, 1 / 2, 5 / 6), 6),
        ((0, 7 / 12), 12),
    ],
)
@pytest.mark.parametrize("bpm", [120, 132])
def test_the_grid_is_straight_triplet_or_swung_as_the_song_is(places, snap, bpm):
    hits_ms = [(beat + place) * (60000 / bpm) for beat in range(16) for place in places]
    hearing, grid = Band(16 * 60000 / bpm).drums(hits_ms).heard(), Grid.steady(bpm)
    found_ms = times(draft(hearing, grid, 4, "expert"))
    assert suggested_notes_per_beat(hearing, grid) == snap
    assert set(found_ms) <= set(map(round_ms, hits_ms))
    assert len(found_ms) >= 0.85 * len(hits_ms)


def test_a_triplet_passage_in_a_straight_song_gets_triplets():
    hits_ms = [
        500 * (beat + k / n) for beat in range(24) for n in [3 if 8 <= beat < 12 else 2] for k in range(n)
    ]
    notes = draft(Band(12000).drums(hits_ms).heard(), GRID, 4, "expert")
    assert times(notes) == list(map(round_ms, hits_ms))


def test_notes_follow_a_tempo_change():
    hits_ms = [*range(100, 4100, 250), *range(4100, 8000, 200)]
    grid = Grid((Tempo(100, 120), Tempo(4100, 150)))
    assert times(draft(Band(8000).drums(hits_ms).heard(), grid, 4, "hard")) == hits_ms


@every_level
@pytest.mark.parametrize("bpm", [60, 240])
def test_half_or_double_tempo_gives_the_same_draft(level, bpm):
    assert draft(busy_song(), Grid.steady(bpm), 4, level) == draft(busy_song(), GRID, 4, level)


@pytest.mark.parametrize("level", LEVELS[:3])  # expert has room for every one of these hits
def test_the_loud_half_is_denser_and_the_quiet_half_is_not_empty(level):
    hearing = Band(16000).drums(range(0, 8000, 125), 0.03).drums(range(8000, 16000, 125)).heard()
    halves = Counter(time_ms >= 8000 for time_ms in times(draft(hearing, GRID, 4, level)))
    assert halves[True] > halves[False] >= 4


def test_levels_rise_in_density_and_easy_keeps_the_strongest_beats():
    drafts = [times(draft(busy_song(), GRID, 4, level)) for level in LEVELS]
    assert all(len(easier) < len(harder) for easier, harder in pairwise(drafts))
    assert all(time_ms % 500 == 0 for time_ms in drafts[0])
    assert set(drafts[0]) <= set(drafts[1]) <= set(drafts[2]) <= set(drafts[3])


@pytest.mark.parametrize(("level", "most"), [("normal", 0.27), ("hard", 0.4), ("expert", 0.5)])
def test_chords_fall_on_accents_and_then_on_beats(level, most):
    accents_ms = [1500, 5000, 8500, 14000]
    hearing = Band(16000).drums(range(0, 16000, 250), 0.08).drums(accents_ms, 0.4).heard()
    sizes = Counter(note.time_ms for note in draft(hearing, GRID, 6, level))
    assert all(sizes[time_ms] > 1 for time_ms in accents_ms)
    chords_ms = [time_ms for time_ms, size in sizes.items() if size > 1]
    assert len(chords_ms) < most * len(sizes)
    assert sum(time_ms % 500 == 0 for time_ms in chords_ms) >= 0.75 * len(chords_ms)


@every_level
def test_holds_fall_on_sustained_sounds_and_end_with_them(level):
    band = Band(8000).tone(2000, 7, 1500).tone(6000, 12, 1000)
    for time_ms in (0, 500, 1000, 4000, 4500, 5000):
        band.tone(time_ms, 4)
    holds = [(note.time_ms, note.end_ms) for note in draft(band.heard(), GRID, 4, level) if note.is_hold]
    assert holds == [(2000, 3500), (6000, 7000)]


@every_mode
def test_lanes_follow_pitch(keys):
    semitones = [0, 4, 7, 12, 16, 19, 16, 12, 7, 4] * 4
    notes = draft(melody(semitones), GRID, keys, "hard")
    sizes = Counter(note.time_ms for note in notes)
    assert len(sizes) == len(semitones)
    notes = [note for note in notes if sizes[note.time_ms] == 1]
    assert (
        np.corrcoef([(semitones[note.time_ms // 250], note.lane) for note in notes], rowvar=False)[0, 1] > 0.7
    )


@every_mode
@pytest.mark.parametrize("seed", range(3))
def test_a_repeated_phrase_repeats_its_pattern(keys, seed):
    verse, other = [0, 7, 4, 12, 9, 2, 16, 5], [19, 14, 11, 3, 6, 18, 1, 10]
    notes = draft(melody((other + verse) * 6), GRID, keys, "hard", seed)
    bars = [
        {(time_ms % 2000, lane) for time_ms, lane, _ in notes if time_ms // 2000 == bar} for bar in range(12)
    ]
    for bar in range(
        6, 10
    ):  # the first bars and the last are an opening and an ending, with chords of their own
        earlier = bars[bar - 4]
        assert bars[bar] in (earlier, {(time_ms, keys - 1 - lane) for time_ms, lane in earlier})
        assert bars[bar] != bars[bar - 1]


@every_mode
@every_level
def test_hands_are_balanced_even_when_the_tune_is_not(keys, level):
    for hearing in (busy_song(), melody([0, 0, 0, 0, 0, 0, 0, 19] * 12)):
        notes = draft(hearing, GRID, keys, level)
        assert abs(sum(hand_of(note.lane, keys) for note in notes)) <= 0.2 * len(notes)


def test_the_seed_decides_the_draft():
    drafts = [draft(busy_song(), GRID, 4, "normal", seed) for seed in (0, 0, 1, -1)]
    assert drafts[0] == drafts[1]
    assert len(set(drafts)) == 3


def test_a_range_gets_the_rhythm_of_the_whole():
    whole_ms = times(draft(busy_song(), GRID, 6, "hard"))
    part = draft(busy_song(), GRID, 6, "hard", from_ms=2000, to_ms=5000)
    assert times(part) == [time_ms for time_ms in whole_ms if 2000 <= time_ms <= 5000] != []


def test_the_length_of_blocks_makes_no_difference():
    band = Band(4000).drums(range(0, 4000, 250)).tone(1000, 5, 800)
    whole, pieces = band.heard(10**6), band.heard(777)
    assert whole.length_ms == pieces.length_ms == 4000
    np.testing.assert_allclose(whole.onsets, pieces.onsets, atol=1e-3)
    np.testing.assert_allclose(whole.tones, pieces.tones, atol=1e-3)


def test_the_preview_starts_at_the_loudest_part():
    hearing = Band(30000).drums(range(0, 30000, 250), 0.05).drums(range(12000, 22000, 250)).heard()
    assert loudest_part_ms(hearing) == 12000


@st.composite
def grids(draw):
    starts_ms = sorted(draw(st.sets(st.integers(-2000, 20000), min_size=1, max_size=4)))
    bpms = st.sampled_from([120, 160, 240]) | st.floats(40, 400) | st.floats(1e-6, 1e9)
    bars, beats = st.integers(1, 9), st.sampled_from([0, 1, 0.37])
    return Grid(tuple(Tempo(start_ms, draw(bpms), draw(bars), draw(beats)) for start_ms in starts_ms))


@given(
    song=st.integers(0, 2),
    grid=grids(),
    keys=st.sampled_from(KEY_MODES),
    level=st.sampled_from(LEVELS),
    seed=st.integers(),
    span_ms=st.just((0, 16000)) | st.tuples(st.integers(-100, 9000), st.integers(0, 20000)),
)
def test_every_draft_is_valid_and_within_its_limits(song, grid, keys, level, seed, span_ms):
    notes = draft(busy_song(song), grid, keys, level, seed, *span_ms)
    chart, limits = Chart(keys, notes, grid), LIMITS[level]
    for time_ms, _, end_ms in notes:
        assert span_ms[0] <= time_ms <= end_ms <= span_ms[1]
        assert end_ms == time_ms or end_ms - time_ms >= limits.min_hold_ms
        assert not 7020 < time_ms < 7950
        assert grid.tempo_at(time_ms).bpm < 40 or abs(grid.snap(time_ms, 96) - time_ms) <= 0.501
    assert all(later - earlier >= limits.min_row_gap_ms for earlier, later in pairwise(times(notes)))
    for lane in chart.lanes:
        assert all(later.time_ms - note.end_ms >= limits.min_lane_gap_ms for note, later in pairwise(lane))
    for time_ms in times(notes):
        down = [note for note in notes if note.time_ms == time_ms or note.time_ms < time_ms < note.end_ms]
        assert len(down) <= limits.max_keys_down
        assert limits.plays_during_holds or all(note.time_ms == time_ms for note in down)
        for hand in (-1, 1):
            lanes = [note.lane for note in down if hand_of(note.lane, keys) == hand]
            assert not lanes or max(lanes) - min(lanes) < limits.max_keys_per_hand
