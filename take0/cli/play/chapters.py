"""take0-play --chapters --auto --headless: autoplay through chapters, which stores nothing."""

from pathlib import Path

from take0.cli.program import print_json
from take0.files.bundled import bundled_folder
from take0.modes.chapters import FILE_NAME, autoplay_chapters, load_chapters


def run(path: Path | None, as_json: bool) -> int:
    """Autoplay the chapters of a pack's folder or chapters file, or by default the game's own."""
    path = path or bundled_folder() / "charts"
    chapters = load_chapters(path if path.suffix.lower() == ".json" else path / FILE_NAME)
    reports = []
    for chapter, played in autoplay_chapters(chapters):
        stages = [
            {"chart": mission.chart.name, "cleared": mission.is_cleared_by(judge)} | judge.result().to_json()
            for mission, judge in played
        ]
        cleared = bool(stages) and all(stage["cleared"] for stage in stages)
        reports.append({"title": chapter.title, "cleared": cleared, "stages": stages})
        if not as_json:
            print(f"{chapter.title}: {'cleared' if cleared else 'not cleared' if stages else 'locked'}")
    cleared = all(report["cleared"] for report in reports)
    if as_json:
        print_json({"cleared": cleared, "chapters": reports})
    return 0 if cleared else 1
