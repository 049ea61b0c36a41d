"""Seeded damage to every format that we parse. TAKE0_FUZZ=100 makes the run a hundred times as long."""

import io
import json
import re
import shutil
import zipfile
from contextlib import closing, nullcontext, suppress
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image

from take0.analysis.difficulty import difficulty_of
from take0.audio.layout.mp3 import mp3_layout
from take0.audio.song import Song
from take0.chart import loads
from take0.chart.notefile import encoded
from take0.chart.table import load_table, table_of
from take0.crypt import replay as crypt_replay
from take0.crypt.run import judged
from take0.editing import records
from take0.editing.document import Document
from take0.editing.edits import Edit
from take0.editing.take import Punch, Quantizing, Take
from take0.editing.tempo_text import stated_bpm, typed_bpm
from take0.files import mp3
from take0.files.errors import Take0Error
from take0.files.jsonfile import parse_object
from take0.files.text import clean_line, decode_text
from take0.formats.reading import Imported, read_source
from take0.formats.skin import read_skin
from take0.formats.sources import FOREIGN_SUFFIXES, Source, SourceFile, archive_sources
from take0.modes.chapters import autoplay_chapters, load_chapters
from take0.modes.spans import lengths_text, parse_lengths
from take0.rules import Conditions, autoplay, judge_replay
from take0.rules.replay import replay_from_json, replay_to_json
from take0.screens.crypt.shelf.sleeves import dropped_sleeve
from take0.screens.select import query
from take0.store.journal import Files, Journal, recoverable
from take0.store.library.tags import read_tags
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.backup import merge_backup, write_backup
from take0.store.profile.runs import StoredRun
from take0.store.settings import toml as settings_toml
from take0.store.settings.file import SettingsFile
from take0.store.settings.flash import read_flash_config
from take0.store.settings.model import Settings
from take0.store.settings.table import settings_from
from take0.store.skins import Skins
from take0.ui.render.art import decode_cover
from tests.builders import chart_of, hold, tap, write_clicks
from tests.formats.test_skin import INI, osk, png
from tests.fuzzing import FIXTURES, fuzz

LONGEST_PLAYED_MS = 60_000  # of holds; the ticks of a six-hour one take a second
CHART = chart_of(tap(0), hold(500, 900, 1), tap(1000, 3), title="다섯")

