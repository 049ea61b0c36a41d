"""Joined, chained and damaged songs: all that is there is heard at its true time, and the rest is told."""

import random
import re
import shutil
import subprocess

import numpy as np
import pytest
import soundfile

from take0 import Take0Error
from take0.audio.song import Song
from tests.builders import clicks_in, write_clicks

CLICKS_MS = list(range(250, 8000, 500))
ID3 = b"ID3\3\0\0\0\0\1\0" + bytes(128)
KINDS = {
    "cbr.mp3": {"bitrate_mode": "CONSTANT", "compression_level": 0.5},
    "vbr.mp3": {"bitrate_mode": "VARIABLE"},
    "a.ogg": {},
    "a.opus": {"rate": 48000, "format": "OGG", "subtype": "OPUS"},
    "a.flac": {},
}
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], check=True)


def write_song(path, rate=44100, **options):
    """Clicks over quiet noise, which gives every stretch of the file its share of the bytes."""
    samples, _ = soundfile.read(write_clicks(path.with_name("clean.wav"), CLICKS_MS, 8000, rate))
    samples += np.random.default_rng(1).normal(0, 0.004, samples.shape)
    with soundfile.SoundFile(path, "w", rate, 2, **options) as file:
        for start in range(0, len(samples), 4096):
            file.write(samples[start : start + 4096])
    return path


def heard(song, start_ms=0):
    return [start_ms + click_ms for click_ms in clicks_in(np.concatenate(list(song.blocks(start_ms))))]


def spoil(path, share, junk):
    data = bytearray(path.read_bytes())
    start = int(len(data) * share)
    data[start : start + len(junk)] = junk
    path.write_bytes(data)


def missing_s(song):
    return float(re.search(r"([\d.]+) s of sound", str(song.damage))[1])


@pytest.mark.parametrize("junk", [bytes(4096), random.Random(1).randbytes(4096)], ids=["zeros", "garbage"])
@pytest.mark.parametrize("name", KINDS)
def test_sound_after_a_hole_keeps_its_time(tmp_path, name, junk):
    path = write_song(tmp_path / name, **KINDS[name])
    assert Song.open(path, tmp_path).damage is None
    spoil(path, 0.4, junk)
    song = Song.open(path, tmp_path)
    assert song.length_ms == pytest.approx(8000, abs=1)
    assert heard(song)[-5:] == pytest.approx(CLICKS_MS[-5:], abs=0.5)
    assert heard(song, 3200)[-5:] == pytest.approx(CLICKS_MS[-5:], abs=0.5)
    assert heard(song, 6000) == pytest.approx(CLICKS_MS[-4:], abs=0.5)
    assert 0 < missing_s(song) < 2.5
    assert "out of time" not in str(song.damage)


def test_holes_in_an_mp3_that_states_no_length(tmp_path):
    path = write_song(tmp_path / "a.mp3", **KINDS["cbr.mp3"])
    data = path.read_bytes()
    path.write_bytes(data[data.index(data[:2], 150) :])
    before = heard(Song.open(path, tmp_path))
    spoil(path, 0.2, bytes(4096))
    spoil(path, 0.5, bytes(3000))
    song = Song.open(path, tmp_path)
    assert heard(song)[-5:] == pytest.approx(before[-5:], abs=0.1)
    assert "2 places" in str(song.damage)


@pytest.mark.parametrize("between", [b"", b"TAG" + bytes(125) + ID3])
@pytest.mark.parametrize(
    ("name", "second"),
    [
        ("a.mp3", {}),
        ("a.mp3", {"rate": 32000, "channels": 1}),
        ("a.ogg", {"rate": 48000, "format": "OGG", "subtype": "OPUS"}),
        ("a.ogg", {}),
    ],
)
def test_joined_files_play_one_after_the_other(tmp_path, name, second, between):
    path = tmp_path / name
    first = write_clicks(path, [500, 1500], 2000).read_bytes()
    path.write_bytes(first + between + write_clicks(path, [300, 900], 1000, **second).read_bytes())
    song = Song.open(path, tmp_path)
    assert (song.length_ms, song.damage) == (pytest.approx(3000, abs=1), None)
    assert heard(song, -100) == pytest.approx([500, 1500, 2300, 2900], abs=0.3)
    assert heard(song, 2500) == pytest.approx([2900], abs=0.3)


