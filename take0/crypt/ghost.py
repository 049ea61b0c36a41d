"""Another run through the same crypt, to race."""

from typing import NamedTuple

from take0.crypt.run import CryptReplay, CryptRun, run_for


class CryptGhost(NamedTuple):
    """`scores[n]` is its score after n beats. Beats compare where times don't: each run has its own music."""

    name: str
    scores: tuple[int, ...]

    @classmethod
    def of(cls, name: str, replay: CryptReplay) -> "CryptGhost":
        run, scores = run_for(replay), [0]

        def note_score() -> None:
            """Missed beats are played in a batch, so each of them gets the score after the last."""
            scores.extend([run.world.bee.score] * (run.beats + 1 - len(scores)))

        for press in replay.presses:
            run.advance(press.time_ms)
            note_score()
            run.press(press)
            note_score()
        run.advance(replay.end_ms or 0)
        note_score()
        return cls(name, tuple(scores))

    def lead_of(self, run: CryptRun) -> int:
        """How far a run is ahead after as many beats. Once it is over, that is by the two final scores."""
        return run.world.bee.score - self.scores[-1 if run.is_over else min(run.beats, len(self.scores) - 1)]
