import numpy as np
import pytest

from take0.audio.song import Song
from take0.files.errors import Take0Error
from tests.builders import clicks_in, write_clicks

FORMATS = {"wav": {}, "flac": {}, "mp3": {}, "ogg": {}, "opus": {"format": "OGG", "subtype": "OPUS"}}


@pytest.fixture(autouse=True)
def no_ffmpeg(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda program: None)


def heard(path, within_ms=2):
    song = Song.open(path, path.parent)
    samples = np.concatenate(list(song.blocks()))
    assert song.length_ms == pytest.approx(len(samples) / 44.1, abs=within_ms)
    assert clicks_in(samples)[0] == pytest.approx(500, abs=1)
    return song.length_ms


@pytest.mark.parametrize("kind", FORMATS)
def test_misnamed_behind_an_id3_tag_or_cut_short(tmp_path, kind):
    data = write_clicks(
        tmp_path / f"a.{kind}", range(500, 5000, 100), 5000, 48000, 1, **FORMATS[kind]
    ).read_bytes()
    (path := tmp_path / "노래 1.M4A").write_bytes(b"ID3\3\0\0\0\0\x08\0" + bytes(1024) + data)
    assert heard(path) == 5000
    path.write_bytes(data[: len(data) * 7 // 10])
    assert (
        1000 < heard(path, 12 if kind == "mp3" else 2) < 4500
    )  # a cut MP3 lacks the frame that ends its last


@pytest.mark.parametrize(
    ("rate", "channels", "subtype"), [(22050, 1, "PCM_U8"), (96000, 2, "PCM_24"), (48000, 6, "FLOAT")]
)
def test_any_sample_format(tmp_path, rate, channels, subtype):
    assert heard(write_clicks(tmp_path / "a.wav", [500], 1000, rate, channels, subtype=subtype)) == 1000


def test_an_absurd_rate_is_damage(tmp_path):
    with pytest.raises(Take0Error, match="damaged"):
        Song.open(write_clicks(tmp_path / "a.wav", rate=1), tmp_path)
