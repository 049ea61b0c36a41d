"""What a build does differently, with this Python posing as one. tools/build/check tries real builds."""

import sys

import pytest

from take0 import Take0Error
from take0.audio.ffmpeg import find_ffmpeg
from take0.store.paths import Paths

FFMPEG = "ffmpeg.exe" if sys.platform == "win32" else "ffmpeg"


@pytest.fixture(params=["take0-play", "Take 0.app/Contents/MacOS/take0-play"])
def build(request, tmp_path, monkeypatch):
    folder = tmp_path / "내 게임 [new]"
    folder.mkdir()
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(folder / request.param))
    return folder


def test_a_userdata_folder_makes_a_build_portable(build, home, monkeypatch):
    (build / "userdata").mkdir()
    assert Paths.from_environment().data == home
    monkeypatch.delenv("TAKE0_HOME")
    assert Paths.from_environment() == Paths.under(build / "userdata")
    (build / "userdata").rmdir()
    assert not Paths.from_environment().data.is_relative_to(build)


@pytest.mark.parametrize("folder", ["", "ffmpeg-7.1-essentials_build/bin", "ffmpeg-7.0-amd64-static"])
def test_an_ffmpeg_beside_the_build_comes_first(build, folder):
    program = build / folder / FFMPEG
    program.parent.mkdir(parents=True, exist_ok=True)
    program.touch(0o755)
    assert program.samefile(find_ffmpeg())


@pytest.mark.parametrize(("system", "command"), [("win32", "winget"), ("darwin", "brew"), ("linux", "apt")])
def test_each_system_is_told_its_own_way_to_ffmpeg(build, monkeypatch, system, command):
    with (
        monkeypatch.context() as patch,
        pytest.raises(Take0Error, match=f"{command} install .* beside the game"),
    ):
        patch.setattr("shutil.which", lambda name: None)
        patch.setattr("take0.audio.ffmpeg.sys", type("sys", (), {"platform": system}))
        find_ffmpeg()
