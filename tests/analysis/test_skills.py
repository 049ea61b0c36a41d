import pytest

from take0.analysis.difficulty import difficulty_of
from take0.analysis.skills import Skill, main_skill, skills_of
from tests.builders import chart_of, hold, tap

KINDS = (Skill.STREAMS, Skill.JACKS, Skill.CHORDS, Skill.HOLDS)


def pure(skill, keys=4, rows=400):
    def row(n):
        time_ms = 1000 + 120 * n
        return {
            Skill.STREAMS: [tap(time_ms, n % keys)],
            Skill.JACKS: [tap(time_ms, n // 8 % keys)],
            Skill.CHORDS: [tap(time_ms, n % 2), tap(time_ms + 1, 2 + n % 2)],
            Skill.HOLDS: [hold(time_ms, time_ms + 300, n % keys)],
        }[skill]

    return chart_of(*(note for n in range(rows) for note in row(n)), keys=keys)


@pytest.mark.parametrize("keys", [4, 7])
@pytest.mark.parametrize("skill", KINDS)
def test_a_pure_chart_tests_its_own_skill_alone(skill, keys):
    skills = skills_of(chart := pure(skill, keys))
    assert main_skill(skills) is skill
    assert skills[skill] == skills[Skill.OVERALL] == difficulty_of(chart)
    assert max(skills[other] for other in KINDS if other is not skill) < 0.15 * skills[skill]


def test_stamina_needs_length():
    short, long = (skills_of(pure(Skill.STREAMS, rows=rows)) for rows in (250, 1600))
    assert short[Skill.STAMINA] < 0.45 * short[Skill.OVERALL]
    assert long[Skill.STAMINA] > 0.95 * long[Skill.OVERALL]


def test_a_rate_is_the_same_as_a_faster_chart():
    chart = pure(Skill.STREAMS)
    faster = chart_of(*(tap(note.time_ms // 2, note.lane) for note in chart.notes))
    assert skills_of(chart, 2) == skills_of(faster)


def test_the_smallest_charts():
    assert set(skills_of(chart_of()).values()) == {0}
    assert max(skills_of(chart_of(tap(0))).values()) < 0.1
