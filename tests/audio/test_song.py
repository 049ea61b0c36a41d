import numpy as np
import pytest

from take0 import Take0Error
from take0.audio.song import Song
from tests.builders import clicks_in, write_clicks

CLICKS_MS = [500, 2500, 4500]


def decoded(song, start_ms=0):
    return np.concatenate(list(song.blocks(start_ms)))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.wav", {"rate": 22050, "channels": 1}),
        ("a.flac", {"rate": 96000}),
        ("a.ogg", {}),
        ("a.opus", {"rate": 48000, "format": "OGG", "subtype": "OPUS"}),
        ("cbr.mp3", {"bitrate_mode": "CONSTANT", "compression_level": 0.5}),
        ("vbr.mp3", {"bitrate_mode": "VARIABLE", "compression_level": 0.2}),
        ("잘못된 이름.MP3", {"format": "WAV"}),
    ],
)
def test_clicks_keep_their_times_from_any_start(tmp_path, name, options):
    song = Song.open(write_clicks(tmp_path / name, CLICKS_MS, 5000, **options), tmp_path)
    assert song.length_ms == pytest.approx(5000, abs=1)
    for start_ms in (-1000, 0, 100, 2345.6):
        expected = [click_ms - start_ms for click_ms in CLICKS_MS if click_ms > start_ms]
        assert clicks_in(decoded(song, start_ms)) == pytest.approx(expected, abs=0.3)


@pytest.mark.parametrize("rate", [44100, 22050])
def test_a_variable_bitrate_mp3_without_a_header_plays_to_its_end(tmp_path, rate):
    path = write_clicks(tmp_path / "a.mp3", [0, *CLICKS_MS], 5000, rate, bitrate_mode="VARIABLE")
    data = path.read_bytes()
    path.write_bytes(data[data.index(data[:2], 150) :])
    song = Song.open(path, tmp_path)
    expected = [click_ms + 1105_000 / rate for click_ms in CLICKS_MS]  # nothing says to trim the delay
    assert clicks_in(decoded(song))[1:] == pytest.approx(expected, abs=0.3)
    assert clicks_in(decoded(song, 4000)) == pytest.approx([expected[-1] - 4000], abs=0.3)


@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.mp3"])
def test_a_song_that_is_cut_short_plays_as_far_as_it_goes(tmp_path, name):
    path = write_clicks(tmp_path / name, range(200, 5000, 200), 5000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert 5 < len(clicks_in(decoded(Song.open(path, tmp_path)))) < 20


def test_other_formats_ask_for_ffmpeg(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: None)
    (tmp_path / "a.m4a").write_bytes(b"\0\0\0\x20ftypM4A " + bytes(200))
    with pytest.raises(Take0Error, match=r"a\.m4a: .*need ffmpeg"):
        Song.open(tmp_path / "a.m4a", tmp_path)
