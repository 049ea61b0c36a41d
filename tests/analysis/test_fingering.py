import json
import random
from collections import Counter
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.analysis.draft.fingering import finger
from take0.analysis.draft.hands import FAST_MS, LONGEST_ONE_HAND_RUN
from take0.analysis.draft.levels import LEVELS, LIMITS, hand_of
from take0.analysis.draft.options import STYLES, DraftOptions
from take0.analysis.draft.relaning import relaned, rows_of
from take0.analysis.draft.row import Row
from take0.chart import Chart, Grid, Note, Tempo
from take0.chart.model import KEY_MODES

TRAINING = Path(__file__).parents[3] / "shared" / "data" / "training"
every_mode = pytest.mark.parametrize("keys", KEY_MODES)
any_options = st.builds(
    DraftOptions,
    keys=st.sampled_from(KEY_MODES),
    level=st.sampled_from(LEVELS),
    style=st.sampled_from(("", *STYLES)),
    seed=st.integers(),
)


def even_rows(sizes, per_bar=16, bar_ms=1600, pitches=(0,)):
    times_ms = [index * bar_ms // per_bar for index in range(len(sizes))]
    return [
        Row(ms, index // per_bar, index % per_bar * 4 / per_bar, (ms,) * size, pitches[index % len(pitches)])
        for index, (ms, size) in enumerate(zip(times_ms, sizes, strict=True))
    ]


def shapes(notes):
    return [tuple(note.lane for note in row) for _, row in groupby(notes, lambda note: note.time_ms)]


def jack_share(notes):
    return np.mean([bool({*shape} & {*after}) for shape, after in pairwise(shapes(notes))])


def rhythm(notes):
    return sorted((note.time_ms, note.end_ms) for note in notes)


@st.composite
def any_rows(draw):
    """Often more than hands can play, with a tune and repeats that pull toward the limits."""
    chance, rows, time_ms = random.Random(draw(st.integers())), [], 0
    gaps_ms = draw(st.lists(st.sampled_from([1, 40, 80, 100, 125, 180, 310, 900]), min_size=1, max_size=3))
    most, holds = draw(st.sampled_from([1, 1, 2, 9])), draw(st.sampled_from([0, 0.1, 0.7]))
    for index in range(draw(st.integers(0, 90))):
        time_ms += chance.choice(gaps_ms)
        lengths_ms = [
            (chance.random() < holds) * chance.randint(1, 8) * gaps_ms[0]
            for _ in range(chance.randint(1, most))
        ]
        ends_ms = tuple(sorted((time_ms + ms for ms in lengths_ms), reverse=True))
        repeats = chance.choice([None, chance.randrange(index)]) if index else None
        rows.append(Row(time_ms, time_ms // 800, time_ms % 800 / 200, ends_ms, abs(index % 14 - 7), repeats))
    return rows


@given(any_rows(), any_options)
def test_no_rhythm_takes_the_hands_past_their_limits(rows, options):
    notes, limits, keys = finger(rows, options), LIMITS[options.level], options.keys
    asked = {row.time_ms: row for row in rows}
    assert all(note.end_ms in (note.time_ms, *asked[note.time_ms].ends_ms) for note in notes)
    for lane in Chart(keys, notes, Grid.steady(120)).lanes:
        gaps_ms = [later.time_ms - note.end_ms for note, later in pairwise(lane)]
        assert all(gap_ms >= limits.min_lane_gap_ms for gap_ms in gaps_ms)
        assert all(max(pair) >= limits.steady_lane_gap_ms for pair in pairwise(gaps_ms))
    times_ms = sorted({note.time_ms for note in notes})
    for time_ms, shape in zip(times_ms, shapes(notes), strict=True):
        down = [*shape, *(note.lane for note in notes if note.time_ms < time_ms < note.end_ms)]
        assert len(shape) <= asked[time_ms].size
        assert len(down) <= limits.max_keys_down
        for hand in (-1, 1):
            lanes = [lane for lane in down if hand_of(lane, keys) == hand]
            assert not lanes or max(lanes) - min(lanes) < limits.max_keys_per_hand
    hands = [{hand_of(lane, keys) for lane in shape} for shape in shapes(notes)]
    for first in range(len(hands) - LONGEST_ONE_HAND_RUN):
        run = slice(first, first + LONGEST_ONE_HAND_RUN + 1)
        assert set().union(*hands[run]) not in ({-1}, {1}) or max(np.diff(times_ms[run])) >= FAST_MS


@given(any_rows(), any_options, st.floats(1e-6, 1e9), st.floats(30, 400))
def test_new_lanes_keep_every_head_and_tail(rows, options, bpm, later_bpm):
    notes, ends_ms = [], [-1] * options.keys
    for row in rows:
        free = [lane for lane, end_ms in enumerate(ends_ms) if end_ms < row.time_ms]
        for lane, end_ms in zip(free, row.ends_ms, strict=False):
            notes.append(Note(row.time_ms, lane, end_ms))
            ends_ms[lane] = end_ms
    grid = Grid((Tempo(300, bpm), Tempo(2000, later_bpm, 3, 0.4)))
    assert rhythm(Chart(options.keys, relaned(notes, grid, options), grid).notes) == rhythm(notes)


def test_new_lanes_on_fewer_keys_lose_only_what_has_no_lane():
    notes = [*(Note(0, lane, 0) for lane in range(6)), Note(500, 7, 900), Note(1000, 6, 1000)]
    assert rhythm(relaned(notes, Grid.steady(120), DraftOptions(4))) == [(0, 0)] * 4 + [
        (500, 900),
        (1000, 1000),
    ]


def test_rows_count_bars_through_rounding_and_a_change_of_tempo():
    grid = Grid((Tempo(0.4, 240), Tempo(5000, 150, 3)))
    rows = rows_of([Note(ms, 0, ms) for ms in (0, 500, 2000, 2500, 4500, 5000, 5400, 6200)], grid)
    places = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 1), (3, 0), (3, 1), (4, 0)]
    assert [(row.bar, round(row.beat)) for row in rows] == places
    assert [row.repeats for row in rows] == [None, None, 0, 1, None, 0, 1, None]


@every_mode
def test_a_playable_rhythm_is_played_whole_with_every_lane_and_both_hands(keys):
    rows = even_rows([2, 1, 1, 1] * 120)
    notes = finger(rows, DraftOptions(keys, "expert"))
    assert [len(shape) for shape in shapes(notes)] == [row.size for row in rows]
    uses = Counter(note.lane for note in notes)
    assert min(uses[lane] for lane in range(keys)) > 0.6 * len(notes) / keys
    assert abs(sum(hand_of(note.lane, keys) for note in notes)) < 0.1 * len(notes)


@every_mode
@pytest.mark.parametrize(("sizes", "per_bar"), [([2, 1, 1, 1], 16), ([2, 1], 8), ([1], 4)])
def test_a_rhythm_that_never_changes_does_not_lock_the_lanes_in_a_loop(keys, sizes, per_bar):
    played = shapes(finger(even_rows(sizes * (400 // len(sizes)), per_bar), DraftOptions(keys, "expert")))
    for period in (1, 2, 4):
        looping = map(tuple.__eq__, played, played[period:])
        assert max((len(list(run)) for same, run in groupby(looping) if same), default=0) < 40


def test_many_chords_are_on_one_hand_in_4k():
    pairs = [s for s in shapes(finger(even_rows([2, 1] * 300), DraftOptions(4, "expert"))) if len(s) == 2]
    assert 0.2 < np.mean([pair in ((0, 1), (2, 3)) for pair in pairs]) < 0.7


def test_7k_streams_have_stairs():
    lanes = [note.lane for note in finger(even_rows([1] * 800), DraftOptions(7, "expert"))]
    moves = np.diff(lanes)
    assert np.mean((np.abs(moves[1:]) == 1) & (moves[1:] == moves[:-1])) > 0.1  # 0.05 by chance


@every_mode
def test_the_style_decides_how_many_jacks_there_are(keys):
    rows = even_rows([2, 1, 2, 1] * 80, per_bar=8)
    streams, mixed, jacks = (
        jack_share(finger(rows, DraftOptions(keys, "expert", style=style)))
        for style in ("streams", "", "jacks")
    )
    assert streams < 0.05
    assert streams < mixed < 0.5 < jacks


@every_mode
def test_holds_may_overlap(keys):
    rows = [row._replace(ends_ms=(row.time_ms + 600,)) for row in even_rows([1] * 40, per_bar=4)]
    assert rhythm(finger(rows, DraftOptions(keys, "hard"))) == [(row.time_ms, *row.ends_ms) for row in rows]


def test_a_hold_becomes_a_tap_rather_than_crowd_out_the_rows_under_it():
    first, *others = even_rows([1] * 4, per_bar=4)
    notes = finger([first._replace(ends_ms=(1000, 1000)), *others], DraftOptions(4, "normal"))
    assert rhythm(notes) == [(0, 0), (0, 1000), (400, 400), (800, 800), (1200, 1200)]


@every_mode
def test_lanes_follow_a_clear_tune(keys):
    rows = even_rows([1] * 60, per_bar=8, bar_ms=2000, pitches=(0, 4, 7, 12, 16, 19, 16, 12, 7, 4))
    lanes = [note.lane for note in finger(rows, DraftOptions(keys, "hard"))]
    assert np.corrcoef([row.pitch for row in rows], lanes)[0, 1] > 0.7


@every_mode
def test_a_phrase_comes_back_the_same_or_mirrored(keys):
    rows = even_rows([2, 1, 1, 1] * 24, per_bar=8)  # three phrases of four bars; the third is the first again
    rows[64:] = [row._replace(repeats=index) for index, row in enumerate(rows[64:])]
    kinds = set()
    for seed in range(8):
        played = shapes(finger(rows, DraftOptions(keys, "hard", seed=seed)))
        mirror = [tuple(sorted(keys - 1 - lane for lane in shape)) for shape in played[:32]]
        likeness = [sum(map(tuple.__eq__, played[64:], first)) / 32 for first in (played, mirror)]
        assert max(likeness) > 0.8
        assert played[32:64] not in (played[:32], mirror)
        kinds.add(np.argmax(likeness))
    assert kinds == {0, 1}


def test_the_seed_decides_the_lanes():
    drafts = [finger(even_rows([1] * 40), DraftOptions(4, "hard", seed=seed)) for seed in (0, 0, 1, -1)]
    assert drafts[0] == drafts[1]
    assert len(set(drafts)) == 3


@pytest.mark.skipif(not TRAINING.is_dir(), reason="needs the training songs")
@pytest.mark.parametrize("song", ["citrus_6e48", "dreamriser_tv_size_2589", "rainbow_magic_2432"])
def test_a_training_charts_own_rhythm_does_not_bring_back_its_lanes(song):
    facts = json.loads((TRAINING / f"{song}.json").read_text(encoding="utf-8"))
    chart = max(facts["charts"], key=lambda chart: len(chart["notes"]))
    notes = sorted(Note(round(ms), lane, round(max(ms, end))) for ms, lane, end in chart["notes"])
    grid, keys = Grid((Tempo(*facts["tempos"][0]),)), chart["keys"]
    ours, theirs = shapes(relaned(notes, grid, DraftOptions(keys))), shapes(notes)
    for original in (theirs, [tuple(sorted(keys - 1 - lane for lane in shape)) for shape in theirs]):
        same = list(map(tuple.__eq__, ours, original))
        assert np.mean(same) < 0.33  # about a quarter by chance
        assert max(len(list(run)) for equal, run in groupby(same) if equal) < 16
