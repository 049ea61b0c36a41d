import os
import shutil
import subprocess
import sys
import time
import tomllib

import pytest
from PIL import Image

from tools.build import HERE
from tools.build.labels import write_icon
from tools.build.licences import native_parts


def test_a_library_with_no_licence_stops_the_build():
    known = [
        "SDL2_mixer.dll",
        "libmpg123-8b3c3c9e.so.0.49.4",
        "libopus.0.dylib",
        "a.cpython-311-darwin.so",
        "a.pyd",
    ]
    names = [part.name for part in native_parts(known)]
    assert "mpg123" in names and "Opus and opusfile" in names and "FluidSynth" not in names
    with pytest.raises(SystemExit, match=r"libreadline\.so\.8"):
        native_parts([*known, "libreadline.so.8"])


def test_every_notice_that_is_named_is_there():
    rows = tomllib.loads((HERE / "libraries.toml").read_text(encoding="utf-8")).values()
    named = {notice for row in rows for notice in row["notices"] if notice.startswith("notices/")}
    assert named == {f"notices/{file.name}" for file in (HERE / "notices").iterdir()}


@pytest.mark.parametrize("name", ["a.ico", "a.icns", "a.png"])
def test_each_systems_icon_has_a_large_picture(tmp_path, name):
    with Image.open(write_icon(tmp_path / name)) as picture:
        assert picture.width >= 256
        assert picture.convert("RGBA").getpixel((0, 0))[3] == 0


@pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("gio"), reason="needs a Linux desktop's tools"
)
def test_the_desktop_entry_starts_a_program_in_any_folder(tmp_path):
    folder = shutil.copytree(HERE / "linux", tmp_path / '내 게임 100% "$HOME" `x` \\ &')
    write_icon(folder / "desktop" / "take0.png")
    (folder / "take0-play").write_text(
        '#!/bin/sh\nprintf %s "$1" > "$HOME/part"; mv "$HOME/part" "$HOME/opened"\n'
    )
    (folder / "take0-play").chmod(0o755)
    (chart := tmp_path / "a b.note").touch()
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
    entry = tmp_path / ".local" / "share" / "applications" / "take0-play.desktop"
    subprocess.run([folder / "add-to-desktop.sh"], env=environment, check=True)
    subprocess.run(["gio", "launch", entry, chart], env=environment, check=True)
    for _ in range(500):
        if not (tmp_path / "opened").exists():
            time.sleep(0.01)
    assert (tmp_path / "opened").read_text() == str(chart)
    subprocess.run([folder / "add-to-desktop.sh", "--remove"], env=environment, check=True)
    assert not entry.exists()
