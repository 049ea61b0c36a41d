"""An .osz holds only what osu! opens, whatever the files were called."""

import io
import shutil
import subprocess
import zipfile

import pytest
import soundfile
from PIL import Image

from take0.chart import save
from take0.cli import make
from tests.builders import chart_of, clicks_in, tap, write_clicks


def exported(folder, names=("Hard",), **info):
    for index, name in enumerate(names):
        save(chart_of(tap(500 + index), title="밤", difficulty_name=name, **info), folder / f"{index}.note")
    assert make.main(["export", str(folder), "-o", str(folder / "out.osz")]) == 0
    with zipfile.ZipFile(folder / "out.osz") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def chart_text(members):
    return next(data for name, data in members.items() if name.endswith(".osu")).decode()


def assert_vorbis_with_a_click_at_500(members):
    assert "AudioFilename: song.ogg" in chart_text(members)
    with soundfile.SoundFile(io.BytesIO(members["song.ogg"])) as song:
        assert song.subtype == "VORBIS"
        assert clicks_in(song.read(), song.samplerate) == pytest.approx([500], abs=1)


@pytest.mark.parametrize(
    ("name", "kind", "subtype"), [("a.ogg", "OGG", "OPUS"), ("a.mp3", "WAV", None), ("a.ogg", "FLAC", None)]
)
def test_other_audio_becomes_vorbis_with_its_sounds_in_place(tmp_path, name, kind, subtype):
    write_clicks(tmp_path / name, [500], 1000, 48000, format=kind, subtype=subtype)
    assert_vorbis_with_a_click_at_500(exported(tmp_path, song_file=name))


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is absent")
def test_aac_called_mp3_becomes_vorbis(tmp_path):
    wav = write_clicks(tmp_path / "source" / "a.wav", [500], 1000)
    subprocess.run(["ffmpeg", "-v", "error", "-i", wav, "-f", "mp4", tmp_path / "a.mp3"], check=True)
    assert_vorbis_with_a_click_at_500(exported(tmp_path, song_file="a.mp3"))


@pytest.mark.parametrize(
    ("name", "kind", "member"), [("a.ogg", "MP3", "song.mp3"), ("a.mp3", "OGG", "song.ogg")]
)
def test_mp3_and_vorbis_are_copied_under_their_true_suffix(tmp_path, name, kind, member):
    song = write_clicks(tmp_path / name, [500], 1000, format=kind)
    members = exported(tmp_path, song_file=name)
    assert members[member] == song.read_bytes()
    assert f"AudioFilename: {member}" in chart_text(members)


@pytest.mark.parametrize(
    ("name", "kind", "color", "member", "shown"),
    [
        ("a.webp", "WEBP", (200, 0, 0), "albumart.jpg", "JPEG"),
        ("a.jpg", "WEBP", (200, 0, 0, 99), "albumart.png", "PNG"),
        ("a.jpg", "PNG", (200, 0, 0), "albumart.png", "PNG"),
    ],
)
def test_a_picture_becomes_jpeg_or_png(tmp_path, name, kind, color, member, shown):
    Image.new("RGBA"[: len(color)], (16, 16), color).save(tmp_path / name, kind)
    members = exported(tmp_path, art_file=name)
    image = Image.open(io.BytesIO(members[member]))
    assert (image.format, image.getpixel((8, 8))) == (shown, pytest.approx(color, abs=6))
    assert f'"{member}"' in chart_text(members)


def test_a_broken_picture_is_left_out_with_a_warning(tmp_path, capsys):
    (tmp_path / "a.webp").write_bytes(b"RIFF\0\0\0\0WEBP")
    assert len(exported(tmp_path, art_file="a.webp")) == 1
    assert "a.webp" in capsys.readouterr().err


def test_difficulties_that_are_alike_in_ascii_stay_apart(tmp_path):
    members = exported(tmp_path, names=("Éasy", "Easy"))
    assert sorted(name.partition("[")[2] for name in members) == ["Easy (2)].osu", "Easy].osu"]
    assert all(name.isascii() for name in members)
