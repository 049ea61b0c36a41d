"""The songs, covers and charts that ship with the game."""

import hashlib
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path

import mutagen
import numpy as np
import pygame
import pytest
import soundfile

from take0.chart import Chart, load

ROOT = Path(__file__).resolve().parents[1]
SONGS = sorted(path for path in (ROOT / "songs").iterdir() if path.suffix in (".ogg", ".mp3"))
CHARTS = sorted((ROOT / "charts").glob("*.note"))
LEVELS = ("Beginner", "Easy", "Normal", "Hard", "Expert")

each_song = pytest.mark.parametrize("song", SONGS, ids=lambda path: path.stem)
each_chart = pytest.mark.parametrize("path", CHARTS, ids=lambda path: path.stem)
chart_at = cache(load)


def charts_of(song: Path) -> list[Chart]:
    return [chart for chart in map(chart_at, CHARTS) if chart.info.song_file == song.name]


def test_five_songs_in_both_formats_fit_the_size_budget() -> None:
    assert len(SONGS) == 5
    assert {song.suffix for song in SONGS} == {".ogg", ".mp3"}
    assert sum(song.stat().st_size + song.with_suffix(".jpg").stat().st_size for song in SONGS) < 9_500_000


def test_charts_cover_every_key_mode_and_level() -> None:
    counts = Counter((chart.keys, chart.info.difficulty_name) for chart in map(chart_at, CHARTS))
    assert counts.total() >= 25
    assert counts[4, "Beginner"] >= 2
    assert {level for _, level in counts} == set(LEVELS)
    for keys in range(4, 9):
        assert sum((keys, level) in counts for level in LEVELS) >= 3


@each_song
def test_song_decodes_with_headroom(song: Path) -> None:
    audio, rate = soundfile.read(song, dtype="float32")
    assert (rate, audio.shape[1]) == (44_100, 2)
    assert 60 <= len(audio) / rate <= 120
    assert np.abs(audio).max() < 10 ** (-1 / 20)
    # An MP3 that lost its gapless header would start about 25 ms late.
    first_sound_ms = np.argmax(np.abs(audio[:rate]).max(axis=1) > 0.05) / rate * 1000
    assert first_sound_ms == pytest.approx(200, abs=5)


@each_song
def test_song_has_tags_and_a_cover(song: Path) -> None:
    tags = mutagen.File(song, easy=True)
    assert tags["artist"] == ["Take 0"]
    assert tags["genre"][0]
    assert int(tags["bpm"][0]) > 0
    assert {chart.info.title for chart in charts_of(song)} == set(tags["title"])
    assert pygame.image.load(song.with_suffix(".jpg")).get_size() == (640, 640)


@each_song
def test_charts_match_their_song(song: Path) -> None:
    song_hash = hashlib.md5(song.read_bytes()).hexdigest()
    length_ms = soundfile.info(song).duration * 1000
    for chart in charts_of(song):
        assert chart.info.song_hash == song_hash
        assert chart.info.art_file == song.with_suffix(".jpg").name
        assert 0 < chart.info.preview_ms < length_ms - 15_000
        assert all(1500 <= note.time_ms <= note.end_ms < length_ms for note in chart.notes)


@each_song
def test_song_has_the_standard_charts_and_harder_ones_are_denser(song: Path) -> None:
    sizes = {(chart.keys, chart.info.difficulty_name): len(chart.notes) for chart in charts_of(song)}
    assert {(4, "Easy"), (4, "Normal"), (4, "Hard"), (6, "Normal")} <= sizes.keys()
    ladder = [sizes[4, level] for level in LEVELS if (4, level) in sizes]
    assert all(harder > 1.2 * easier for easier, harder in pairwise(ladder))


@each_chart
def test_chart_is_named_for_its_song_and_level(path: Path) -> None:
    chart = chart_at(path)
    song = ROOT / "songs" / chart.info.song_file
    assert song in SONGS
    assert path.stem == f"{song.stem}-{chart.keys}k-{chart.info.difficulty_name.lower()}"


@each_chart
def test_chart_has_holds_and_is_kind_to_the_hands(path: Path) -> None:
    chart = chart_at(path)
    holds = [note.end_ms - note.time_ms for note in chart.notes if note.end_ms > note.time_ms]
    assert holds
    assert min(holds) > 250
    lanes = [[note for note in chart.notes if note.lane == lane] for lane in range(chart.keys)]
    for notes in lanes:
        assert len(notes) > len(chart.notes) / chart.keys / 2
        assert all(later.time_ms - earlier.end_ms >= 170 for earlier, later in pairwise(notes))
    half = chart.keys // 2
    left, right = sum(map(len, lanes[:half])), sum(map(len, lanes[-half:]))
    assert 0.45 < left / (left + right) < 0.55
