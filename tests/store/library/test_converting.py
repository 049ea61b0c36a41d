import io
import json
import zipfile

import pytest

from take0.chart import load
from take0.cli import make, play
from take0.formats import sources
from take0.store.library.converting import convert
from take0.store.library.locate import Locator
from tests.builders import chart_of, hold, tap, write_clicks
from tests.windowed import song_folder


def osu_text(audio="a.wav", mode=3, title="夜", time_ms=1000):
    head = f"osu file format v14\n[General]\nAudioFilename: {audio}\nMode: {mode}\n[Metadata]\nTitle:Yoru\n"
    return (
        head
        + f"TitleUnicode:{title}\nVersion:Hard\n[Difficulty]\nCircleSize:4\n[HitObjects]\n0,0,{time_ms},1,0\n"
    )


def sm_text(music):
    return f"#TITLE:t;#MUSIC:{music};#OFFSET:-1;#BPMS:0=120;#NOTES:dance-single::Hard:1::1000;"


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def run(tmp_path):
    def run(data, name="pack.zip"):
        (tmp_path / name).write_bytes(data)
        return convert([tmp_path / name], tmp_path / "out")

    return run


def files_below(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def test_a_pack_with_bad_charts_and_a_nested_archive_converts_once(run, tmp_path):
    inner = zipped({"x.osu": osu_text(), "y.osu": osu_text(time_ms=2000), "A.WAV": b"audio"})
    members = {"s/inner.osz": inner, "bad.qua": "{", "taiko.osu": osu_text(mode=1), "__MACOSX/._x.osu": "?"}
    members |= {"t/t.sm": sm_text(""), "t/t.ssc": "#TITLE:t;", "u/u.sm": sm_text("gone.ogg")}
    report = run(zipped(members))
    assert [load(chart.path).notes for chart in report.converted] == [
        (tap(1020),),
        (tap(2020),),
        (tap(1000),),
    ]
    assert [skip.source.name for skip in report.skipped] == ["bad.qua", "taiko.osu", "t.ssc"]
    assert "gone.ogg" in report.converted[2].warnings[0]
    before = files_below(tmp_path / "out")
    assert run(zipped(members)) == report
    assert files_below(tmp_path / "out") == before


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp932", "表のソング"), ("cp949", "다섯 번째"), ("cp1252", "Déjà vu")]
)
def test_legacy_member_names_find_their_audio(run, encoding, name):
    raw = name.encode(encoding)
    data = zipped(
        {"x.osu": osu_text(f"{name}.wav", title=name).encode(encoding), "#" * len(raw) + ".wav": b"audio"}
    )
    [chart] = run(data.replace(b"#" * len(raw), raw)).converted
    assert (chart.warnings, chart.path.parents[1].name) == ([], name)


def test_nothing_leads_out_of_the_folders(run, tmp_path):
    secret = write_clicks(tmp_path / "secret.wav")
    members = {"../up.osu": osu_text(), "b/a.wav": b"x", "a/x.osu": osu_text("../b/a.wav", title="../../CON")}
    report = run(zipped(members | {"a/y.osu": osu_text(secret, title="nul. ")}))
    assert [chart.path.parents[1].name for chart in report.converted] == ["_.._CON", "_nul"]
    assert files_below(tmp_path / "out") == sorted(chart.path for chart in report.converted)
    (tmp_path / "song").mkdir()
    (tmp_path / "song/a.wav").symlink_to(secret)
    assert run(osu_text().encode(), "song/x.osu").converted[0].warnings


def test_archives_past_the_limits_are_refused(run, monkeypatch):
    assert (
        "times its size" in run(zipped({"x.osu": osu_text(), "a.wav": bytes(20_000_000)})).skipped[0].reason
    )
    monkeypatch.setattr(sources, "MAX_MEMBERS", 2)
    assert "limit of 2 files" in run(zipped(dict.fromkeys("abc", ""))).skipped[0].reason
    assert "isn't a zip" in run(b"junk").skipped[0].reason


@pytest.mark.parametrize(("mode", "time_ms"), [("CONSTANT", 949), ("VARIABLE", 975)])
def test_stepmanias_mp3_delay_is_taken_off(run, tmp_path, mode, time_ms):
    write_clicks(tmp_path / "a.mp3", bitrate_mode=mode, compression_level=0.5)
    assert load(run(sm_text("a.mp3").encode(), "a.sm").converted[0].path).notes == (tap(time_ms),)


