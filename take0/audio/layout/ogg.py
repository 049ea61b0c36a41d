"""An Ogg as libsndfile must be shown it: one stream of sound at a time, with no page missing (RFC 3533).

libsndfile reads only the first link of a chain, refuses sound that shares its file with a picture, and
closes up a hole, which would put all that follows early.
"""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from take0.audio.damage import Loss
from take0.audio.layout.parts import Layout, Part
from take0.files.mp3 import Data
from take0.files.spliced import Piece

_HEADER = struct.Struct("<4sxBqIIIB")
_NUMBER_AT, _CHECKSUM_AT = 18, 22
_BEGINS, _ENDS = 2, 4  # a page's flags
_OPUS_RATE = 48000
_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class _Page(NamedTuple):
    span: range
    body_start: int
    flags: int
    granule: int  # the frames up to its end; 0 on a header, and -1 if no packet ends on it
    serial: int
    number: int


@dataclass
class _Link:
    """One stream of sound. Its pages are in runs, with a hole between each two."""

    serial: int
    rate: int
    skipped_frames: int
    headers: list[_Page]
    runs: list[list[_Page]] = field(default_factory=list)

    @property
    def last_page(self) -> _Page:
        return self.runs[-1][-1] if self.runs else self.headers[-1]

    def add(self, page: _Page) -> None:
        follows = page.number == self.last_page.number + 1
        if not self.runs and page.granule <= 0 and follows:
            self.headers.append(page)
        elif self.runs and follows:
            self.runs[-1].append(page)
        elif page.number > self.last_page.number:
            self.runs.append([page])

    def end_ms(self, run: list[_Page]) -> float:
        return (max(page.granule for page in run) - self.skipped_frames) * 1000 / self.rate


def ogg_layout(data: Data, start: int) -> Layout | None:
    """The layout of the Ogg that begins at `start`. None if it holds neither Vorbis nor Opus."""
    links, has_orphans = _links(data, start)
    links = [link for link in links if link.runs]
    if not links:
        return None
    parts = [part for link in links for part in _parts(data, link)]
    losses = [Loss(keeps_time=False)] if has_orphans else []
    for link in links:
        if not link.last_page.flags & _ENDS:
            losses.append(Loss(is_end=link is links[-1], keeps_time=False))
    if parts == [Part((range(len(data)),))]:
        parts = [Part()]
    return Layout(tuple(parts), tuple(losses))


def _links(data: Data, start: int) -> tuple[list[_Link], bool]:
    """The streams of sound, and whether there are pages of a stream whose first page is lost."""
    links: list[_Link] = []
    begun, has_orphans = set(), False
    for page in _pages(data, start):
        if page.flags & _BEGINS:
            begun.add(page.serial)
            is_second_track = bool(links) and links[-1].last_page.flags & _BEGINS
            if not is_second_track and (link := _link_begun_by(page, data)):
                links.append(link)
        elif links and page.serial == links[-1].serial:
            links[-1].add(page)
        elif page.serial not in begun:
            has_orphans = True
    return links, has_orphans


def _link_begun_by(page: _Page, data: Data) -> _Link | None:
    packet = data[page.body_start : page.span.stop]
    if packet.startswith(b"OpusHead"):
        return _Link(page.serial, _OPUS_RATE, int.from_bytes(packet[10:12], "little"), [page])
    if packet.startswith(b"\x01vorbis") and (rate := int.from_bytes(packet[12:16], "little")):
        return _Link(page.serial, rate, 0, [page])
    return None


def _parts(data: Data, link: _Link) -> Iterator[Part]:
    for run in link.runs:
        first_number = run[0].number - len(link.headers)
        if first_number == link.headers[0].number:
            yield Part(_joined([*link.headers, *run]))
            continue
        if run is link.runs[0]:  # the link's start, from which the next part's time counts
            yield Part((b"",))
        headers = [_resuming(data, page, first_number + index) for index, page in enumerate(link.headers)]
        yield Part((*headers, *_joined(run)), end_ms=link.end_ms(run))


def _joined(pages: list[_Page]) -> tuple[Piece, ...]:
    spans: list[range] = []
    for page in pages:
        if spans and spans[-1].stop == page.span.start:
            spans[-1] = range(spans[-1].start, page.span.stop)
        else:
            spans.append(page.span)
    return tuple(spans)


def _pages(data: Data, position: int) -> Iterator[_Page]:
    """The pages that are whole."""
    while 0 <= (position := data.find(b"OggS", position)) <= len(data) - _HEADER.size:
        _, flags, granule, serial, number, checksum, segments = _HEADER.unpack_from(data, position)
        body_start = position + _HEADER.size + segments
        end = body_start + sum(data[position + _HEADER.size : body_start])
        if _checksum(bytearray(data[position:end])) == checksum:
            yield _Page(range(position, end), body_start, flags, granule, serial, number)
            position = end
        else:
            position += 1


def _resuming(data: Data, page: _Page, number: int) -> bytes:
    """A header page, changed to stand before sound from the middle of its stream."""
    changed = bytearray(data[page.span.start : page.span.stop])
    body = page.body_start - page.span.start
    if changed.startswith(b"OpusHead", body):  # libsndfile would take the skipped frames off the part's end
        changed[body + 10 : body + 12] = bytes(2)
    struct.pack_into("<I", changed, _NUMBER_AT, number)
    struct.pack_into("<I", changed, _CHECKSUM_AT, _checksum(changed))
    return bytes(changed)


def _checksum(page: bytearray) -> int:
    """Ogg's CRC is zlib's with the bits reversed and no inversions. This clears the page's own checksum."""
    struct.pack_into("<I", page, _CHECKSUM_AT, 0)
    crc = zlib.crc32(page.translate(_BITS_REVERSED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int.from_bytes(crc.to_bytes(4, "little").translate(_BITS_REVERSED), "big")
