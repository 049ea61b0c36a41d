import io

import pytest
from PIL import Image

from take0.files.listings import Listings
from take0.formats.reading import read_source
from take0.formats.sources import archive_sources, disk_source, walk
from tests.builders import write_clicks
from tests.store.library.test_converting import osu_text, sm_text, zipped


def picture(width, height):
    data = io.BytesIO()
    Image.new("1", (width, height)).save(data, "PNG")
    return data.getvalue()


@pytest.fixture(params=["folder", "archive"])
def read(request, tmp_path):
    def read(files):
        if request.param == "archive":
            (tmp_path / "p.zip").write_bytes(zipped(files))
            with archive_sources(disk_source(tmp_path / "p.zip", Listings()).file, KINDS, "utf-8") as sources:
                return [found for source in sources for found in read_source(source)]
        for name, data in files.items():
            (path := tmp_path / "p" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        sources = [disk_source(path, Listings()) for path in walk(tmp_path / "p", KINDS)]
        return [found for source in sources for found in read_source(source)]

    return read


KINDS = (".osu", ".sm", ".ssc")


@pytest.mark.parametrize(
    ("tag", "names", "song"),
    [
        ("", ["intro.ogg", "main.ogg"], "main.ogg"),
        ("gone.ogg", ["b.ogg", "A.wav"], "A.wav"),
        ("C:\\\\Music\\\\z.ogg", ["a.ogg", "z.ogg"], "z.ogg"),
        ("z.mp3", ["a.ogg", "Z.ogg"], "Z.ogg"),
        (".ogg", ["-.ogg", ".ogg"], ".ogg"),
    ],
)
def test_stepmanias_song(read, tag, names, song):
    [found] = read({"x.sm": sm_text(tag)} | dict.fromkeys(names, b"audio"))
    assert found.song.label.name == song


@pytest.mark.parametrize(
    ("tags", "sizes", "art"),
    [
        ("", {"a.png": (640, 480), "my background.png": (9, 9)}, "my background.png"),
        ("#BACKGROUND:gone.png;", {"a.png": (256, 80), "b.png": (640, 480)}, "b.png"),
        ("#JACKET:gone.png;#BACKGROUND:b.png;", {"a.png": (640, 480), "b.png": (9, 9)}, "b.png"),
        ("#CDTITLE:a.png;", {"a.png": (640, 480), "b.png": (256, 80)}, "b.png"),
    ],
)
def test_stepmanias_picture(read, tags, sizes, art):
    [found] = read({"x.sm": tags + sm_text("")} | {name: picture(*size) for name, size in sizes.items()})
    assert found.art.label.name == art


@pytest.mark.parametrize(
    "events", ['Sprite,Background,Centre,"b.png",0,0', 'Video,0,"b.png"', '0,0,"b.png"\nVideo,0,"a.mp4"']
)
def test_osus_picture(read, events):
    [found] = read({"x.osu": f"{osu_text()}[Events]\n{events}\n", "a.png": b"a", "b.png": b"b"})
    assert found.art.label.name == "b.png"


@pytest.mark.parametrize(("length_ms", "song", "time_ms"), [(2000, "b.wav", 720), (100, None, 1000)])
def test_a_long_storyboard_sample_is_the_song(read, tmp_path, length_ms, song, time_ms):
    sound = write_clicks(tmp_path / "b.wav", length_ms=length_ms).read_bytes()
    [found] = read({"x.osu": osu_text("virtual") + '[Events]\nSample,300,0,"b.wav",100\n', "b.wav": sound})
    assert (found.song and found.song.label.name, found.chart.start_ms) == (song, time_ms)


def test_an_mp3_is_shifted_under_any_name(read, tmp_path):
    sound = write_clicks(tmp_path / "a.mp3", bitrate_mode="CONSTANT", compression_level=0.5).read_bytes()
    [found] = read({"x.sm": sm_text("a.ogg"), "a.ogg": sound})
    assert found.chart.start_ms == 949


def test_only_system_folders_are_left_out(read):
    found = read({f"{name}/x.sm": sm_text("a.ogg") for name in (".45 Rpm", ".git", "__MACOSX")})
    assert len(found) == 1


@pytest.mark.parametrize(
    ("title", "music", "charts"), [("t", "b.ogg", 1), ("u", "a.mp3", 1), ("u", "b.ogg", 2)]
)
def test_an_ssc_wins_unless_the_sm_is_another_song(read, title, music, charts):
    newer = "#TITLE:t;#MUSIC:a.ogg;#BPMS:0=120;#NOTEDATA:;#STEPSTYPE:dance-single;#NOTES:0100;"
    found = read({"a.ssc": newer, "steps.sm": sm_text(music).replace("TITLE:t", f"TITLE:{title}")})
    assert (len(found), found[0].chart.notes[0].lane) == (charts, 1)