@pytest.mark.parametrize("name", ["cbr.mp3", "a.flac", "a.wav", "a.aiff", "a.ogg"])
def test_a_cut_file_says_how_much_is_missing(tmp_path, name):
    path = write_song(tmp_path / name, **KINDS.get(name, {}))
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    song = Song.open(path, tmp_path)
    assert f"cut short at 0:0{int(song.length_ms / 1000)}" in str(song.damage)
    if name != "a.ogg":  # it states its length only at its end
        assert missing_s(song) == pytest.approx(8 - song.length_ms / 1000, abs=0.15)


@needs_ffmpeg
def test_a_damaged_m4a_keeps_its_time_and_its_warning(tmp_path):
    ffmpeg("-i", write_song(tmp_path / "a.wav"), path := tmp_path / "a.m4a")
    spoil(path, 0.4, bytes(4096))
    for _ in ("converted", "cached"):
        song = Song.open(path, tmp_path)
        assert heard(song)[-5:] == pytest.approx(CLICKS_MS[-5:], abs=1)
        assert 0.1 < missing_s(song) < 1


@needs_ffmpeg
def test_a_good_m4a_is_not_blamed_for_the_disk(tmp_path):
    resource = pytest.importorskip("resource")
    ffmpeg("-i", write_song(tmp_path / "a.wav"), path := tmp_path / "a.m4a")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, limits[1]))
    try:
        with pytest.raises(Take0Error, match=r"a\.m4a: .*cache folder .* can't be written \(file too large"):
            Song.open(path, tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@needs_ffmpeg
def test_an_ogg_with_a_picture_needs_no_ffmpeg(tmp_path, monkeypatch):
    picture = ["-f", "lavfi", "-i", "color=red:64x64:d=0.04", "-map", "1", "-map", "0", "-c:v", "libtheora"]
    ffmpeg("-i", write_song(tmp_path / "a.wav"), *picture, "-c:a", "libvorbis", tmp_path / "a.ogg")
    monkeypatch.setenv("PATH", "")
    song = Song.open(tmp_path / "a.ogg", tmp_path)
    assert (heard(song), song.damage) == (pytest.approx(CLICKS_MS, abs=0.5), None)


@needs_ffmpeg
@pytest.mark.parametrize("name", ["a.wav", "a.flac", "a.ogg", "a.opus", "a.m4a"])
def test_each_speaker_of_5_1_has_its_side_and_level(tmp_path, name):
    tones = "|".join(f"0.2*sin(2*PI*{hz}*t)" for hz in (300, 400, 500, 60, 700, 800))
    ffmpeg("-f", "lavfi", "-i", f"aevalsrc={tones}:c=5.1:d=2", tmp_path / name)
    second = np.concatenate(list(Song.open(tmp_path / name, tmp_path).blocks(500)))[:44100]
    gains = np.abs(np.fft.rfft(second, axis=0))[[300, 400, 500, 60, 700, 800]] / (0.2 * 44100 / 2)
    expected = [[1, 0], [0, 1], [0.71, 0.71], [0, 0], [0.71, 0], [0, 0.71]]
    assert gains == pytest.approx(np.array(expected), abs=0.06)


@pytest.mark.parametrize(("share", "is_told"), [(0.601, True), (0.999, False)])
def test_an_mp3_that_states_no_length_is_cut_if_it_stops_while_loud(tmp_path, share, is_told):
    path = write_clicks(tmp_path / "a.mp3", CLICKS_MS, 10_000, **KINDS["cbr.mp3"])
    data = path.read_bytes()
    path.write_bytes(data[data.index(data[:2], 150) : int(len(data) * share)])
    assert ("cut short" in str(Song.open(path, tmp_path).damage)) == is_told


@needs_ffmpeg
def test_converted_songs_claim_only_what_is_known(tmp_path):
    webm, aac = tmp_path / "a.webm", tmp_path / "a.aac"
    ffmpeg("-i", write_song(tmp_path / "a.wav"), webm, aac)
    webm.write_bytes(webm.read_bytes()[: webm.stat().st_size // 2])
    song = Song.open(webm, tmp_path)
    assert missing_s(song) == pytest.approx(8 - song.length_ms / 1000, abs=0.15)
    spoil(aac, 0.4, bytes(4096))
    assert "out of time" in str(Song.open(aac, tmp_path).damage)
