import os
import sys
import time
from pathlib import Path

import pytest

from take0.chart import save
from take0.store.library import readers
from take0.store.library.index import Index
from take0.store.library.scanning import Library
from take0.store.paths import Paths
from tests.builders import chart_of, tap


@pytest.fixture
def scan(home, tmp_path):
    def scan():
        library = Library(Paths.under(home), pytest.fail)
        library.scan([tmp_path / "songs"])
        library.wait()
        return [song for song in library.songs if song.charts[0].path.is_relative_to(tmp_path)]

    return scan


def test_a_flash_folder_with_a_placeholder_and_a_broken_file(scan, tmp_path):
    folder = tmp_path / "songs" / "러블리즈 - Spotlight"
    save(chart_of(tap(1), keys=6), folder / "notedata" / "6key.NOTE")
    save(chart_of(tap(1), tap(2)), folder / "notedata" / "4key.note")
    (folder / "notedata" / "5key.note").write_text("{")
    (folder / "song.mp3").write_bytes(b"")
    song, broken = scan()
    assert (song.artist, song.title, song.key_modes) == ("러블리즈", "Spotlight", (4, 6))
    assert song.charts[0].song_path is None
    assert "cut short" in broken.charts[0].problem
    (folder / "song.mp3").write_bytes(b"real")
    assert scan()[0].charts[0].song_path == folder / "song.mp3"


def test_only_changed_files_are_read_again(scan, tmp_path, monkeypatch):
    for name in "abc":
        save(chart_of(tap(1), title=name), tmp_path / "songs" / name / "4key.note")
        (tmp_path / "songs" / name / "song.mp3").write_bytes(b"x")
    first = scan()
    save(chart_of(tap(1), tap(2), title="b"), tmp_path / "songs/b/4key.note")
    (tmp_path / "songs/c/4key.note").unlink()
    read, read_entry = [], readers.read_entry
    monkeypatch.setattr(
        readers, "read_entry", lambda path, *more: read.append(path) or read_entry(path, *more)
    )
    a, b = scan()
    assert (a, b.charts[0].note_count, read) == (first[0], 2, [tmp_path / "songs/b/4key.note"])


def test_a_damaged_index_is_rebuilt(scan, tmp_path, home):
    save(chart_of(tap(1)), tmp_path / "songs/a.note")
    first = scan()
    next(Path(home, "cache").glob("library*")).write_bytes(b"junk" * 999)
    assert scan() == first


def test_one_changed_letter_in_the_index_is_noticed(scan, tmp_path, home):
    save(chart_of(tap(1), title="Spotlight"), tmp_path / "songs/a.note")
    (tmp_path / "songs/song.mp3").write_bytes(b"x")
    first = scan()
    index = next(Path(home, "cache").glob("library*"))
    index.write_bytes(index.read_bytes().replace(b"Spotlight", b"Spotlighx"))
    assert scan() == first


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse the name")
def test_the_index_keeps_a_path_that_is_not_valid_unicode(scan, tmp_path, home):
    path = tmp_path / "songs/caf\udce9/4key.note"
    save(chart_of(tap(1)), path)
    path.with_name("\udcff.ogg").write_bytes(b"x")
    path.with_name("\udcff.note").write_text("{")
    song, broken = scan()
    assert (song.charts[0].path, song.charts[0].song_path) == (path, path.with_name("\udcff.ogg"))
    assert [each for each in Index(home / "cache").songs() if each in (song, broken)] == [song, broken]


def test_the_date_added_outlasts_a_rebuilt_index_and_an_edit(scan, tmp_path, home):
    path = tmp_path / "songs/Pack 1/Song/4key.note"
    save(chart_of(tap(1)), path)
    os.utime(path, (1000, 1000))  # as unpacking an old archive leaves it
    if path.stat().st_ctime == 1000:
        pytest.skip("this system keeps no time of a file's creation, as under Wine")
    [first] = scan()[0].charts
    assert (first.pack, first.added_s) == ("Pack 1", pytest.approx(time.time(), abs=120))
    next(Path(home, "cache").glob("library*")).unlink()
    assert scan()[0].charts == (first,)
    time.sleep(0.02)
    save(chart_of(tap(1), tap(2)), path)
    [edited] = scan()[0].charts
    assert (edited.note_count, edited.added_s) == (2, first.added_s)


def test_a_wanted_scan_counts_as_under_way_while_it_starts(home, monkeypatch):
    library, seen = Library(Paths.under(home), pytest.fail), []
    monkeypatch.setattr(library, "scan", lambda *_: seen.append(library.scanning))
    library.wanted = True
    library.follow([], "detect")
    assert (seen, library.scanning) == ([True], False)
