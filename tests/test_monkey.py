import pytest

from tests import monkey


@pytest.mark.parametrize("program", monkey.PROGRAMS)
def test_a_short_monkey_raises_nothing(program, tmp_path):
    assert len(monkey.run(program, 400, 1, tmp_path)) >= 3
