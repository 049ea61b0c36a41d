"""Decoding text whose encoding nobody declared, and cleaning it to be shown and compared."""

import codecs
import re
import unicodedata
from contextlib import suppress

from take0.files.errors import Take0Error

DETECT = "detect"  # in place of a code page's name

_DETECTED = ("utf-8", "cp949", "cp932", "cp1252")  # a title is too short to choose among more
_PHRASE = re.compile(rb"[ \x40-\xff]+")  # spaces, letters, and both bytes of a double-byte character
_ACCENTS = re.compile("[\u0300-\u036f]")
_PILED_ACCENTS = re.compile("([\u0300-\u036f]{30})[\u0300-\u036f]+")
MAX_LINE_CHARS = 4096  # room for any path; composing accents takes quadratic time


def decode_text(data: bytes, code_page: str = DETECT) -> str:
    """Decode UTF-8 or UTF-16, with or without a BOM. Any other text is taken to be in `code_page`."""
    if encoding := _utf16_kind(data):
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError as error:
            raise Take0Error("the text is cut short or isn't valid UTF-16") from error
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8", "replace").lstrip("\ufeff")
    return data.decode(encoding_of(data, code_page), "replace")


def encoding_of(data: bytes, code_page: str) -> str:
    """UTF-8 if `data` is valid in it, else `code_page`. For DETECT, the likeliest of CP949, CP932 and CP1252."""
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    if code_page != DETECT:
        return code_page
    import chardet  # slow to import, and most players never need it

    # Each phrase counts once, and plain ASCII not at all, because a whole chart would outweigh its title.
    phrases = dict.fromkeys(match[0] for match in _PHRASE.finditer(data) if not match[0].isascii())
    # chardet finds no match for some Japanese that is all in kana.
    found = chardet.detect(b"\n".join(phrases), include_encodings=_DETECTED, no_match_encoding="cp932")
    return found["encoding"] or "utf-8"  # it names none for bytes that don't look like text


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
