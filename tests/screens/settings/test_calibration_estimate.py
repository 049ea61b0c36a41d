from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0.screens.settings.calibration.estimate import BEAT_MS, estimate

latencies_ms = st.integers(-200, 240)


def taps(random, latency_ms, count=12, noise_ms=15):
    """Two of them fall anywhere."""
    errors_ms = [random.gauss(latency_ms, noise_ms) for _ in range(count - 2)]
    errors_ms += [random.uniform(0, BEAT_MS) for _ in range(2)]
    random.shuffle(errors_ms)
    return [beat * BEAT_MS + error_ms for beat, error_ms in enumerate(errors_ms)]


# The mean of the ten steady taps, were they known, would be within 10 ms 96.5% of the time.
@pytest.mark.parametrize(("count", "share"), [(12, 0.94), (24, 0.99)])
def test_latency_is_recovered_nearly_as_often_as_the_noise_allows(count, share):
    random, hits = Random(1), []
    for latency_ms in [*range(-200, 241)] * 3:
        found = estimate(taps(random, latency_ms, count))
        hits.append(found.trusted and abs(round(found.latency_ms) - latency_ms) <= 10)
    assert sum(hits) / len(hits) >= share


@given(latencies_ms, st.integers(0, 10_000))
def test_the_latency_makes_no_difference_to_the_miss(latency_ms, seed):
    at_zero = taps(Random(seed), 0)
    found = estimate([tap_ms + latency_ms for tap_ms in at_zero])
    assert found.latency_ms - latency_ms == pytest.approx(estimate(at_zero).latency_ms, abs=0.1)


@given(latencies_ms, st.lists(st.floats(100, BEAT_MS - 100), min_size=2, max_size=2))
def test_strays_are_marked_and_have_no_pull(latency_ms, strays_ms):
    errors_ms = [-20, 20, -15, 15, -10, 10, -5, 5, 0, 0, *strays_ms]
    found = estimate([beat * BEAT_MS + latency_ms + error_ms for beat, error_ms in enumerate(errors_ms)])
    assert found.latency_ms == pytest.approx(latency_ms, abs=0.1)
    assert found.strays == (False,) * 10 + (True, True)


def test_taps_with_no_beat_in_them_are_seldom_trusted():
    random = Random(2)
    assert sum(estimate([random.uniform(0, 6000) for _ in range(12)]).trusted for _ in range(300)) <= 1


def test_eleven_taps_are_too_few():
    assert estimate([0] * 11) is None
    assert estimate([0] * 12).latency_ms == 0
