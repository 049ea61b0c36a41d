"""Finding the song and the picture that belong to a chart."""

from collections.abc import Iterable
from pathlib import Path

from take0.chart.model import ChartInfo
from take0.files.text import folded

AUDIO_SUFFIXES = (".mp3", ".ogg", ".opus", ".flac", ".wav", ".oga", ".m4a", ".aac", ".wma", ".aif", ".aiff")
PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif")


def song_folder(chart_path: Path) -> Path:
    """The folder above `notedata`, or the chart's own."""
    folder = chart_path.absolute().parent
    return folder.parent if folded(folder.name) == "notedata" else folder


class Locator:
    """Matches names whatever their letter case or Unicode form. It lists each folder once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, Path]] = {}

    def song(self, chart_path: Path, info: ChartInfo) -> Path | None:
        """Empty files, which the Flash game ships as placeholders, don't count."""
        return self._find(chart_path, info.song_file, ("song",), AUDIO_SUFFIXES)

    def art(self, chart_path: Path, info: ChartInfo) -> Path | None:
        return self._find(chart_path, info.art_file, ("albumart", "cover", "folder"), PICTURE_SUFFIXES)

    def inside(self, folder: Path, name: str) -> Path | None:
        """The file with a relative `name` below `folder`. No name leads out of it."""
        found = folder
        for part in name.replace("\\", "/").split("/"):
            if part != ".":
                listing = self._listing(found)
                if (match := listing.get(f"/{part}") or listing.get(folded(part))) is None:
                    return None
                found = match
        return found if _has_content(found) else None

    def _find(
        self, chart_path: Path, name: str, stems: Iterable[str], suffixes: tuple[str, ...]
    ) -> Path | None:
        home = song_folder(chart_path)
        folders = list(dict.fromkeys((home, chart_path.absolute().parent)))
        beside = [home.parent / "songs"] if home.name == "charts" else []
        candidates = [(folder, name) for folder in folders + beside if name]
        for stem in (*stems, chart_path.stem):
            candidates += [(folder, stem + suffix) for folder in folders for suffix in suffixes]
        if found := next(filter(None, (self.inside(*candidate) for candidate in candidates)), None):
            return found
        # A folder with one such file leaves no doubt, unless the chart asked for another.
        only = {
            path for key, path in self._listing(home).items() if key.endswith(suffixes) and _has_content(path)
        }
        return only.pop() if len(only) == 1 and not name else None

    def _listing(self, folder: Path) -> dict[str, Path]:
        """Entries by folded name, and by "/" and their exact name."""
        if folder not in self._listings:
            try:
                paths = sorted(folder.iterdir())
            except (OSError, ValueError):
                paths = []
            paths = [path for path in paths if not path.name.startswith("._")]
            self._listings[folder] = {
                key: path for path in paths for key in (folded(path.name), f"/{path.name}")
            }
        return self._listings[folder]


def _has_content(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:
        return False
