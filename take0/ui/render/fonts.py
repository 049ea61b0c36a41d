"""Text in the display face, falling back glyph by glyph on the system's fonts."""

import warnings
from importlib.resources import files
from itertools import groupby
from typing import Literal

import pygame
import pygame.freetype

from take0.files.text import clean_line
from take0.ui.theme import Color

Face = Literal["Medium", "Bold", "BoldItalic"]

# Linux, Windows, macOS; then broad fonts for other scripts and symbols.
_FALLBACKS = (
    *("notosanscjkjp", "notosanscjkkr", "notosanscjksc", "sourcehansans", "nanumgothic", "wenquanyimicrohei"),
    *("yugothic", "meiryo", "malgungothic", "microsoftyahei", "microsoftjhenghei", "msgothic"),
    *("hiraginosans", "hiraginosansgb", "applesdgothicneo", "applegothic", "pingfangsc", "stheitimedium"),
    *("notosans", "dejavusans", "segoeui", "segoeuisymbol", "arialunicode", "arialunicodems", "arial"),
    *("droidsansfallback", "unifont"),
)
_MAX_CHARS = 400
_KEPT_WIDTHS = 4000


class Fonts:
    def __init__(self) -> None:
        pygame.font.init()
        pygame.freetype.init()
        self._folder = files("fontpkg_chakra_petch") / "files"
        self._sized: dict[tuple[str, int], pygame.font.Font] = {}
        self._widths: dict[tuple[str, Face, int], int] = {}
        self._probes: dict[str, pygame.freetype.Font | None] = {}
        self._fallback_of: dict[str, str | None] = {}
        self._fallback_paths: list[str] | None = None

    def forget_sizes(self) -> None:
        self._sized.clear()

    def find_fallbacks(self) -> list[str]:
        """Slow the first time, so programs call it in the background at start."""
        if self._fallback_paths is None:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # pygame warns where fontconfig is missing
                found = [pygame.font.match_font(name) for name in _FALLBACKS]
            self._fallback_paths = list(dict.fromkeys(path for path in found if path))
        return self._fallback_paths

    def width(self, text: str, face: Face, size: int) -> int:
        if (width := self._widths.get((text, face, size))) is None:
            if len(self._widths) > _KEPT_WIDTHS:
                self._widths.clear()
            width = sum(font.size(run)[0] for font, run in self._runs(text, face, size))
            self._widths[text, face, size] = width
        return width

    def fit(self, text: str, face: Face, size: int, width: int) -> str:
        """`text`, cut with an ellipsis if it is wider than `width`."""
        if self.width(text, face, size) <= width:
            return text
        low, high = 0, min(len(text), _MAX_CHARS)
        while low < high:
            middle = (low + high + 1) // 2
            fits = self.width(text[:middle] + "…", face, size) <= width
            low, high = (middle, high) if fits else (low, middle - 1)
        return text[:low].rstrip() + "…"

    def wrap(self, text: str, face: Face, size: int, width: int) -> list[str]:
        """Breaks at spaces, or inside a word that has none and is too wide."""
        lines = []
        for rest in text.split("\n"):
            while len(rest) > 1 and self.width(rest, face, size) > width:
                cut = max(1, len(self.fit(rest, face, size, width)) - 1)
                cut = space if (space := rest.rfind(" ", 0, cut + 1)) > cut // 3 else cut
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip()
            lines.append(rest)
        return lines

    def render(self, text: str, face: Face, size: int, color: Color) -> pygame.Surface:
        """Always one line of the display face high, whichever fonts take part."""
        main = self._font(self._path(face), size)
        parts = [
            (font, font.render(run, True, color[:3]))
            for font, run in self._runs(text, face, size)
            if font.size(run)[0]
        ]
        if len(parts) == 1 and parts[0][0] is main:
            return parts[0][1]
        line = pygame.Surface((sum(part.width for _, part in parts), main.get_height()), pygame.SRCALPHA)
        x = 0
        for font, part in parts:
            line.blit(part, (x, main.get_ascent() - font.get_ascent()))
            x += part.width
        return line

    def _path(self, face: Face) -> str:
        return f"{self._folder}/ChakraPetch-{face}.ttf"

    def _font(self, path: str, size: int) -> pygame.font.Font:
        if (path, size) not in self._sized:
            self._sized[path, size] = pygame.font.Font(path, max(1, size))
        return self._sized[path, size]

    def _runs(self, text: str, face: Face, size: int) -> list[tuple[pygame.font.Font, str]]:
        text = text[:_MAX_CHARS]
        if not text.isprintable():
            text = clean_line(text)
        if text.isascii():
            return [(self._font(self._path(face), size), text)]
        runs = groupby(text, self._fallback_for)
        return [(self._font(path or self._path(face), size), "".join(run)) for path, run in runs]

    def _fallback_for(self, char: str) -> str | None:
        if char not in self._fallback_of:
            paths = [] if self._has(self._path("Medium"), char) else self.find_fallbacks()
            self._fallback_of[char] = next((path for path in paths if self._has(path, char)), None)
        return self._fallback_of[char]

    def _has(self, path: str, char: str) -> bool:
        # pygame.font reports normal metrics for a missing glyph, so freetype is asked.
        if path not in self._probes:
            try:
                self._probes[path] = pygame.freetype.Font(path, 16)
            except OSError:
                self._probes[path] = None
        probe = self._probes[path]
        return probe is not None and any(probe.get_metrics(char))