@pytest.mark.parametrize("name", ["out.zip", "out.osz"])
def test_export_and_import_keep_every_note(tmp_path, name):
    chart = chart_of(hold(0, 900), tap(5, 6), keys=7, title="다섯", artist="A/B")
    song_folder(tmp_path / "song", chart)
    assert make.main(["export", str(tmp_path / "song"), "-o", str(tmp_path / name)]) == 0
    [converted] = convert([tmp_path / name], tmp_path / "again").converted
    again = load(converted.path)
    assert (again.notes, again.info.title, again.info.artist) == (chart.notes, "다섯", "A/B")
    assert Locator().song(converted.path, again.info)


def test_the_command_lines(tmp_path, capsys):
    (tmp_path / "a.osu").write_text(osu_text(), "utf-16")
    (tmp_path / "b.osu").write_text(osu_text(mode=0), "utf-8")
    assert make.main(["convert", str(tmp_path / "b.osu"), "-o", str(tmp_path / "out"), "--json"]) == 1
    assert "osu!standard" in json.loads(capsys.readouterr().out)["skipped"][0]["reason"]
    assert play.main([str(tmp_path / "a.osu"), "--auto", "--headless", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["score"] == 300_000


def test_another_games_folder_is_played_where_it_is(driver, tmp_path, home):
    song = write_clicks(tmp_path / "osu/1 Song/a.wav")
    (song.parent / "x.osu").write_text(osu_text(), "utf-8")
    (song.parent / "taiko.osu").write_text(osu_text(mode=1), "utf-8")
    before = files_below(tmp_path / "osu")
    driver.app.push(select := driver.program.select_screen())
    driver.drop(tmp_path / "osu")
    driver.program.library.wait()
    driver.wait()
    driver.type("yoru")
    assert (len(select.browser.all_songs), len(select.browser.songs)) == (6, 1)
    driver.press("enter")
    assert (driver.top.track.song.path, driver.top.track.chart.notes) == (song, (tap(1020),))
    assert (files_below(tmp_path / "osu"), list(home.rglob("*.wav"))) == (before, [])


@pytest.mark.parametrize(
    ("name", "member", "pack"),
    [
        ("Jacks.osz", "a.osu", "Jacks"),
        ("Jacks.zip", "Song/a.osu", "Jacks"),
        ("download.zip", "Jacks vol. 2/Song/a.osu", "Jacks vol. 2"),
    ],
)
def test_an_import_keeps_its_pack_and_tags(run, name, member, pack):
    text = osu_text().replace("Version:", "Source:東方\nTags:jack speed\nVersion:")
    info = load(run(zipped({member: text}), name).converted[0].path).info
    assert (info.pack, info.tags) == (pack, "東方 jack speed")


def test_importing_again_gives_tags_to_a_chart_that_had_none(run):
    path = run(zipped({"a.osu": osu_text()})).converted[0].path
    run(zipped({"a.osu": osu_text().replace("Version:", "Tags:jack\nVersion:")}), "other.zip")
    assert (load(path).info.tags, load(path).info.pack) == ("jack", "pack")
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(("artists", "pack"), [("AB", "Jacks"), ("AA", "Downloads")])
def test_a_folder_of_loose_charts_is_their_pack(tmp_path, artists, pack):
    folder = tmp_path / "Downloads" / "Jacks"
    folder.mkdir(parents=True)
    for title, artist in zip("xy", artists, strict=True):
        (folder / f"{title}.osu").write_text(osu_text(title=f"{title}\nArtist:{artist}"))
    for _ in range(2):
        report = convert([folder], tmp_path / "out")
        assert [(load(chart.path).info.pack, len(chart.warnings)) for chart in report.converted] == [
            (pack, 1)
        ] * 2


def test_a_file_for_another_step_is_told_that_step(tmp_path, capsys):
    archive, chart = tmp_path / "packs" / "Pack.RAR", tmp_path / "a.osu"
    archive.parent.mkdir()
    archive.write_bytes(b"Rar!")
    chart.write_text(osu_text(), "utf-8")
    for main, words, advice in [
        (
            make.main,
            ["convert", archive],
            "Pack.RAR: a .rar archive can't be opened here, so unpack it first",
        ),
        (make.main, ["convert", archive.parent], "Pack.RAR: a .rar archive"),
        (play.main, [archive, "--auto", "--headless"], "unpack it first"),
        (make.main, ["check", chart], 'run "take0-make convert" on it first'),
    ]:
        assert main(list(map(str, words))) == 1
        assert advice in capsys.readouterr().err
