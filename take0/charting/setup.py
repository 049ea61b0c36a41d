"""What is chosen before a take, and a first guess at it from the song."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from take0.chart import Chart, ChartInfo
from take0.chart.grid import Grid, Tempo
from take0.charting.song_tempo import stated_tempo
from take0.editing.take import Quantizing
from take0.files.errors import Take0Error
from take0.files.text import DETECT, clean_line
from take0.store.library.tags import Tags, read_tags
from take0.store.profile.scores import Scores

DEFAULT_TEMPO = Tempo(0.0, 120.0)

_MARK_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Setup:
    """`tempo` starts on the first beat, a downbeat.

    `tempo_source` is "remembered", "tag", "title", "file name", "detected", "tapped" or "set";
    empty for the default.
    """

    title: str = ""
    artist: str = ""
    difficulty_name: str = ""
    author: str = ""
    art_path: Path | None = None
    keys: int = 6
    tempo: Tempo = DEFAULT_TEMPO
    tempo_source: str = ""
    quantizing: Quantizing = field(default_factory=Quantizing)


def setup_for(song_path: Path, remembered: object, code_page: str = DETECT) -> Setup:
    """`remembered` is the song's "tempo" mark, if it has one."""
    tags = read_tags(song_path, code_page)
    name = clean_line(song_path.stem)
    artist, _, title = name.partition(" - ")
    if not (artist.strip() and title.strip()):
        artist, title = "", name
    tempo, source = _first_tempo(remembered, tags, song_path)
    return Setup(
        title=tags.title or title.strip(),
        artist=tags.artist or artist.strip(),
        tempo=tempo,
        tempo_source=source,
    )


def new_chart(setup: Setup, song_md5: str) -> Chart:
    info = ChartInfo(created=f"{datetime.now():%Y%m%d-%H%M%S}", song_hash=song_md5)
    return Chart(setup.keys, (), Grid((setup.tempo,)), info_with(info, setup))


def info_with(info: ChartInfo, setup: Setup) -> ChartInfo:
    return replace(
        info,
        title=setup.title,
        artist=setup.artist,
        difficulty_name=setup.difficulty_name,
        author=setup.author,
    )


def remember_tempo(scores: Scores, song_md5: str, tempo: Tempo) -> None:
    scores.mark("tempo", song_md5, {"version": _MARK_VERSION, **tempo._asdict()})


def _first_tempo(remembered: object, tags: Tags, song_path: Path) -> tuple[Tempo, str]:
    if tempo := _tempo_from(remembered):
        return tempo, "remembered"
    bpm, source = stated_tempo(song_path, tags)
    return Tempo(0.0, bpm) if bpm else DEFAULT_TEMPO, source


def _tempo_from(mark: object) -> Tempo | None:
    """None for a mark that is damaged or of another version."""
    if isinstance(mark, dict) and mark.get("version") == _MARK_VERSION:
        with suppress(KeyError, TypeError, ValueError, OverflowError, Take0Error):
            tempo = Tempo(
                float(mark["time_ms"]), float(mark["bpm"]), int(mark["beats_per_bar"]), float(mark["beat"])
            )
            return Grid((tempo,)).tempos[0]
    return None
