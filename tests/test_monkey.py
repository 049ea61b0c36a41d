import pytest

from tests import monkey
from tests.corners import CORNERS

WORK_AT_RISK = {"song": {"finished run"}, "editor": {"unsaved work", "saved chart"}}
MUST_REACH = {"board": {"BoardScreen", "RaceScreen"}, "sign-up": {"SigningDialog"}, "corners": set(CORNERS)}


@pytest.mark.parametrize("program", monkey.PROGRAMS)
def test_a_short_monkey_loses_no_work_and_can_leave_every_screen(program, tmp_path):
    seen, checked = monkey.run(program, 400, 1, tmp_path)
    assert len(seen) >= 3 and set(seen) >= MUST_REACH.get(program, set())
    assert set(checked) >= {"left screen", *WORK_AT_RISK.get(program, ())}, "the walk missed what it is for"
