import multiprocessing

import pytest

from take0.chart import save
from take0.store.library import readers
from tests.builders import chart_of, tap


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Nine files, with what the calling thread reads from them. From now on they are enough for processes."""
    paths = [tmp_path / f"{number}.note" for number in range(8)]
    for number, path in enumerate(paths):
        save(chart_of(tap(number + 1), title=f"곡 {number}"), path)
    paths[5].write_text("{")
    paths.append(tmp_path / "other.sm")
    paths[-1].write_text(
        "#TITLE:A;#GENRE:Trance;#BPMS:0=120;#NOTES:dance-single::Hard:1::1000\n0100\n0010\n0001;"
    )
    expected = dict(
        read for reads in readers.read_files(paths, tmp_path / "cache", "detect") for read in reads
    )
    monkeypatch.setattr(readers, "_WORTH_PROCESSES", 1)
    monkeypatch.setattr(readers, "_BATCH", 2)
    return expected


def test_processes_read_the_same_as_the_thread(files, tmp_path, monkeypatch):
    here, read_entry = [], readers.read_entry
    monkeypatch.setattr(
        readers, "read_entry", lambda path, *more: here.append(path) or read_entry(path, *more)
    )
    reading = readers.read_files(list(files), tmp_path / "cache", "detect")
    assert dict(read for reads in reading for read in reads) == files
    assert len(here) == 2
    assert files[tmp_path / "other.sm"][0].tags == "Trance"
    assert not multiprocessing.active_children()


def test_nothing_is_lost_when_a_process_dies(files, tmp_path):
    found = []
    for reads in readers.read_files(list(files), tmp_path / "cache", "detect"):
        found += reads
        if len(found) > 2:
            for process in multiprocessing.active_children():
                process.kill()
    assert sorted(found) == sorted(files.items())


def test_stopping_ends_the_processes(files, tmp_path):
    reading = readers.read_files(list(files), tmp_path / "cache", "detect")
    next(reading)
    assert multiprocessing.active_children()
    reading.close()
    assert not multiprocessing.active_children()
