import os
import zipfile

import pytest

from take0.chart import save
from take0.cli import config, make, play
from take0.store.paths import Paths
from tests.builders import chart_of, tap, write_clicks

COMMANDS = {
    "backup.json": (config, "export"),
    "replay.json": (play, "chart.note --auto --headless --save-replay"),
    "out.zip": (make, "export chart.note -o"),
    "out.osz": (make, "export chart.note -o"),
    "out.note": (make, "draft song.wav --keys 4 --bpm 120 --beat-ms 0 -o"),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(chart_of(tap(1000)), tmp_path / "chart.note")
    write_clicks(tmp_path / "song.wav", range(500, 6000, 500), 6000)


def run(name, *more):
    program, words = COMMANDS[name]
    return program.main([*words.split(), *map(str, more)])


@pytest.mark.parametrize("name", COMMANDS)
def test_only_force_replaces_a_file_of_another_kind(name, tmp_path, capsys):
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.writestr("cat.jpg", "")
    others = [(tmp_path / other).read_bytes() for other in ("chart.note", "song.wav", "photos.zip")]
    for data in (*others, b'{"my": "notes"}'):
        (tmp_path / name).write_bytes(data)
        assert run(name, name) == 1
        assert "--force" in capsys.readouterr().err
        assert (tmp_path / name).read_bytes() == data
    assert run(name, name, "--force") == 0
    assert (tmp_path / name).read_bytes() != data
    assert run(name, name) == 0  # now it is of its own kind


@pytest.mark.parametrize("name", COMMANDS)
def test_nothing_replaces_the_scores(name, home, capsys):
    assert run(name, Paths.under(home).scores, "--force") == 1
    assert "never overwritten" in capsys.readouterr().err


def test_old_scratch_files_are_cleared_but_not_one_in_use(home, tmp_path):
    home.mkdir()
    stale = [folder / ".take0-0123456789ab.tmp" for folder in (home, tmp_path)]
    in_use, own = home / ".take0-ba9876543210.tmp", tmp_path / ".take0-notes.tmp"
    for path in (*stale, in_use, own):
        path.write_text("half")
    for path in (*stale, own):
        os.utime(path, (0, 0))
    assert run("backup.json", "backup.json") == 0
    assert set(tmp_path.rglob("*.tmp")) == {in_use, own}


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
def test_printing_to_a_full_disk_is_an_error_in_words(monkeypatch, capsys):
    with open("/dev/full", "w") as full, monkeypatch.context() as patch:  # noqa: PTH123
        patch.setattr("sys.stdout", full)
        assert config.main(["show", "--json"]) == 1
    assert capsys.readouterr().err == "Standard output can't be written (no space left on device).\n"