SAMPLES = {
    ".note": """{"KEYMODE": 4, "BPM": 120, "NOTEDATA": [[128, 300.5], [-256, 512], [], [-0.002, 64]],
        "BEAT_GRID": [[250, 120, 4, 0], [900, 150, 3, 1]], "SONG_NAME": "다섯", "PREVIEW_MS": 5, "DRAFT": true,
        "OTHER": {"a": [1]}, "TAKES": [{"lanes": [0], "start_ms": 0, "end_ms": 900, "replaces": true,
        "notes_per_beat": 4, "min_hold_ms": 200, "removes_lateness": true, "presses": [[490, 0, 520]],
        "notes": [[500, 0, 500]]}]}""",
    ".osu": "osu file format v4\n[General]\nAudioFilename: a.mp3\nPreviewTime: 5\nMode: 3\n[Metadata]\n"
    'Title:다섯\n[Difficulty]\nCircleSize:4\nSliderMultiplier:1.4\n[Events]\n0,0,"bg.jpg"\n[TimingPoints]\n'
    "10,500,4,1,0,9,1,0\n700,-50,4,1,0,9,0,0\n[HitObjects]\n64,0,100,1,0,0:0:0:70:a.wav\n192,0,200,128,0,900:0:\n"
    "320,0,800,2,0,L|1:1,2,70\n448,0,300,8,0,600\n",
    ".sm": "#TITLE:다섯;\n#OFFSET:-0.1;\n#SAMPLESTART:1;\n#BPMS:0=120,2=-120,3=240;\n#STOPS:1=0.5,5=-0.1;\n"
    "#NOTES:dance-single:me:Hard:9:0:\n1000\n0200\n00M0\n0301\n,\n4000\n0L00\n3000\n0001[2]\n;\n",
    ".ssc": "#VERSION:0.83;\n#TITLE:다섯;\n#BPMS:0=120;\n#NOTEDATA:;\n#STEPSTYPE:pump-single;\n#OFFSET:0;\n"
    "#BPMS:0=90,4=180;\n#STOPS:1=0.2;\n#DELAYS:2=0.3;\n#WARPS:3=1;\n#FAKES:6=1;\n"
    "#NOTES:\n10000\n02000\n00100\n03001\n,\n10000\n00010\n&\n00001\n;\n",
    ".qua": "AudioFile: a.mp3\nSongPreviewTime: 5\nMode: Keys4\nHasScratchKey: true\nTitle: 다섯\nTimingPoints:\n"
    "- Bpm: 120\n- StartTime: 800\n  Bpm: 90\n  Signature: 3\nHitObjects:\n- Lane: 1\n- StartTime: 500\n"
    "  Lane: 5\n  EndTime: 900\n  KeySounds:\n  - Sample: 1\n    Volume: 50\n"
    "CustomAudioSamples:\n- Path: a.wav\nSoundEffects:\n- StartTime: 5\n  Sample: 1\n",
    ".bms": "#TITLE 다섯 [A]\n#BPM 120\n#VOLWAV 80\n#WAV01 a.wav\n#BPM01 90.5\n#STOP01 48\n#SCROLL01 -0.5\n"
    "#LNOBJ ZZ\n#LNTYPE 1\n#00001:01\n#00011:0100ZZ01\n#00102:0.75\n#00103:00F0\n#00108:01\n#00109:0001\n"
    "#001SC:01\n#RANDOM 2\n#IF 1\n#00116:01\n#ELSE\n#00119:01\n#ENDIF\n#SWITCH 2\n#CASE 1\n#SKIP\n#DEF\n"
    "#ENDSW\n#00252:0101\n#002D1:01\n",
    ".bmson": """{"info": {"title": "다섯", "init_bpm": 120, "resolution": 240, "mode_hint": "beat-7k", "level": 3},
        "lines": [{"y": 720}], "bpm_events": [{"y": 240, "bpm": 90}], "stop_events": [{"y": 480, "duration": 60}],
        "scroll_events": [{"y": 100, "rate": 2}], "sound_channels": [{"name": "a.wav", "notes": [
        {"x": 1, "y": 0, "l": 120, "c": false}, {"x": 8, "y": 500, "l": 0, "c": true}, {"x": 0, "y": 900}]}]}""",
}
FLASH_CONFIG = '{"SPEED": 2, "OFFSET": -5, "KEY_CONFIG": {"4": {"receiver": [68, 70, 74, 75], "fever": 32}}}'
SETTINGS = (
    "version = 1\nspeed = 2.5\noffset = -5\nsong_folders = ['C:\\다섯']\n[keys]\n4 = ['z', 'x', 'c', 'v']\n"
    "[fever]\n4 = 'space'\n[device_offsets]\n'a.b' = 7\n"
)
CRYPT_REPLAY = """{"version": 1, "game": "crypt", "rules_version": 1, "seed": 6, "floors": 2, "end_ms": 7000,
    "tempos": [[0, 0, 120, 0, false], [10, 5000, 140.5, 2, true]], "inputs": [[4010, "right"], [4500, "up"]]}"""
CHAPTERS = """{"version": 1, "title": "Book", "chapters": [{"id": "a", "stages": [{"chart": "a.note", "rate": 1.5,
    "mods": ["mirror"], "seed": 3, "goals": {"rank": "A", "combo": 2, "fever": 1, "max_breaks": 0}}]}]}"""


def assert_usable(chart):
    try:
        again = loads(encoded(chart))
        if sum(note.end_ms - note.time_ms for note in chart.notes) < LONGEST_PLAYED_MS:
            assert judge_replay(chart, autoplay(chart)).badge == "All Awesome"
    except Take0Error as error:
        raise AssertionError("a chart that loaded was refused later") from error
    assert (again.keys, again.notes, again.grid, again.info) == (
        chart.keys,
        chart.notes,
        chart.grid,
        chart.info,
    )
    assert again.sounds == chart.sounds
    assert not again.modified
    assert difficulty_of(chart) >= 0
    assert records.document_from(chart).chart.notes == chart.notes


class NoFiles:
    def find(self, name):
        return None

    def files(self):
        return []


def in_memory(name, data):
    return SourceFile(Path(name), len(data), lambda: nullcontext(io.BytesIO(data)))


