"""The song folders in ../shared/data/cases. Each case.json has a set-up, a command and the right value."""

import json
import shlex
import shutil
import subprocess
import zipfile

import pytest

from take0.chart import load
from take0.cli import make
from tests.builders import NO_SHARED_DATA, SHARED_DATA

CASES = sorted(SHARED_DATA.glob("cases/*/case.json"))


class Outcome:
    """What a case's command left in its folder. Each method is a `measure` that a case can name."""

    def __init__(self, folder, exit_status, output):
        self.folder, self.exit_status, self.output = folder, exit_status, output
        self.notes = {path: load(path) for path in sorted(folder.glob("out/**/*.note"))}

    def status(self):
        return self.exit_status

    def charts(self):
        return len(self.notes)

    def titles(self):
        return sorted(chart.info.title for chart in self.notes.values())

    def first_notes(self):
        return sorted(chart.start_ms for chart in self.notes.values())

    def times(self):
        return [note.time_ms for note in load(self._path()).notes]

    def meters(self):
        return [[tempo.time_ms, tempo.beats_per_bar] for tempo in load(self._path()).grid.tempos]

    def song(self):
        return self._input_like(load(self._path()).info.song_file)

    def picture(self):
        return self._input_like(load(self._path()).info.art_file)

    def preview_and_picture(self):
        return {"preview_ms": load(self._path()).info.preview_ms, "picture": self.picture()}

    def codec(self):
        with zipfile.ZipFile(self.folder / "x.osz") as archive:
            [name] = [name for name in archive.namelist() if not name.endswith(".osu")]
            song = archive.extract(name, self.folder / "unpacked")
        probe = ["ffprobe", "-v", "error", "-show_entries", "stream=codec_name", "-of", "csv=p=0", song]
        return subprocess.check_output(probe, text=True).strip()

    def _path(self):
        [converted] = json.loads(self.output)["converted"]
        return self.folder / converted["path"]

    def _input_like(self, name):
        data = name and (self._path().parents[1] / name).read_bytes()
        files = (path.relative_to(self.folder) for path in self.folder.glob("*/*") if path.is_file())
        return next((path.as_posix() for path in files if (self.folder / path).read_bytes() == data), None)


@pytest.mark.skipif(not CASES, reason=NO_SHARED_DATA)
@pytest.mark.skipif(not all(map(shutil.which, ("ffmpeg", "sox"))), reason="the set-ups need ffmpeg and sox")
@pytest.mark.parametrize("path", CASES or [None], ids=lambda path: path and path.parent.name)
def test_a_case_gives_its_right_value(path, tmp_path, monkeypatch, capsys):
    case = json.loads(path.read_text("utf-8"))
    folder = shutil.copytree(path.parent, tmp_path / "case", copy_function=shutil.copyfile)
    for inner in folder.glob("**/"):
        inner.chmod(0o700)  # the shared folders may be read-only
    monkeypatch.chdir(folder)
    for step in case["setup"]:
        subprocess.run(shlex.split(step), check=True, stdin=subprocess.DEVNULL)
    for command in case["command"].split(" && "):
        if command.startswith("env PATH="):  # which hides ffmpeg
            monkeypatch.setenv("PATH", str(folder))
        status = make.main(shlex.split(command.rpartition("take0-make ")[2].removesuffix(">/dev/null")))
        output = capsys.readouterr().out
    assert getattr(Outcome(folder, status, output), case["measure"])() == case["right"]
