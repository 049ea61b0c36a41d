from contextlib import closing
from dataclasses import replace

import pytest

from take0.chart import load, save
from take0.cli import make
from take0.rules import autoplay, judge_replay
from take0.store.library.converting import convert
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.runs import StoredRun
from tests.builders import chart_of, tap, write_clicks
from tests.store.library.test_converting import osu_text, sm_text, zipped


@pytest.fixture
def bring(tmp_path):
    def bring(time_ms=1000, preview_ms=500, song=True, art=b"", played=()):
        text = osu_text(time_ms=time_ms).replace("Mode:", f"PreviewTime: {preview_ms}\nMode:")
        members = {"x.osu": text, "a.wav": b"audio" * song, "bg.png": art}
        (tmp_path / "x.osz").write_bytes(zipped(members))
        [chart] = convert([tmp_path / "x.osz"], tmp_path / "out", played=played).converted
        return chart

    return bring


def first_notes(folder):
    return sorted(load(path).start_ms for path in folder.rglob("*.note"))


def test_new_details_update_the_chart_and_keep_its_identity(bring, tmp_path):
    old = load(bring(art=b"old").path)
    updated = bring(preview_ms=3000, art=b"new")
    new = load(updated.path)
    assert (new.info.preview_ms, new.note_hash, updated.warnings) == (3020, old.note_hash, [])
    assert (updated.path.parents[1] / new.info.art_file).read_bytes() == b"new"
    assert list(updated.path.parent.iterdir()) == [updated.path]
    assert load(bring(preview_ms=4000).path).info.art_file == new.info.art_file


def test_new_notes_leave_the_old_chart_for_its_scores(bring, tmp_path):
    old = bring()
    new = bring(time_ms=2000)
    assert (first_notes(tmp_path / "out"), "its scores" in new.warnings[0]) == ([1020, 2020], True)
    old.path.unlink()
    assert (bring(time_ms=2000).path, first_notes(tmp_path / "out")) == (new.path, [2020])


def test_the_players_edits_outlast_the_same_source_and_are_kept_from_a_newer(bring):
    path = bring().path
    chart = load(path)
    save(replace(chart, info=replace(chart.info, preview_ms=7)), path)
    assert load(bring().path).info.preview_ms == 7
    assert "4key-Hard.note.old" in bring(preview_ms=3000).warnings[0]
    assert [load(file).info.preview_ms for file in sorted(path.parent.iterdir())] == [3020, 7]


@pytest.mark.parametrize("songs", [(False, True), (True, False), (False, True, False, True)])
def test_a_chart_with_and_without_its_song_is_there_once(bring, tmp_path, songs):
    for song in songs:
        chart = bring(song=song)
    assert (first_notes(tmp_path / "out"), bool(chart.warnings)) == ([1020], not song)


def test_a_songs_shift_may_push_notes_before_zero(tmp_path):
    text = sm_text("a.mp3").replace("OFFSET:-1", "OFFSET:0").replace("1000;", "1000\n0100;")
    (tmp_path / "a.sm").write_text(text)
    convert([tmp_path / "a.sm"], tmp_path / "out")
    write_clicks(tmp_path / "a.mp3", bitrate_mode="CONSTANT", compression_level=0.5)
    convert([tmp_path / "a.sm"], tmp_path / "out")
    assert first_notes(tmp_path / "out") == [949]


def test_a_songless_chart_with_scores_stays(tmp_path, home, capsys):
    (tmp_path / "x.osu").write_text(osu_text(), "utf-8")
    chart = load(convert([tmp_path / "x.osu"], Paths.under(home).songs).converted[0].path)
    with closing(Profile(Paths.under(home), print)) as profile:
        profile.runs.add(StoredRun(result=judge_replay(chart, autoplay(chart))), autoplay(chart))
    write_clicks(tmp_path / "a.wav")
    assert make.main(["convert", str(tmp_path / "x.osu")]) == 0
    assert (first_notes(home), "stays for its scores" in capsys.readouterr().err) == ([1000, 1020], True)


def test_a_newer_note_file_comes_in_beside_the_old(tmp_path):
    for preview_ms in (1, 2, 2, 1):
        save(chart_of(tap(5), title="t", preview_ms=preview_ms), tmp_path / "a.note")
        (tmp_path / "a.zip").write_bytes(zipped({"a.note": (tmp_path / "a.note").read_bytes()}))
        [chart] = convert([tmp_path / "a.zip"], tmp_path / "out").converted
        assert load(chart.path).info.preview_ms == preview_ms
    assert first_notes(tmp_path / "out") == [5, 5]


@pytest.mark.parametrize("start_ms", [0, 300, -500])
def test_a_silent_import_of_a_keysounded_map_gains_its_sounds_in_place(tmp_path, start_ms):
    text = osu_text("virtual").replace("1000,1,0", "1000,1,0,0:0:0:100:key.wav")
    (tmp_path / "x.osz").write_bytes(zipped({"x.osu": osu_text("virtual")}))
    [silent] = convert([tmp_path / "x.osz"], tmp_path / "out").converted
    note_hash = load(silent.path).note_hash
    write_clicks(tmp_path / "music.wav", [100], 3000)
    sound = (tmp_path / "music.wav").read_bytes()
    text += f'[Events]\nSample,{start_ms},0,"music.wav",100\n'
    (tmp_path / "x.osz").write_bytes(zipped({"x.osu": text, "music.wav": sound, "key.wav": sound}))
    for _ in range(2):
        [again] = convert([tmp_path / "x.osz"], tmp_path / "out", played={note_hash}).converted
        chart = load(again.path)
        assert (again.path, again.warnings, chart.note_hash) == (silent.path, [], note_hash)
        cues = [(cue.time_ms, chart.sounds.clips[cue.clip].file) for cue in chart.sounds.cues]
        assert cues == [(start_ms, "music.wav"), (1000, "key.wav")]
