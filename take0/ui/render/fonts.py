"""Text in the game's own font. A character that it lacks is taken from one of the system's fonts."""

import warnings
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Literal, NamedTuple, get_args

import pygame
import pygame.freetype

from take0.files.text import clean_line
from take0.ui.render.picture import Picture
from take0.ui.theme import Color

Face = Literal["Medium", "Bold", "BoldItalic"]

_PATHS = {face: f"{files('fontpkg_chakra_petch')}/files/ChakraPetch-{face}.ttf" for face in get_args(Face)}
# Linux, Windows, macOS; then broad fonts for other scripts and symbols.
_FALLBACKS = (
    *("notosanscjkjp", "notosanscjkkr", "notosanscjksc", "sourcehansans", "nanumgothic", "wenquanyimicrohei"),
    *("yugothic", "meiryo", "malgungothic", "microsoftyahei", "microsoftjhenghei", "msgothic"),
    *("hiraginosans", "hiraginosansgb", "applesdgothicneo", "applegothic", "pingfangsc", "stheitimedium"),
    *("notosans", "dejavusans", "segoeui", "segoeuisymbol", "arialunicode", "arialunicodems", "arial"),
    *("droidsansfallback", "segoeuiemoji", "notocoloremoji", "unifont"),
)
_MAX_CHARS = 400
_EMOJI_STYLE = "\ufe0f"  # follows many emoji, and has no shape of its own


class _Run(NamedTuple):
    """Text in one font. A font of pictures, as for emoji, has only one size, so it needs a `scale`."""

    font: pygame.font.Font
    text: str
    scale: float = 1

    @property
    def width(self) -> int:
        return round(self.font.size(self.text)[0] * self.scale)

    def render(self, color: Color) -> pygame.Surface:
        part = self.font.render(self.text, True, color[:3])
        if self.scale == 1:
            return part
        return pygame.transform.smoothscale(part, (self.width, round(part.height * self.scale)))


class Fonts:
    """Measures and renders lines of text. Sizes and widths are in pixels."""

    def __init__(self) -> None:
        pygame.font.init()
        pygame.freetype.init()
        self._font = lru_cache(maxsize=100)(pygame.font.Font)
        self._probe = cache(pygame.freetype.Font)  # unlike `font.Font`, it tells what it lacks
        self._fallback_for = cache(self._find_fallback)
        self.width = lru_cache(maxsize=4000)(self._measure)

    @staticmethod
    @cache
    def find_fallbacks() -> list[str]:
        """The files of the system's fonts to try. It is slow the first time, so call it early on a thread."""
        with warnings.catch_warnings(action="ignore"):  # pygame warns where fontconfig is missing
            found = [pygame.font.match_font(name) for name in _FALLBACKS]
        return list(dict.fromkeys(path for path in found if path))

    def fit(self, text: str, face: Face, size: int, width: int) -> str:
        """`text`, cut with an ellipsis if it is wider than `width`."""
        if self.width(text, face, size) <= width:
            return text
        lengths = range(1, min(len(text), _MAX_CHARS) + 1)
        kept = bisect_right(lengths, width, key=lambda length: self.width(text[:length] + "…", face, size))
        return text[:kept].rstrip() + "…"

    def wrap(self, text: str, face: Face, size: int, width: int) -> list[str]:
        """`text` as lines that fit in `width`. It is broken at spaces, or inside a word that is too wide."""
        lines = []
        for rest in text.split("\n"):
            while len(rest) > 1 and self.width(rest, face, size) > width:
                cut = max(1, len(self.fit(rest, face, size, width)) - 1)
                if (space := rest.rfind(" ", 0, cut + 1)) > cut // 3:
                    cut = space
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip()
            lines.append(rest)
        return lines

    def render(self, text: str, face: Face, size: int, color: Color) -> Picture:
        """One line of text. It is as high as the game's own font, whichever fonts take part."""
        main = self._font(_PATHS[face], size)
        runs = self._runs(text, face, size)
        parts = [(run, run.render(color)) for run in runs if run.width]
        if len(parts) == 1 and parts[0][0].font is main:
            return Picture(parts[0][1])
        line = pygame.Surface((sum(part.width for _, part in parts), main.get_height()), pygame.SRCALPHA)
        x = 0
        for run, part in parts:
            line.blit(part, (x, main.get_ascent() - round(run.font.get_ascent() * run.scale)))
            x += part.width
        return Picture(line)

    def _measure(self, text: str, face: Face, size: int) -> int:
        return sum(run.width for run in self._runs(text, face, size))

    def _runs(self, text: str, face: Face, size: int) -> list[_Run]:
        """`text`, split wherever the font has to change."""
        text = text[:_MAX_CHARS]
        if not text.isprintable():
            text = clean_line(text)
        if text.isascii():
            return [_Run(self._font(_PATHS[face], size), text)]
        runs = groupby(text.replace(_EMOJI_STYLE, ""), self._fallback_for)
        return [self._run(path or _PATHS[face], size, "".join(run)) for path, run in runs]

    def _run(self, path: str, size: int, text: str) -> _Run:
        font = self._font(path, size)
        return _Run(font, text, 1 if self._probe(path).scalable else size / font.get_height())

    def _find_fallback(self, char: str) -> str | None:
        if self._has(_PATHS["Medium"], char):
            return None
        return next((path for path in self.find_fallbacks() if self._has(path, char)), None)

    def _has(self, path: str, char: str) -> bool:
        try:
            probe = self._probe(path)
            return any(probe.get_metrics(char, size=16 if probe.scalable else 0))
        except (OSError, pygame.error):
            return False
