"""A BMS chart's names. Each difficulty has a title and an artist of its own, from which the song's are taken."""

import re
from collections.abc import Iterable

from take0.chart import ChartInfo
from take0.files.text import clean_line

_MAX_CHARS = 300
_BRACKETS = ("[]", "()", "<>", "［］", "（）", "【】", "＜＞", "--", "～～", "〜〜", "~~", '""')
_LEVEL_WORD = r"(?:sp\s?)?(?:beginner|easy|light|normal|hyper|hard|another|insane|maniac|[57]\s?keys?)"
_LEVEL = re.compile(rf"(?<![a-z]){_LEVEL_WORD}(?![a-z])", re.IGNORECASE)
_CHARTER = re.compile(
    r"(?:^|[\s/(（\[]+)(?:obj(?:ect)?|notes?|noter|chart|譜面|差分)(?:\s*[:：.]|\s+by\s)\s*([^/)）\]]*)",
    re.IGNORECASE,
)


def info_of(
    title: str, subtitle: str, artist: str, subartists: Iterable[str], genre: str, kind: str, level: str
) -> ChartInfo:
    """`kind` and `level`, such as "Hyper" and "9", name a chart whose title and subtitle don't."""
    title, subtitle, artist = (clean_line(text[:_MAX_CHARS]) for text in (title, subtitle, artist))
    song, suffix = _split(title)
    rest, bracketed = _split(f"_ {subtitle}")
    if rest == "_":
        subtitle = bracketed
    names = [suffix, subtitle]
    if not any(names) or (kind and not suffix and rest != "_" and not _LEVEL.search(subtitle)):
        names.append(kind or (f"Level {level}" if level else ""))
    credits = [artist, *(clean_line(text[:_MAX_CHARS]) for text in subartists)]
    charter = next((match[1].strip() for text in credits if (match := _CHARTER.search(text))), "")
    return ChartInfo(
        title=song,
        artist=_CHARTER.split(artist)[0].strip() or artist,
        author=charter,
        difficulty_name=clean_line(" ".join(dict.fromkeys(filter(None, names)))),
        tags=clean_line(genre),
    )


def _split(title: str) -> tuple[str, str]:
    """A title, and what stands in brackets at its end."""
    for pair in _BRACKETS:
        opening, closing = pair[0], pair[1]
        if title.endswith(closing):
            song, _, suffix = title[:-1].rpartition(opening)
            is_in_a_word = opening == "-" and not song.endswith(" ") and not _LEVEL.search(suffix)
            if song.strip() and suffix.strip() and not is_in_a_word:
                return song.strip(), suffix.strip()
    return title, ""
