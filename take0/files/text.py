"""Text whose encoding nobody declared."""

import codecs
import re
import unicodedata

from take0.files.errors import Take0Error

_NON_ASCII_RUNS = re.compile(r"[^\x00-\x7f]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PILED_ACCENTS = re.compile("([\u0300-\u036f]{30})[\u0300-\u036f]+")
_SAMPLE_RUNS = 400
MAX_LINE_CHARS = 4096  # room for any path; composing accents takes quadratic time


def decode_text(data: bytes) -> str:
    """UTF-8 or UTF-16, with or without a BOM, else the likeliest of CP949, CP932 and CP1252."""
    if encoding := _utf16_kind(data):
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError as error:
            raise Take0Error("the text is cut short or isn't valid UTF-16") from error
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8", "replace").lstrip("\ufeff")
    return data.decode(guess_encoding(data), "replace")


def guess_encoding(data: bytes) -> str:
    """Statistical detectors need more text than a title has, so this asks which reading looks like words."""
    readings = {}
    for encoding in ("utf-8", "cp949", "cp932", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if encoding == "utf-8":
            return encoding
        readings[encoding] = _plausibility(text, encoding)
    return max(readings, key=readings.__getitem__, default="utf-8")


def clean_line(text: str) -> str:
    """One composed line that can be drawn, stored and printed: no controls and no lone surrogates."""
    text = text.strip()[:MAX_LINE_CHARS]
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _PILED_ACCENTS.sub(r"\1", text)
    kept = (" " if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in text)
    return unicodedata.normalize("NFC", "".join(kept))[:MAX_LINE_CHARS].strip()


def folded(text: str) -> str:
    """The form in which names are compared: letter case and Unicode normal form don't count."""
    return unicodedata.normalize("NFKC", text).casefold()


def searchable(text: str) -> str:
    """Folded, without accents, and with Hangul in its letters, so that a syllable half typed matches."""
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def _utf16_kind(data: bytes) -> str | None:
    if data.startswith(codecs.BOM_UTF16_LE) or (len(data) > 3 and data[0] and not data[1] and not data[3]):
        return "utf-16-le"
    if data.startswith(codecs.BOM_UTF16_BE) or (len(data) > 3 and data[1] and not data[0] and not data[2]):
        return "utf-16-be"
    return None


def _plausibility(text: str, encoding: str) -> float:
    scores: list[float] = []
    for _, run in zip(range(_SAMPLE_RUNS), _NON_ASCII_RUNS.finditer(text), strict=False):
        chars = run.group()[:_SAMPLE_RUNS]
        beside = text[run.start() - 1 : run.start()] + text[run.end() : run.end() + 1]
        if encoding == "cp1252":  # accents come one or two at a time
            scores += [0.7 if len(chars) < 3 and _is_western(char) else 0.0 for char in chars]
        elif len(chars) == 1 and chars.isalpha() and any(char.isalpha() for char in beside):
            scores.append(0.3)  # one ideograph inside a Latin word is a misread accent
        else:
            scores += [_commonness(char, encoding) for char in chars]
    return sum(scores) / max(1, len(scores))


def _is_western(char: str) -> bool:
    return (char.isalpha() and char != "ƒ") or char in "‘’“”–—…©®™°²³´·×¡¿«»€£"


def _commonness(char: str, encoding: str) -> float:
    code = char.encode(encoding, "replace")
    if len(code) < 2:
        return 0.1  # half-width katakana: what Korean bytes look like in CP932
    if encoding == "cp932":
        return 1.0 if code[0] <= 0x98 else 0.4  # kana, symbols and the common kanji come first
    if code[1] < 0xA1 or code[0] < 0xA1:
        return 0.1  # the rare syllables: what Japanese bytes look like in CP949
    return 1.0 if 0xB0 <= code[0] <= 0xC8 else 0.6
