import numpy as np
import pytest

from take0.board.judging.copies import is_copy, marks_of, packed_errors


def errors_of(chance, notes, spread_ms, habit_ms=0):
    return np.round(habit_ms + chance.normal(0, spread_ms, notes)).astype(np.int16)


def is_found(ours, theirs):
    shares_a_mark = set(marks_of("chart", ours)) & set(marks_of("chart", theirs))
    return bool(shares_a_mark) and is_copy(packed_errors(ours), packed_errors(theirs))


@pytest.mark.parametrize("notes", [12, 47, 48, 200, 2000])
def test_two_people_are_never_taken_for_one_even_if_the_chart_leads_both_astray(notes):
    chance = np.random.default_rng(notes)
    for spread_ms in (5, 15, 40):
        habit_ms = chance.normal(0, spread_ms, notes)  # both rush the same passages
        runs = [packed_errors(errors_of(chance, notes, spread_ms, habit_ms)) for _ in range(25)]
        assert not any(is_copy(run, other) for number, run in enumerate(runs) for other in runs[:number])


@pytest.mark.parametrize(("notes", "noise_ms"), [(8, 0), (47, 0), (200, 2), (2000, 2)])
def test_a_shifted_copy_is_found_through_a_little_noise(notes, noise_ms):
    chance = np.random.default_rng(notes)
    for shift_ms in range(-25, 25):
        run = errors_of(chance, notes, 15)
        assert is_found(run, run + errors_of(chance, notes, noise_ms, shift_ms))
