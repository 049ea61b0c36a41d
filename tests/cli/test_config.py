import json

import pytest

from take0.cli.config import main
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile
from take0.store.settings.kinds import BufferSize
from take0.store.settings.model import AUDIO_BUFFERS, Settings


@pytest.mark.parametrize(
    ("words", "printed"),
    [
        ("offset -250", "-250"),
        ("speed 3", "3.0"),
        ("rank_counts_breaks ON", "true"),
        ("keys.4 D Semicolon - kp_4", "d ; - num4"),
        ("fever.4 Return", "enter"),
    ],
)
def test_set_then_get(capsys, words, printed):
    name = words.split()[0]
    assert main(["set", *words.split()]) == 0
    capsys.readouterr()
    assert main(["get", name]) == 0
    assert capsys.readouterr().out == f"{printed}\n"
    main(["show", "--json"])
    changed = json.loads(capsys.readouterr().out)[name]
    main(["reset", name])
    capsys.readouterr()
    main(["show", "--json"])
    assert json.loads(capsys.readouterr().out)[name] != changed


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("offset 251", "-250 to 250"),
        ("speed 7.1", "1 to 7"),
        ("audio_buffer 1000", "256, 512"),
        ("keys.4 d f j", "4 different keys"),
        ("keys.4 d f j d", "two lanes"),
        ("keys.4 d f j ctrl+k", "isn't the name of a key"),
        ("keys.4 d f j space", "fever.4"),
        ("sped 3", "nearest is speed"),
        ("song_folders no-such-folder", "isn't a folder"),
    ],
)
def test_a_bad_value_is_refused_and_nothing_changes(capsys, home, words, said):
    assert main(["set", *words.split()]) == 1
    assert said in capsys.readouterr().err
    assert not home.exists()


def test_reset_keeps_folders_and_does_not_ask_for_calibration_again(home):
    file = SettingsFile(Paths.under(home))
    file.change(offset=9)
    file.change(speed=4, audio_device="Buds", offset=99, song_folders=["/songs"], calibration_asked=True)
    assert main(["reset"]) == 0
    file.refresh()
    assert file.settings == Settings(song_folders=("/songs",), calibration_asked=True)
    assert file.values["device_offsets.Buds"] == 0


@pytest.mark.parametrize("frames", [64, "128", 256])
def test_a_buffer_below_the_smallest_real_one_means_that_one(frames):
    assert BufferSize(AUDIO_BUFFERS).read(frames) == 256
