from take0.crypt.bots import CarefulBot, play
from take0.crypt.ghost import CryptGhost
from take0.crypt.pulse import Pulse
from take0.crypt.run import CryptRun, run_for


def test_the_same_moves_to_other_music_are_level_with_the_ghost_at_every_beat():
    fast, slow = (play(CryptRun(3, Pulse(0, 0, bpm), floors=1), CarefulBot()) for bpm in (170, 90))
    ghost, run = CryptGhost.of("Mina", fast.replay()), run_for(slow.replay())
    assert len(set(ghost.scores)) > 3 and ghost.scores[-1] == fast.world.bee.score
    for press in slow.presses:
        run.press(press)
        assert ghost.lead_of(run) == 0


def test_a_run_that_stands_still_falls_behind_and_ends_behind_by_the_ghosts_whole_score():
    raced = play(CryptRun(3, floors=1), CarefulBot())
    ghost, run = CryptGhost.of("Mina", raced.replay()), CryptRun(3)
    assert ghost.lead_of(run) == 0
    run.advance(3_600_000)
    assert ghost.lead_of(run) == run.world.bee.score - raced.world.bee.score < 0