def check_source(source):
    charts = [found.chart for found in read_source(source) if isinstance(found, Imported)]
    for chart in charts:
        assert_usable(chart)
    if not charts:
        raise Take0Error("every chart was skipped")


@pytest.mark.parametrize("suffix", SAMPLES)
def test_charts(suffix):
    fuzz(SAMPLES[suffix], lambda data: check_source(Source(in_memory(f"a{suffix}", data), NoFiles())), 300)


def test_the_scan_reads_a_chart_as_the_game_does(tmp_path):
    def check(data):
        (tmp_path / "a.note").write_bytes(data)
        scanned = load_table(tmp_path / "a.note")
        try:
            played = table_of(loads(data))
        except Take0Error as error:
            raise AssertionError("the scan lists a chart that can't be played") from error
        assert (scanned.note_hash, scanned.rows.tolist()) == (played.note_hash, played.rows.tolist())

    fuzz(SAMPLES[".note"], check, 200)


def test_archives():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("다섯/a.qua"), SAMPLES[".qua"], zipfile.ZIP_DEFLATED)
        archive.writestr(zipfile.ZipInfo("b/a.sm"), SAMPLES[".sm"], zipfile.ZIP_DEFLATED)
        archive.writestr(zipfile.ZipInfo("b/a.mp3"), b"ID3")

    def check(data):
        with archive_sources(in_memory("a.zip", data), FOREIGN_SUFFIXES) as sources:
            for source in sources:
                check_source(source)

    fuzz(packed.getvalue(), check, 300)


def test_replays():
    def check(data):
        replay = replay_from_json(parse_object(data, "a replay"))
        assert replay_from_json(json.loads(json.dumps(replay_to_json(replay)))) == replay
        assert judge_replay(CHART, replay).score >= 0

    fuzz(json.dumps(replay_to_json(autoplay(CHART, Conditions(("mirror",), 1.5, 3)))), check, 300)


def test_crypt_replays():
    def check(data):
        replay = crypt_replay.replay_from_json(parse_object(data, "a crypt replay"))
        assert (
            crypt_replay.replay_from_json(json.loads(json.dumps(crypt_replay.replay_to_json(replay))))
            == replay
        )
        assert judged(replay).world.bee.score >= 0

    fuzz(CRYPT_REPLAY, check, 100)


def test_skins(tmp_path):
    (tmp_path / "note.png").write_bytes(png(8, 4))

    def check(data):
        (tmp_path / "skin.toml").write_bytes(data)
        skin = read_skin(tmp_path)
        assert all(len(mode.widths) in (0, keys) for keys, mode in skin.modes.items())

    fuzz((FIXTURES / "skin-v1" / "skin.toml").read_bytes(), check, 200)


def test_osu_skins(tmp_path):
    def check(data):
        files = {
            "skin.ini": data,
            "sub/note.png": png(8, 4),
            "sub/tail.png": png(8, 4),
            "key.png": png(8, 16),
        }
        folder, _ = Skins(Paths.under(tmp_path), pytest.fail).add_osk(osk(tmp_path, files))
        assert not read_skin(folder).faults
        shutil.rmtree(folder)

    fuzz(INI, check, 40)


def test_playlists(tmp_path):
    def check(data):
        (tmp_path / "a.m3u").write_bytes(data)
        for side in dropped_sleeve([tmp_path / "a.m3u"], "cp949").sides:
            assert side.title == clean_line(side.title)

    fuzz(
        '#EXTM3U\n#EXTINF:9,A\n다섯.mp3\n"..\\b 2.ogg"\nfile:///C:/a%20b.mp3\nfile://host/1.ogg\nfile://[x/1.ogg\nfile:///C:/a:b.ogg\n',
        check,
        200,
    )


def test_flash_configs(tmp_path):
    def check(data):
        (tmp_path / "config").write_bytes(data)
        values, _ = read_flash_config(tmp_path)
        assert values.items() <= settings_toml.parse(settings_toml.edited("version = 1", values))[0].items()

    fuzz(FLASH_CONFIG, check, 200)


def test_settings():
    def check(data):
        text = decode_text(data)
        values, _ = settings_toml.parse(text)
        assert 1 <= settings_from(values, "").speed <= 7
        assert settings_toml.parse(settings_toml.edited(text, {"speed": 4}))[0] == values | {"speed": 4}

    fuzz(SETTINGS, check, 200)


