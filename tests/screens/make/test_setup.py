import pytest
from mutagen import id3

from take0.chart import Tempo
from take0.charting.setup import Setup, setup_for
from take0.screens.make.setup.screen import SetupAction, SetupScreen
from take0.ui.input.bindings import SetUp
from tests.builders import write_clicks


@pytest.mark.parametrize(
    ("name", "bpm"), [("a 150 BPM", 150), ("a (128bpm)", 128), ("a @174", 174), ("Top 100 2024", 120)]
)
def test_only_a_stated_bpm_is_taken(tmp_path, name, bpm):
    assert setup_for(tmp_path / f"{name}.mp3", None).grid.tempos[0].bpm == bpm


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("title", "encoding"), [("바람에게 부탁해", "cp949"), ("夜に駆ける", "cp932")])
def test_legacy_tags(tmp_path, version, title, encoding):
    path, raw = tmp_path / "song.mp3", title.encode(encoding)
    write_clicks(path)
    if version == 1:
        path.write_bytes(path.read_bytes() + b"TAG" + raw.ljust(124, b"\0") + b"\xff")
    else:
        tags = id3.ID3()
        tags.add(id3.TIT2(encoding=0, text=raw.decode("latin-1")))
        tags.save(path, v2_version=3)
    assert setup_for(path, None).title == title


def test_a_tuned_tempo_is_handed_on_and_remembered(driver, tmp_path):
    done = []
    driver.app.push(
        SetupScreen(
            driver.app,
            driver.program.sound,
            driver.program.paths,
            None,
            Setup(),
            [SetupAction("Go", SetUp.RECORD, done.append)],
        )
    )
    driver.press("b")
    driver.type("75.5")
    driver.press("enter", ".", "-", "]", "enter")
    driver.program.profile.tempos["md5"] = done[0].grid
    assert setup_for(tmp_path / "a.mp3", driver.program.profile.tempos.get("md5")).grid.tempos[0] == Tempo(
        5, 150
    )
