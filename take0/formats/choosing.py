"""Which folders and files of a pack hold charts to read. The same rules serve disks and archives."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from take0.files.errors import Take0Error
from take0.files.text import decode_text, folded

# A song's folder may start with a dot, so only those that tools and systems keep for themselves are left out.
_SYSTEM_FOLDER = re.compile(
    r"\._.*|__MACOSX|\$RECYCLE\.BIN|\.Trash(es|-\d+)?"
    r"|\.(git|hg|svn|cache|config|local|var|venv|stversions|snapshots?|AppleDouble|dropbox\.cache)",
    re.IGNORECASE,
)
_SONG_TAG = re.compile(r"#(TITLE|MUSIC):([^;\n]*)", re.IGNORECASE)


def is_system_folder(name: str) -> bool:
    return _SYSTEM_FOLDER.fullmatch(name) is not None


def wanted(names: Iterable[str], suffixes: tuple[str, ...], read: Callable[[str], bytes]) -> list[str]:
    """Pick the charts from one folder's names. `read` gives the start of a file by its name.

    StepMania reads no .sm from a folder with any .ssc. But people also keep loose simfiles together, so an
    .sm stays if it is plainly another song: its file name, title and music all differ from each .ssc's.
    """
    charts = [name for name in sorted(names) if name.lower().endswith(suffixes) and not name.startswith("._")]
    older = [name for name in charts if name.lower().endswith(".sm")]
    newer = [name for name in charts if name.lower().endswith(".ssc")]
    stems = {folded(name[:-4]) for name in newer}
    replaced = {name for name in older if folded(name[:-3]) in stems}
    if newer and (others := set(older) - replaced):
        songs = [_song_of(name, read) for name in newer]
        titles, musics = {title for title, _ in songs}, {music for _, music in songs}
        for name in others:
            title, music = _song_of(name, read)
            if not title or not music or title in titles or music in musics:
                replaced.add(name)
    return [name for name in charts if name not in replaced]


def _song_of(name: str, read: Callable[[str], bytes]) -> tuple[str, str]:
    """A simfile's title, and its music's name without the suffix, both folded."""
    tags = {}
    with suppress(Take0Error):
        for tag, value in reversed(_SONG_TAG.findall(decode_text(read(name)))):
            tags[tag.upper()] = folded(value.strip())
    return tags.get("TITLE", ""), tags.get("MUSIC", "").rsplit(".", 1)[0]
