import json
import random
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from take0 import Take0Error
from take0.audio.clicks import HIT_SOUNDS
from take0.store.paths import Paths
from take0.store.settings import toml as settings_toml
from take0.store.settings.file import SettingsFile
from take0.store.settings.flash import read_flash_config
from take0.store.settings.model import Settings
from take0.store.settings.table import SPECS, defaults
from tests.builders import SHARED_DATA, needs_shared_data

FLASH = SHARED_DATA / "take0"


@pytest.fixture
def paths(home):
    return Paths.under(home)


def write(paths, data):
    paths.config.mkdir(exist_ok=True)
    paths.settings.write_bytes(data.encode() if isinstance(data, str) else data)


def test_reading_creates_nothing(paths):
    assert SettingsFile(paths).settings == Settings()
    assert not paths.config.exists()


def test_the_table_offers_the_hit_sounds_that_exist():
    assert SPECS["hit_sound"].kind.options == HIT_SOUNDS


@settings(max_examples=30)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1), st.integers(-250, 250))
def test_any_name_survives_the_file(name, offset):
    assume(name not in SPECS)  # that reads as a setting in the wrong table, and gets a message
    changes = {"audio_device": name, "song_folders": (name,), f"device_offsets.{name}": offset}
    assert settings_toml.parse(settings_toml.edited("", changes)) == (defaults() | changes, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_hand_edited_file_keeps_its_comments_and_unknown_names(paths, encoding):
    write(
        paths,
        '# 나의 설정\r\nspeed = "3.5"  # fast\r\nfuture = 1\r\n[keys]\r\n4 = "Q W O P"\r\n'.encode(encoding),
    )
    SettingsFile(paths).change(lane_cover=20, speed=4)
    text = paths.settings.read_bytes().decode()
    assert all(part in text for part in ("# 나의 설정\r\n", "# fast", "future = 1", "version = 1"))
    read = SettingsFile(paths).settings
    assert (read.speed, read.lane_cover, read.keys[4]) == (4, 20, tuple("qwop"))


@pytest.mark.parametrize(
    "line",
    [
        "speed = 9",
        "[device_offsets]\nspeed = 3",
        "speed = nan",
        "speed = true",
        "offset = 1.5",
        "keys = 3",
        "keys.4 = ['d']",
        "fever.4 = 'd'",
    ],
)
def test_a_bad_value_falls_back_alone_with_one_notice(paths, line):
    write(paths, f"lane_cover = 30\n{line}\n")
    file = SettingsFile(paths)
    assert file.settings == Settings(lane_cover=30)
    assert len(file.take_notices()) == 1
    file.change(music_volume=5)
    assert not file.take_notices()
    file.change(**{"keys.4": "q w o p"})
    assert SettingsFile(paths).settings.keys[4] == tuple("qwop")


def test_unreadable_files_are_all_kept(paths):
    broken = [b"speed = = 3", b"\xff\xfe\x00"]
    for data in broken:
        write(paths, data)
        file = SettingsFile(paths)
        assert file.take_notices()
        file.change(speed=4)
    assert [path.read_bytes() for path in sorted(paths.config.glob("settings.unreadable-*"))] == broken
    assert SettingsFile(paths).settings.speed == 4


def test_two_programs_keep_each_others_changes(paths):
    one, other = SettingsFile(paths), SettingsFile(paths)
    other.set(offset=12, keys={**other.settings.keys, 5: tuple("qwert")})
    one.change(speed=4, **{"keys.4": "z x c v"})
    other.save()
    one.refresh()
    assert one.settings == other.settings
    assert (one.settings.speed, one.settings.offset) == (4, 12)
    assert (one.settings.keys[4], one.settings.keys[5]) == (tuple("zxcv"), tuple("qwert"))


def test_each_device_has_its_own_offset(paths):
    file = SettingsFile(paths)
    file.change(default_device="Speakers", offset=20)
    file.change(default_device="Buds")
    assert file.settings.offset == 0
    file.change(offset=180)
    for device, offset in (("Speakers", 20), ("HDMI", 0), ("Buds", 180), ("", 180)):
        file.change(audio_device=device)
        assert SettingsFile(paths).settings.offset == offset


_WRITER = """
import os, sys
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile, prepare_to_save
prepare_to_save()
for line in sys.stdin:
    value, calls = map(int, line.split())
    if not os.fork():
        def count(frame, event, _):
            global calls
            calls -= event == "c_call" and frame.f_code.co_filename.endswith(("disk.py", "settings_file.py"))
            calls -= event == "c_call" and "pathlib" in frame.f_code.co_filename
            if calls < 0:
                os.kill(os.getpid(), 9)
        file = SettingsFile(Paths.from_environment())
        sys.setprofile(count)
        file.change(visual_offset=value)
        sys.setprofile(None)
        print(-calls, flush=True)
        os._exit(0)
    if os.wait()[1]:
        print("killed", flush=True)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_hundred_kills_during_writes_lose_nothing(paths):
    SettingsFile(paths).change(speed=4.5, song_folders=["/songs"])
    with subprocess.Popen(
        [sys.executable, "-c", _WRITER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as writer:

        def write_for(value, calls):
            print(value, calls, file=writer.stdin, flush=True)
            return writer.stdout.readline().strip()

        total = 10**6 + int(write_for(0, 10**6))
        chance, stored, outcomes = random.Random(1), 0, set()
        for value in range(1, 101):
            assert write_for(value, chance.randrange(total)) == "killed"
            file = SettingsFile(paths)
            assert file.settings.visual_offset in (stored, value)
            stored = file.settings.visual_offset
            outcomes.add(stored == value)
            assert file.settings == Settings(speed=4.5, song_folders=("/songs",), visual_offset=stored)
            assert not file.take_notices()
    assert outcomes == {True, False}  # kills fell on both sides of the replacement


@needs_shared_data
@pytest.mark.parametrize("version", ["1.0.0", "1.1.0"])
def test_the_flash_games_own_configs_hold_our_defaults(version):
    values, skipped = read_flash_config(FLASH / f"config-{version}")
    assert values.items() <= defaults().items()
    assert (len(values), skipped) == (11 if version == "1.0.0" else 12, [])


def test_a_flash_config_is_taken_as_far_as_it_can_be(tmp_path):
    modes = {
        "4": {"receiver": [97, 186, 219, 16], "fever": 13},
        "5": {"receiver": [255, 65, 66, 67, 68], "fever": 32},
    }
    (tmp_path / "config").write_text(json.dumps({"SPEED": 7, "OFFSET": "-30", "KEY_CONFIG": modes}))
    values, skipped = read_flash_config(tmp_path)
    assert values == {"offset": -30, "keys.4": ("num1", ";", "[", "lshift"), "fever.4": "enter"}
    assert [error.cause.split()[0] for error in skipped] == ["SPEED", "5K"]
    (tmp_path / "config").write_text("{}")
    with pytest.raises(Take0Error, match="isn't the Flash game's config"):
        read_flash_config(tmp_path)
