"""A code page that the player names reaches charts, names in archives and tags."""

import io
import zipfile

import pytest
from mutagen import id3

from take0.chart import load
from take0.cli import config, make, play
from take0.store.paths import Paths
from tests.builders import write_clicks

titles = pytest.mark.parametrize(
    ("code_page", "title"), [("gbk", "月亮代表我的心"), ("cp1251", "Группа крови")]
)


def simfile(title, code_page):
    return f"#TITLE:{title};#MUSIC:{title}.wav;#BPMS:0=120;#NOTES:dance-single::Hard:1::1000;".encode(
        code_page
    )


def write_pack(path, title, code_page):
    """It has a second song, so the right one is found only by its name."""
    data, name = io.BytesIO(), title.encode(code_page)
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.sm", simfile(title, code_page))
        archive.writestr("?" * len(name) + ".wav", b"audio")
        archive.writestr("other.wav", b"other")
    path.write_bytes(data.getvalue().replace(b"?" * len(name), name))
    return str(path)


def library_chart(home):
    [path] = Paths.under(home).songs.rglob("*.note")
    return load(path)


@titles
@pytest.mark.parametrize("way", ["setting", "flag over setting", "take0-play"])
def test_an_archive(home, tmp_path, code_page, title, way):
    pack = write_pack(tmp_path / "pack.zip", title, code_page)
    assert config.main(["set", "code_page", code_page if way == "setting" else "big5"]) == 0
    if way == "take0-play":
        assert play.main([pack, "--auto", "--headless", "--code-page", code_page]) == 0
    else:
        assert make.main(["convert", pack, *([] if way == "setting" else ["--code-page", code_page])]) == 0
    info = library_chart(home).info
    assert (info.title, info.song_file) == (title, "song.wav")


@titles
def test_a_tag(home, tmp_path, code_page, title):
    song, tags = write_clicks(tmp_path / "song.mp3", [500 * beat for beat in range(1, 40)], 21_000), id3.ID3()
    tags.add(id3.TIT2(encoding=0, text=title.encode(code_page).decode("latin-1")))
    tags.save(song, v2_version=3)
    assert play.main([str(song), "--auto", "--headless", "--code-page", code_page]) == 0
    assert library_chart(home).info.title == title


@titles
def test_a_linked_folder_is_read_again_when_the_setting_changes(driver, tmp_path, code_page, title):
    (folder := tmp_path / "pack").mkdir()
    (folder / "a.sm").write_bytes(simfile(title, code_page))
    program = driver.program
    program.preferences.change(song_folders=[str(folder)])
    driver.app.push(program.select_screen())

    def listed():
        driver.wait()
        program.library.wait()
        return [song.title for song in program.library.songs if song.charts[0].source]

    [misread] = listed()
    program.preferences.change(code_page=code_page)
    assert listed() == [title] != [misread]


@pytest.mark.parametrize("name", ["klingon", "hex", "idna", ""])
def test_a_name_that_is_no_code_page_is_refused(capsys, name):
    assert config.main(["set", "code_page", name]) == 1
    with pytest.raises(SystemExit):
        make.main(["convert", "pack.zip", "--code-page", name])
    assert capsys.readouterr().err.count("such as gbk") == 2
