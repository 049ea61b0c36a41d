from dataclasses import replace

import pytest

from take0.chart import load, save
from take0.chart.scroll import Scroll
from take0.chart.sounds import Keysounds
from take0.files.text import DETECT
from take0.live.keysounds import open_mix
from take0.store.library.converting import convert
from take0.store.library.linking import linked_entries
from take0.store.library.locate import Locator
from tests.builders import write_clicks
from tests.store.library.test_converting import osu_text, zipped


def bms_text(*names, title="t"):
    sounds = "".join(
        f"#WAV0{number} {name}\n#00{number}11:0{number}\n" for number, name in enumerate(names, 1)
    )
    return f"#TITLE {title}\n#00103:F0\n{sounds}"


@pytest.fixture
def run(tmp_path):
    def run(members):
        (tmp_path / "pack.zip").write_bytes(zipped(members))
        return convert([tmp_path / "pack.zip"], tmp_path / "out").converted

    return run


def heard(path):
    """Each cue's time, lane, volume and the bytes of its file."""
    sounds, locator = load(path).sounds, Locator()
    files = [locator.sound(path, clip.file) for clip in sounds.clips]
    return [
        (ms, lane, volume, files[clip] and files[clip].read_bytes()) for ms, lane, clip, volume in sounds.cues
    ]


def contents(path):
    return [cue[-1] for cue in heard(path)]


def test_sounds_are_found_as_bms_players_find_them(run):
    chart = bms_text("Kick.wav", "Drums\\hat.WAV", "..\\out.wav", "song.wav", "C:\\me\\a?.wav")
    sounds = {"s/KICK.ogg": "k", "s/drums/Hat.flac": "h", "out.wav": "o", "s/song.wav": "s", "s/a?.wav": "a"}
    [found] = run({"s/a.bms": chart, "s/preview.ogg": "p", **sounds})
    assert contents(found.path) == [b"k", b"h", None, b"s", b"a"]
    assert found.warnings == ["1 of its 5 sounds is missing (..\\out.wav)"]
    info = load(found.path).info
    assert Locator().song(found.path, info) is None
    assert Locator().sound(found.path, info.preview_file).read_bytes() == b"p"


def test_two_sounds_of_one_name_both_stay(run, tmp_path):
    pack = {
        "1/a.bms": bms_text("k.wav"),
        "1/k.ogg": "1",
        "2/a.bms": bms_text("k.wav", title="t [B]"),
        "2/k.wav": "2",
    }
    for _ in range(2):
        assert [contents(found.path) for found in run(pack)] == [[b"1"], [b"2"]]
    assert len(list(tmp_path.glob("out/*/sounds/*"))) == 2


def test_a_song_stays_out_of_the_folder_of_a_keysounded_chart(run):
    first, _ = run({"1/a.bms": bms_text("k.wav"), "2/a.osu": osu_text(title="t"), "2/a.wav": "song"})
    assert Locator().song(first.path, load(first.path).info) is None


def test_a_linked_chart_reaches_its_sounds_and_no_others(tmp_path):
    (folder := tmp_path / "song").mkdir()
    (folder / "a.bme").write_text(bms_text("k.wav", "out.wav"))
    (folder / "K.ogg").write_text("k")
    (tmp_path / "secret.wav").write_text("secret")
    (folder / "out.wav").symlink_to(tmp_path / "secret.wav")
    [entry] = linked_entries(folder / "a.bme", tmp_path / "cache", Locator(), DETECT)
    assert contents(entry.path) == [b"k", None]


def test_importing_again_adds_sounds_and_effects(run):
    [first] = run({"a.bms": bms_text("k.wav")})
    whole = load(first.path)
    save(replace(whole, sounds=Keysounds(), scroll=Scroll()), first.path)
    [again] = run({"a.bms": bms_text("k.wav"), "k.wav": "k"})
    assert (again.path, again.warnings, load(again.path)) == (first.path, [], whole)
    assert contents(again.path) == [b"k"]


KEYSOUNDED = "200,0,2000,128,0,2500:0:0:0:0:k.wav\n[TimingPoints]\n0,500,4,1,0,60,1,0\n"


def test_osu_notes_and_storyboards_have_sounds(run):
    storyboard = '[Events]\nSample,300,0,"k.wav",40\n'
    [found] = run({"a [x].osu": osu_text("virtual") + KEYSOUNDED, "a.osb": storyboard, "k.ogg": "k"})
    assert (heard(found.path), found.warnings) == ([(300, -1, 40, b"k"), (2000, 1, 60, b"k")], [])


def test_a_map_with_hit_sounds_still_misses_its_song(run):
    run({"a.osu": osu_text() + KEYSOUNDED.replace("k.wav", "")})  # as it was imported before it had sounds
    [found] = run({"a.osu": osu_text() + KEYSOUNDED, "k.ogg": "k"})
    assert (found.warnings, load(found.path).info.song_file) == (["its song, a.wav, is missing"], "a.wav")


def test_a_backing_sample_that_became_the_song_is_not_heard_twice(run, tmp_path):
    backing = write_clicks(tmp_path / "b.wav", length_ms=3000).read_bytes()
    text = osu_text("virtual") + '200,0,2000,1,0,0:0:0:0:\n[Events]\nSample,300,0,"b.wav",100\n'
    [first] = run({"a.osu": text, "b.wav": backing})
    for _ in range(2):
        [again] = run({"a.osu": text.replace("0:0:0:0:", "0:0:0:0:k.wav"), "b.wav": backing, "k.wav": "k"})
        assert (again.path, heard(again.path)) == (first.path, [(20, -1, 100, backing), (1720, 1, 100, b"k")])
    chart = load(again.path)
    song = Locator().song(again.path, chart.info)
    assert not chart.info.song_file and open_mix(chart, again.path, tmp_path, None).bank.holds(song)


def test_quaver_counts_its_sounds_from_one(run):
    text = (
        "Mode: Keys4\nAudioFile: virtual\nCustomAudioSamples:\n- Path: a.wav\n- Path: b.wav\nSoundEffects:\n"
        "- Sample: 1\nHitObjects:\n- StartTime: 50\n  Lane: 2\n  KeySounds:\n  - Sample: 2\n    Volume: 30\n"
    )
    [found] = run({"a.qua": text, "a.wav": "a", "b.ogg": "b"})
    assert (heard(found.path), found.warnings) == ([(0, -1, 100, b"a"), (50, 1, 30, b"b")], [])
