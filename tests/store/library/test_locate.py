import unicodedata

from take0.chart import ChartInfo
from take0.store.library.locate import Locator


def touch(path, data=b"x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def test_a_flash_folder_in_any_letter_case(tmp_path):
    song, art = touch(tmp_path / "SONG.MP3"), touch(tmp_path / "AlbumArt.JPG")
    chart = touch(tmp_path / "NoteData" / "4key.note")
    assert (Locator().song(chart, ChartInfo()), Locator().art(chart, ChartInfo())) == (song, art)


def test_a_named_song_in_another_normal_form(tmp_path):
    song = touch(tmp_path / unicodedata.normalize("NFD", "계절.ogg"))
    assert Locator().song(tmp_path / "a.note", ChartInfo(song_file="계절.OGG")).samefile(song)


def test_an_empty_placeholder_is_no_song(tmp_path):
    touch(tmp_path / "song.mp3", b"")
    assert Locator().song(tmp_path / "a.note", ChartInfo()) is None


def test_a_name_cannot_lead_out_of_the_folder(tmp_path):
    outside = touch(tmp_path / "outside.mp3")
    chart = touch(tmp_path / "song" / "a.note")
    for name in ("../outside.mp3", "..\\outside.mp3", str(outside)):
        assert Locator().song(chart, ChartInfo(song_file=name)) is None