def test_chapters(tmp_path):
    (tmp_path / "a.note").write_bytes(encoded(CHART))

    def check(data):
        (tmp_path / "chapters.json").write_bytes(data)
        for chapter, _ in autoplay_chapters(load_chapters(tmp_path / "chapters.json")):
            assert all(goal.text for mission in chapter.missions for goal in mission.goals)

    fuzz(CHAPTERS, check, 200)


def test_backups(tmp_path):
    path = tmp_path / "backup.json"
    with closing(Profile(Paths.under(tmp_path), pytest.fail)) as scores:
        scores.runs.add(StoredRun(result=judge_replay(CHART, autoplay(CHART)), id="1"), autoplay(CHART))
        scores.event_bests["a"] = 9
        write_backup(path, scores, SettingsFile(Paths.under(path.parent / "unused")))

        def check(data):
            path.write_bytes(data)
            merge_backup(path, scores, Settings())
            assert merge_backup(path, scores, Settings())[0] == 0
            assert scores.runs.best(CHART.note_hash)

        fuzz(re.sub(r'\d{4}-\d\d-\d\dT[^"]*', "2026-01-01T00:00:00+00:00", path.read_text()), check, 100)


def test_journals(tmp_path):
    document = Document(CHART)
    journal = Journal(tmp_path, document, Files(), pytest.fail)
    document.apply("Add", Edit(frozenset([tap(0)]), frozenset([tap(2000)])))
    journal.begin_take(Take((), Punch((0, 1, 2, 3), 3000), Quantizing()))
    journal.key(3490, 0, True)
    journal.reach(4000)
    journal.close(keep=True)

    def check(data):
        journal.path.write_bytes(data)
        charts = [found.document.chart for found in recoverable(tmp_path)]
        if not charts or not charts[0].notes:
            raise Take0Error("nothing was recovered")
        assert_usable(charts[0])

    fuzz(journal.path.read_bytes(), check, 300)


def test_mp3_headers():
    frame = b"\xff\xfb\x10\x00".ljust(104, b"\0")
    info = (frame[:36] + b"Info\0\0\0\3").ljust(104, b"\1")

    def check(data):
        layout = mp3_layout(data)
        assert layout.parts
        assert all(loss.length_ms is None or loss.length_ms > 0 for loss in layout.losses)
        assert 0 <= mp3.lead_of(data).delay_ms < 600

    fuzz(b"ID3\3\0\0\0\0\0\2ab" + info + frame * 4, check, 300)


@pytest.mark.parametrize("name", ["a.wav", "a.ogg", "a.flac", "a.mp3"])
def test_songs(tmp_path, monkeypatch, name):
    monkeypatch.setenv("PATH", "")  # without ffmpeg, which is slow to start
    path = write_clicks(tmp_path / name, [10, 150], 300, 8000, 1)

    def check(data):
        path.write_bytes(data)
        assert read_tags(path).title == ""
        song = Song.open(path, tmp_path / "cache")
        assert song.length_ms >= 0 and (song.damage is None or song.damage.cause)
        assert all(np.isfinite(block).all() for block in islice(song.blocks(), 50))

    fuzz(path.read_bytes(), check, 40)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "BMP", "WEBP"])
def test_pictures(kind):
    exif, file = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    Image.new("RGB", (6, 4), "red").save(file, kind, exif=exif)
    fuzz(file.getvalue(), lambda data: decode_cover(data, 8), 200)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp949", "cp932"])
def test_text(encoding):
    def check(data):
        line = clean_line(decode_text(data))
        assert clean_line(line.encode().decode()) == line

    fuzz("#TITLE:さくら 東京 1;\r\n".encode(encoding), check, 200)


@pytest.mark.parametrize("sample", ["stars>4.5 len<=1:30 keys=7k 다섯", "150.5 bpm", "1:30-4:00"])
def test_typed_lines(sample):
    def check(data):
        text = clean_line(data.decode(errors="replace"))
        assert all(each.number >= 0 for each in query.parse(text).comparisons)
        assert all(bpm is None or 10 <= bpm <= 1000 for bpm in (typed_bpm(text), stated_bpm(text)))
        with suppress(Take0Error):
            assert lengths_text(parse_lengths(text))

    fuzz(sample, check, 200)
