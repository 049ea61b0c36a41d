"""A chart file that shows damage is never read in silence, and a whole one is never called damaged."""

import json

import pytest

from take0 import Take0Error
from take0.cli import make, play
from take0.files.listings import Listings
from take0.formats.foreign import Skipped
from take0.formats.reading import read_source
from take0.formats.sources import disk_source
from take0.store.library.linking import linked_entries
from take0.store.library.locate import Locator
from tests.builders import write_clicks

MEASURES = ",\n".join(["1000\n0100\n0010\n0001\n"] * 4)
TIMES_MS = range(10000, 18000, 500)
HEAD = "#TITLE:Cut;\n#MUSIC:a.wav;\n#BPMS:0=120;\n"
WHOLE = {
    ".sm": f"{HEAD}#NOTES:\ndance-single::Hard:1::\n{MEASURES};\n",
    ".ssc": f"{HEAD}#NOTEDATA:;\n#STEPSTYPE:dance-single;\n#NOTES:\n{MEASURES};\n",
    ".osu": "osu file format v14\n[General]\nAudioFilename: a.wav\nMode: 3\n[Metadata]\nTitle:Cut\n"
    "[Difficulty]\nCircleSize:4\n[TimingPoints]\n0,500\n[HitObjects]\n"
    + "".join(f"64,192,{ms},128,0,{ms + 100}:0:0:0:0:\n" for ms in TIMES_MS),
    ".qua": "AudioFile: a.wav\nTitle: Cut\nMode: Keys4\nHitObjects:\n"
    + "".join(f"- StartTime: {ms}\n  Lane: 2\n  KeySounds: []\n" for ms in TIMES_MS),
}
each_format = pytest.mark.parametrize("suffix", WHOLE)


def written(folder, suffix, text):
    folder.mkdir(exist_ok=True)
    (path := folder / f"cut{suffix}").write_text(text, "utf-8", newline="")
    return path


def cut_song(folder, suffix):
    write_clicks(folder / "a.wav")
    return written(folder, suffix, WHOLE[suffix][:-19])


def read(path):
    return list(read_source(disk_source(path, Listings())))


@each_format
@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
def test_a_whole_file_gets_no_warning(tmp_path, suffix, line_break):
    text = WHOLE[suffix].replace("\n", line_break)
    for saved in (text, text.rstrip(), text + line_break * 2):
        [found] = read(written(tmp_path, suffix, saved))
        assert (len(found.chart.notes), found.warnings) == (16, ())


@each_format
def test_a_cut_at_any_byte_is_told_unless_it_falls_between_notes(tmp_path, suffix):
    text = WHOLE[suffix]
    [whole] = read(written(tmp_path, suffix, text))
    last_of_a_note = {".osu": ":0:0:0:0:", ".qua": "KeySounds: []"}.get(suffix, ())
    for length in range(len(text) - 1):
        try:
            [found] = read(written(tmp_path, suffix, text[:length]))
        except Take0Error:
            continue
        if not isinstance(found, Skipped) and len(found.chart.notes) > 4:  # so there are some to go by
            assert found.warnings or text[:length].rstrip("\n").endswith(last_of_a_note), text[:length]
            heads = {note[:2] for note in found.chart.notes}
            assert heads <= {note[:2] for note in whole.chart.notes}, text[:length]


@pytest.mark.parametrize("suffix", [".sm", ".ssc", ".osu"])
def test_a_block_of_zeros_is_told(tmp_path, suffix):
    text = WHOLE[suffix]
    [found] = read(written(tmp_path, suffix, text[:-60] + "\0" * 20 + text[-40:]))
    assert "zero bytes" in found.warnings[0]


@each_format
def test_the_command_lines_warn(tmp_path, capsys, suffix):
    path = cut_song(tmp_path / "in", suffix)
    assert make.main(["convert", str(path), "-o", str(tmp_path / "out"), "--json"]) == 0
    said = capsys.readouterr()
    assert "cut short" in json.loads(said.out)["converted"][0]["warnings"][0]
    assert path.name in said.err and "cut short" in said.err
    assert play.main([str(path), "--auto", "--headless", "--json"]) == 0
    assert "cut short" in capsys.readouterr().err


@each_format
def test_another_games_folder_marks_a_cut_chart(tmp_path, suffix):
    def entries(path):
        return linked_entries(path, tmp_path / "cache", Locator(), "detect")

    assert [entry.damaged for entry in entries(cut_song(tmp_path / "cut", suffix))] == [True]
    assert [entry.damaged for entry in entries(written(tmp_path / "all", suffix, WHOLE[suffix]))] == [False]
    before_notes = WHOLE[suffix].partition({".osu": "64,192", ".qua": "- Start"}.get(suffix, "1000"))[0]
    [entry] = entries(written(tmp_path / "none", suffix, before_notes.rstrip()))
    assert "cut short" in entry.problem
