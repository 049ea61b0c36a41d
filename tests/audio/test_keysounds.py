import zipfile
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from take0.audio.keysounds import bank
from take0.audio.song import frames_in
from take0.audio.transport import Transport
from take0.chart import load
from take0.charting.exporting import export
from take0.editing import edits
from take0.editing.records import chart_from, document_from
from take0.live.keysounds import Performance
from take0.live.track import load_track
from take0.rules import Conditions
from take0.rules.run import Run
from tests.audio.hearing import Device
from tests.audio.keysounded import keysounded, offline_mix
from tests.builders import clicks_in, down, write_clicks


def track_of(path):
    return load_track(load(path), path, path.parent / "cache")


def whole(audible, start_ms=0):
    return np.concatenate(list(audible.blocks(start_ms)))


@pytest.mark.parametrize("start_ms", [450, 700, 1730.5])
def test_a_seek_lands_inside_the_sounds_that_ring(tmp_path, start_ms):
    track = track_of(keysounded(tmp_path, backing=True))
    heard = whole(track.mix, start_ms)
    wanted = offline_mix(track.chart.sounds, tmp_path.joinpath, tmp_path / "back.wav")
    np.testing.assert_allclose(heard, wanted[frames_in(start_ms) : frames_in(2300)], atol=1e-6)


def test_after_a_pause_hits_and_notes_outside_the_run_play_by_themselves(tmp_path):
    track = track_of(keysounded(tmp_path))
    run = Run(replace(track.chart, notes=track.chart.notes[:2]), conditions=Conditions(("mirror",)))
    transport = Transport(Device(), track.mix)
    performance = Performance(track.mix, run, transport)
    performance.play(down(1000, 3))
    performance.catch_up()
    wanted = offline_mix(track.chart.sounds, tmp_path.joinpath, without=[track.chart.sounds.cues[3]])
    np.testing.assert_allclose(whole(transport.song), wanted[: frames_in(2300)], atol=1e-6)


def test_missing_and_broken_sounds_are_named_and_the_rest_plays(tmp_path):
    path = keysounded(tmp_path)
    (tmp_path / "a.wav").unlink()
    (tmp_path / "b.wav").unlink()
    track = track_of(path)
    assert "2 of its 3 sounds can't be played (a.wav: the file is missing" in track.mix_problem.cause
    assert track.mix.backing is None and whole(track.mix).any()
    (tmp_path / "pad.wav").write_text("no sound")
    assert "3 of its 3 sounds" in track_of(path).song_problem.cause


def test_too_much_sound_is_refused_and_the_backing_song_plays_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(bank, "MAX_BYTES", 500_000)
    assert "more than the limit" in track_of(keysounded(tmp_path / "bare")).song_problem.cause
    track = track_of(keysounded(tmp_path / "backed", backing=True))
    assert "more than the limit" in track.mix_problem.cause
    assert track.audible is track.song is not None


def test_an_edit_keeps_every_sound_and_a_sound_follows_its_note_across_lanes(tmp_path):
    chart = load(keysounded(tmp_path))
    document = document_from(chart)
    first, second = chart.notes[:2]
    document.apply("Move", edits.Edit(frozenset({first, second}), frozenset({first._replace(lane=2)})))
    cues = list(chart.sounds.cues)
    cues[2] = cues[2]._replace(lane=2)
    assert chart_from(document).sounds == replace(chart.sounds, cues=tuple(cues))


@pytest.mark.parametrize("backing", [False, True])
def test_exports_sound_like_the_chart(tmp_path, backing):
    path = keysounded(tmp_path / "song", backing)
    wanted = whole(track_of(path).mix)
    for name in ("out.zip", "out.osz"):
        assert export([path], tmp_path / name, tmp_path / "cache", {}) == []
        zipfile.ZipFile(tmp_path / name).extractall(tmp_path / name[-3:])
    np.testing.assert_array_equal(whole(track_of(next(tmp_path.glob("zip/*/notedata/*.note"))).mix), wanted)
    encoded = soundfile.read(tmp_path / "osz" / "song.ogg")[0]
    assert np.corrcoef(encoded[:, 0], wanted[:, 0])[0, 1] > 0.8
    assert "AudioFilename: song.ogg" in next(tmp_path.glob("osz/*.osu")).read_text()


@pytest.mark.parametrize(
    ("name", "rate", "channels"),
    [("a.ogg", 22050, 1), ("A.WAV", 48000, 2), ("a.flac", 44100, 1), ("a.mp3", 44100, 2)],
)
def test_a_sound_in_another_format_keeps_its_time(tmp_path, name, rate, channels):
    path = keysounded(tmp_path)
    (tmp_path / "a.wav").unlink()
    write_clicks(tmp_path / name, [50], 300, rate, channels)
    mix = track_of(path).mix
    alone = mix.only(voice for voice in mix.voices if voice.lane == 0)
    assert clicks_in(whole(alone)) == pytest.approx([1050.4], abs=1)
