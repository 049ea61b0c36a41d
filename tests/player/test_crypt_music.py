"""The crypt's beats against the samples that reach the device. The player here knows only what it hears."""

import numpy as np
import pytest

from take0.app import navigator
from take0.chart.grid import Grid, Tempo
from take0.cli import play
from take0.crypt.places import Act
from take0.crypt.pulse import Pulse
from take0.crypt.run import CryptRun, Press, judged
from take0.screens.crypt.order import CrawlOrder
from take0.screens.crypt.record import Record
from tests.builders import write_clicks
from tests.player.senses import set_up
from tests.program import Program
from tests.screens.crypt.crawling import click_record, skip_drawing, use_corridors

TEMPOS = (190, 70, 187.3, 115, 174, 99.9, 184, 140, 178, 128, 168)
TEMPOS += (150, 189, 133.33, 160, 181, 144, 176, 124, 186, 171)


def crawling(monkeypatch, **order):
    """The program on the crypt's screen, and the list that its run is put in at the end."""
    skip_drawing(monkeypatch)
    runs = []
    order = CrawlOrder(1, on_finish=runs.append, ends_program=True, **order)
    monkeypatch.setattr(navigator.Program, "open_menu", lambda go, *_: go.app.push(go.crypt_screen(order)))
    set_up(effect_volume=0, music_volume=100)
    return Program(play.main), runs


class Ear:
    def __init__(self, game):
        self.game, self.clicks_s, self._buffers, self._frames = game, [], 0, 0

    def listen(self):
        fresh, self._buffers = self.game._buffers[self._buffers :], len(self.game._buffers)
        samples = np.frombuffer(b"".join(fresh), np.float32)[::2]
        for frame in np.flatnonzero(np.abs(samples) > 0.4) + self._frames:
            if not self.clicks_s or self.game.heard_s(frame) > self.clicks_s[-1] + 0.1:
                self.clicks_s.append(self.game.heard_s(frame))
        self._frames += len(samples)
        return self.clicks_s


def play_by_ear(game, runs, late_s=0.0):
    """Press right on every click, expecting each as long after the last as that came after the one before."""
    ear = Ear(game)
    game.wait_for(lambda: len(ear.listen()) > 1)
    while not runs:
        assert game.now_s < 200
        *_, before_s, last_s = ear.listen()
        due_s = 2 * last_s - before_s + late_s
        if due_s > game.now_s + 0.002:
            game.wait_until(due_s - 0.001, step_s=0.2)
            game.press("right", due_s)
        else:
            game.wait(0.05)
    return np.array(ear.listen())


def misses_ms(run, clicks_s, beats):
    """How far each of the run's beats is from its click. The first click is beat 0."""
    return np.abs((clicks_s[:beats] - clicks_s[0]) * 1000 - [run.time_of(beat) for beat in range(beats)])


def test_twenty_changes_of_track_never_break_the_chain_of_a_player_who_goes_by_ear(tmp_path, monkeypatch):
    use_corridors(monkeypatch, steps=2)
    records = tuple(click_record(tmp_path, bpm) for bpm in TEMPOS)
    program, runs = crawling(monkeypatch, records=records, floors=21)
    with program as game:
        clicks_s = play_by_ear(game, runs)
    (run,) = runs
    assert [pulse.bpm for pulse in run.pulses] == list(TEMPOS)
    assert run.world.bee.chain == run.beats == 42
    assert misses_ms(run, clicks_s, int(run.beat) - 1).max() < 0.1
    assert judged(run.replay()).world == run.world


def test_a_track_loops_on_its_beat_and_the_offset_moves_only_the_judging(tmp_path, monkeypatch):
    use_corridors(monkeypatch, steps=18)
    set_up(offset=90)
    program, runs = crawling(monkeypatch, records=(click_record(tmp_path, 187.3, beats=10),), floors=1)
    with program as game:
        clicks_s = play_by_ear(game, runs, late_s=0.09)
    (run,) = runs
    assert [pulse.beat for pulse in run.pulses if pulse.is_seam] == [8, 16, 24]
    assert run.world.bee.chain == 18
    assert run.presses[-1].time_ms == pytest.approx(run.time_of(25), abs=2)
    assert misses_ms(run, clicks_s, 25).max() < 0.1


def test_the_beats_follow_a_tempo_map_halved_into_range(tmp_path, monkeypatch):
    grid = Grid((Tempo(100, 180), Tempo(100 + 1000 / 3, 150, beat=1), Tempo(2500, 320), Tempo(4000, 171.5)))
    clicks_ms = [100, *(100 + 1000 / 3 + 400 * n for n in range(6))]
    clicks_ms += [2875, 3250, 3625, *(4000 + n * 60_000 / 171.5 for n in range(12))]
    song = write_clicks(tmp_path / "map.wav", clicks_ms, 9000)
    program, _ = crawling(monkeypatch, records=(Record("Map", song, 171.5, 100, grid=grid),))
    screens = []
    monkeypatch.setattr(navigator.CryptScreen, "enter", lambda screen: screens.append(screen))
    with program as game:
        ear = Ear(game)
        game.wait_for(lambda: len(ear.listen()) >= 16)
        assert misses_ms(screens[0].run, np.array(ear.clicks_s), 16).max() < 0.1


def test_a_replay_is_heard_on_its_own_beats_even_with_a_record_at_another_tempo(tmp_path, monkeypatch):
    use_corridors(monkeypatch, steps=2)
    played = CryptRun(1, Pulse(0, 0, 180), floors=2)
    played.add_pulse(Pulse(12, 4000, 165))
    while not played.is_over:
        played.press(Press(round(played.time_of(played.beat)), Act.RIGHT))
    set_up(offset=120)
    records = (click_record(tmp_path, 180), click_record(tmp_path, 150))
    program, runs = crawling(monkeypatch, records=records, script=played.replay())
    with program as game:
        game.finish()
        clicks_s = np.array(Ear(game).listen())
    assert runs[0].world == played.world
    assert misses_ms(played, clicks_s, 19).max() < 5
