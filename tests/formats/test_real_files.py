"""Public charts against values computed by other parsers."""

import json
import statistics

import pytest

from take0.analysis.difficulty import difficulty_of
from take0.chart import load
from take0.formats.damage import tells_of_damage
from take0.store.library.converting import convert
from tests.builders import SHARED_DATA, needs_shared_data

IMPORTS = SHARED_DATA / "imports"
FILES = json.loads((IMPORTS / "expected.json").read_bytes()) if IMPORTS.is_dir() else []


def converted(file, target):
    report = convert([IMPORTS / file["file"]], target)
    by_member = sorted(file["charts"], key=lambda chart: chart.get("member", ""))
    return report, list(zip([load(chart.path) for chart in report.converted], by_member, strict=True))


@needs_shared_data
@pytest.mark.parametrize("file", FILES, ids=lambda file: file["file"])
def test_a_real_file_gives_its_expected_values(file, tmp_path):
    report, pairs = converted(file, tmp_path)
    assert len(report.skipped) == max(len(file["skipped"]), bool(file["refuse"]))
    assert not [each for chart in report.converted for each in chart.warnings if tells_of_damage(each)]
    for chart, expected in pairs:
        assert chart.keys == expected["keys"]
        assert (chart.info.title, chart.info.artist) == (
            file.get("title", chart.info.title),
            file.get("artist", chart.info.artist),
        )
        if expected["oddities"]:
            continue
        assert (len(chart.notes) - chart.hold_count, chart.hold_count) == (
            expected["taps"],
            expected["holds"],
        )
        assert [len(lane) for lane in chart.lanes] == expected["lane_counts"]
        tolerance_ms = expected.get("tolerance_ms", 1)
        assert (chart.start_ms, chart.end_ms) == pytest.approx(
            (expected["first_ms"], expected["last_ms"]), abs=tolerance_ms
        )
        sum_ms = sum(note.time_ms + note.end_ms * note.is_hold for note in chart.notes)
        assert sum_ms == pytest.approx(expected["sum_ms"], abs=tolerance_ms * chart.judgment_count / 2)


@needs_shared_data
def test_difficulty_ranks_charts_as_osu_does(tmp_path):
    rated = [file for file in FILES if any("stars" in chart for chart in file["charts"])]
    pairs = [
        (difficulty_of(chart), expected["stars"])
        for file in rated
        for chart, expected in converted(file, tmp_path)[1]
    ]
    ranks = [[sorted(column).index(value) for value in column] for column in zip(*pairs, strict=True)]
    assert statistics.correlation(*ranks) >= 0.9
