import pytest

from take0.files.audio_kind import audio_kind
from tests.builders import write_clicks

ID3 = b"ID3\3\0\0\0\0\1\0" + bytes(128)


@pytest.mark.parametrize("before", [b"", ID3])
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"format": "MP3"}, ("mpeg", "mp3", ".mp3")),
        ({"format": "MP3", "rate": 8000}, ("mpeg", "mp3", ".mp3")),
        ({"format": "OGG"}, ("ogg", "vorbis", ".ogg")),
        ({"format": "OGG", "subtype": "OPUS", "rate": 48000}, ("ogg", "opus", ".opus")),
        ({"format": "FLAC"}, ("flac", "flac", ".flac")),
        ({"format": "WAV"}, ("wav", "pcm", ".wav")),
        ({"format": "AIFF"}, ("aiff", "pcm", ".aiff")),
    ],
)
def test_the_bytes_decide_whatever_the_name(tmp_path, before, options, expected):
    path = write_clicks(tmp_path / "a.m4a", [100], 1000, **options)
    path.write_bytes(before + path.read_bytes())
    assert audio_kind(path) == audio_kind(path.read_bytes()) == expected


@pytest.mark.parametrize("data", [b"", ID3, b"<html>" * 500, b"OggS" + bytes(500), b"\xff" * 5000])
def test_other_files_are_no_audio(data):
    assert audio_kind(data) is None
