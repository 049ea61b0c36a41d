"""What the rhythm of a draft does with runs, fills, bars, styles and a target difficulty."""

import random
from collections import Counter
from functools import cache
from itertools import groupby, pairwise

import pytest

from take0.analysis.difficulty import difficulty_of
from take0.analysis.draft.notes import LEVELS, DraftOptions, draft_notes
from take0.chart import Chart, Grid, Tempo
from take0.chart.grid import round_ms
from tests.analysis.band import Band

GRID = Grid.steady(120)


def draft(hearing, level="expert", grid=GRID, keys=4, **choices):
    return draft_notes(hearing, grid, DraftOptions(keys, level, **choices))


def sizes(notes):
    return Counter(note.time_ms for note in notes)


def chord_share(notes):
    return sum(size > 1 for size in sizes(notes).values()) / len(sizes(notes))


@cache
def song():
    """Drums in sixteenths under a tune of short and long tones."""
    chance, band = random.Random(5), Band(24000)
    for time_ms in range(0, 24000, 125):
        band.drums([time_ms], chance.uniform(0.03, 0.1) * (3 if time_ms % 500 == 0 else 1))
        if time_ms % 250 == 0 and chance.random() < 0.6:
            band.tone(time_ms, chance.randrange(24), chance.choice([100, 100, 400, 900]), 0.15)
    return band.heard()


def test_an_even_tick_gets_rests():
    times_ms = sizes(draft(Band(30000).drums(range(0, 30000, 250)).heard(), "normal"))
    runs = [
        len(list(run)) + 1 for _, run in groupby(later - earlier for earlier, later in pairwise(times_ms))
    ]
    assert max(runs) <= 32
    assert len(times_ms) > 100


@pytest.mark.parametrize("bpm", [120, 150, 175])
def test_hard_completes_a_bar_of_sixteenths(bpm):
    step_ms = 15000 / bpm
    steps = [step for step in range(128) if step % 2 == 0 or step // 16 % 4 == 3]
    hearing = Band(128 * step_ms).drums(step * step_ms for step in steps).heard()
    assert list(sizes(draft(hearing, "hard", Grid.steady(bpm)))) == [
        round_ms(step * step_ms) for step in steps
    ]


def test_hard_does_not_fill_every_bar_of_a_fast_song_that_is_all_sixteenths():
    hearing = Band(24000).drums(step * 15000 / 180 for step in range(288)).heard()
    assert 5 < len(sizes(draft(hearing, "hard", Grid.steady(180)))) / 24 < 9  # of 12 a second


@pytest.mark.parametrize("level", LEVELS[2:])
def test_a_triplet_fill_of_one_beat_is_charted(level):
    hits_ms = [
        500 * (beat + k / n) for beat in range(24) for n in [3 if beat % 8 == 7 else 2] for k in range(n)
    ]
    assert list(sizes(draft(Band(12000).drums(hits_ms).heard(), level))) == list(map(round_ms, hits_ms))


@pytest.mark.parametrize("bpm", [100, 150])
def test_a_waltz_is_heaviest_on_its_downbeats(bpm):
    beat_ms = 60000 / bpm
    hearing = Band(36 * beat_ms).drums(beat * beat_ms for beat in range(36)).heard()
    rows = sizes(draft(hearing, "hard", Grid((Tempo(0, bpm, 3),))))
    first, *others = (sum(rows[round_ms(beat * beat_ms)] for beat in range(at, 36, 3)) for at in range(3))
    assert first > max(others) >= min(others) >= 12


def test_expert_has_a_keyboard_chart_s_share_of_chords():
    assert 0.3 <= chord_share(draft(song())) <= 0.55


@pytest.mark.parametrize("level", LEVELS[2:])
def test_each_style_has_more_of_what_it_is_named_for(level):
    plain, streams, chords, holds = (
        draft(song(), level, style=name) for name in ("", "streams", "chords", "holds")
    )
    assert len(sizes(streams)) >= len(sizes(plain)) > len(sizes(draft(song(), level, style="jacks")))
    assert chord_share(streams) < chord_share(plain) < chord_share(chords)
    assert sum(note.is_hold for note in holds) > 2 * sum(note.is_hold for note in plain) > 0


def test_holds_have_few_rows_under_them_and_some_overlap():
    notes = draft(song(), style="holds")
    holds = [note for note in notes if note.is_hold]
    under = [sum(hold.time_ms < time_ms < hold.end_ms for time_ms in sizes(notes)) for hold in holds]
    assert max(under) <= 3
    assert under.count(3) <= 0.15 * len(holds)
    assert any(later.time_ms < hold.end_ms for hold, later in pairwise(holds))


@pytest.mark.parametrize("style", ["", "holds"])
def test_holds_can_be_turned_off(style):
    notes = draft(song(), style=style, holds=False)
    assert notes
    assert not any(note.is_hold for note in notes)


@pytest.mark.parametrize(("keys", "style"), [(4, ""), (7, ""), (4, "chords"), (6, "streams")])
@pytest.mark.parametrize("target", [1.0, 2.0, 3.0])
def test_a_target_difficulty_is_met(keys, style, target):
    notes = draft(song(), "easy", keys=keys, style=style, difficulty=target)
    assert difficulty_of(Chart(keys, notes, GRID)) == pytest.approx(target, abs=0.15)


def test_a_target_out_of_reach_gets_the_nearest_draft():
    least, most = (len(draft(song(), difficulty=target)) for target in (0.0, 99.0))
    assert 0 < least < len(draft(song(), "easy")) < len(draft(song(), "expert")) < most


def test_the_volume_of_the_song_makes_little_difference():
    hits_ms = [time_ms for time_ms in range(0, 8000, 125) if time_ms % 875]
    quiet, loud = (draft(Band(8000).drums(hits_ms, gain).heard(), "hard") for gain in (0.03, 0.3))
    assert len(sizes(quiet).keys() ^ sizes(loud).keys()) <= 3 < len(sizes(loud))
