"""An MP3 as libsndfile must be shown it, so that it decodes to the end and in time.

libsndfile stops at junk, at a change of format, and at the length that the first frame states or suggests.
So each joined file is a part of its own, behind a Xing frame with the true count of frames, and frames that
were destroyed are replaced by silent ones.
"""

from dataclasses import dataclass, field
from itertools import accumulate

from take0.audio.damage import Loss
from take0.audio.layout.parts import Layout, Part
from take0.files import mp3
from take0.files.spliced import Piece

_TAG_MAGIC = (b"TAG", b"ID3", b"APETAGEX", b"LYRICSBEGIN")
_COUNT_SLACK = 2  # encoders disagree on whether the first and the last frame count
_MOST_PADDING_BYTES = 2048  # healthy files have a little junk before and after their frames
_MOST_LOST_FRAMES = 2_000_000  # half a day, so that a wild count can't use up the memory


@dataclass
class _Run:
    """Frames that follow one another with nothing between them."""

    start: int
    end: int
    last_start: int
    count: int
    sizes: set[int]
    is_cut: bool  # the file ends inside its last frame
    junk_bytes: int = 0  # after it, not counting tags


@dataclass
class _Stream:
    """What was one file before any joining."""

    header: bytes
    frame: mp3.Frame
    xing: bytes  # the whole frame that holds the Xing or Info tag, if any
    runs: list[_Run] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(run.count for run in self.runs)

    @property
    def stated_count(self) -> int:
        """0 if none is stated."""
        tag = self.xing[self.frame.tag_offset :]
        return int.from_bytes(tag[8:12], "big") if len(tag) >= 16 and tag[7] & 1 else 0

    @property
    def has_constant_bitrate(self) -> bool:
        sizes = {size for run in self.runs for size in run.sizes}
        return max(sizes) - min(sizes) <= 1


def mp3_layout(data: mp3.Data) -> Layout:
    """The layout of `data`. A healthy MP3 that states its length, or any other file, is one whole part."""
    start, first, tag = mp3.first_frame(data)
    streams = [stream for stream in _streams(data, start) if stream.count] if first else []
    if first is None or not streams:
        return Layout()
    losses = []
    if not tag and start - mp3.after_id3(data) > _MOST_PADDING_BYTES and mp3.borrows_bits(data, start):
        losses.append(Loss(0, keeps_time=False))
    parts, start_ms = [], 0.0
    for stream in streams:
        is_last = stream is streams[-1]
        lost, exact = _lost_frames(stream, is_last)
        parts.append(_repaired(stream, lost))
        losses += _losses(stream, lost, exact, start_ms, is_last)
        start_ms += (stream.count + sum(lost)) * stream.frame.length_ms
    [only, *others] = streams
    is_plain = not others and len(only.runs) == 1 and only.count <= only.stated_count + _COUNT_SLACK
    if is_plain and only.xing and not losses:
        return Layout()
    last = streams[-1]
    return Layout(tuple(parts), tuple(losses), last.runs[-1].is_cut and not last.stated_count)


def _streams(data: mp3.Data, start: int) -> list[_Stream]:
    streams: list[_Stream] = []
    position: int | None = start
    while position is not None and (frame := mp3.frame_of(header := data[position : position + 4])):
        xing = data[position : position + frame.size] if mp3.holds_tag(data, position, frame) else b""
        if xing or not streams or streams[-1].frame.format != frame.format:
            streams.append(_Stream(header, frame, xing))
        run = _run_at(data, position + len(xing), frame)
        streams[-1].runs.append(run)
        position = _next_frame(data, run.end)
        if not data[run.end : run.end + 16].startswith(_TAG_MAGIC):
            run.junk_bytes = max(0, (len(data) if position is None else position) - run.end)
    return streams


def _run_at(data: mp3.Data, start: int, like: mp3.Frame) -> _Run:
    position = last_start = start
    count, sizes = 0, set()
    while frame := mp3.frame_of(data[position : position + 4]):
        if frame.format != like.format or mp3.holds_tag(data, position, frame):
            break
        sizes.add(frame.size)
        count, last_start, position = count + 1, position, position + frame.size
    return _Run(start, min(position, len(data)), last_start, count, sizes, is_cut=position > len(data))


def _next_frame(data: mp3.Data, position: int) -> int | None:
    if data[position : position + 3] == b"TAG":
        position += 128
    return mp3.next_frame(data, mp3.after_id3(data, position), len(data))


def _lost_frames(stream: _Stream, is_last: bool) -> tuple[list[int], bool]:
    """How many frames lay in the junk after each run, and whether that is known or only a guess."""
    junk = [run.junk_bytes for run in stream.runs]
    ends_in_junk = junk[-1] > _MOST_PADDING_BYTES
    if is_last or not ends_in_junk:
        junk[-1] = 0
    if not any(junk):
        return junk, True
    mean_size = sum(run.end - run.start for run in stream.runs) / stream.count
    missing = stream.stated_count - stream.count
    lost_its_end = stream.runs[-1].is_cut or (is_last and ends_in_junk)
    if stream.stated_count and not lost_its_end and 0 <= missing < _MOST_LOST_FRAMES:
        totals = [round(missing * junk_bytes / sum(junk)) for junk_bytes in accumulate(junk)]
        lost = [total - before for before, total in zip([0, *totals], totals, strict=False)]
        return lost, stream.has_constant_bitrate or sum(map(bool, junk)) == 1
    lost = [round(junk_bytes / mean_size) for junk_bytes in junk]
    fits = all(
        abs(frames * mean_size - size) < 2 + frames / 100 for frames, size in zip(lost, junk, strict=True)
    )
    return lost, stream.has_constant_bitrate and fits


def _repaired(stream: _Stream, lost: list[int]) -> Part:
    silent = mp3.silent_frame(stream.header)
    pieces: list[Piece] = []
    for run, frames in zip(stream.runs, lost, strict=True):
        if frames and run.count:  # the damage began inside the last frame, which would be a burst of noise
            pieces += [range(run.start, run.last_start), silent * (frames + 1)]
        else:
            pieces += [range(run.start, run.end), silent * frames]
    count = stream.count + sum(lost)
    if stream.stated_count:
        return Part((mp3.restated(stream.xing, stream.frame, count, sum(map(len, pieces))), *pieces))
    head = mp3.xing_frame(stream.header, count)
    return Part((head, *pieces), 0 if stream.xing else mp3.DECODER_DELAY_FRAMES)


def _losses(stream: _Stream, lost: list[int], exact: bool, start_ms: float, is_last: bool) -> list[Loss]:
    frame_ms = stream.frame.length_ms
    losses, count = [], 0
    for run, frames in zip(stream.runs, lost, strict=True):
        count += run.count
        if frames or (run.junk_bytes and run is not stream.runs[-1]):
            losses.append(Loss(start_ms + count * frame_ms, (frames + 1) * frame_ms, keeps_time=exact))
        count += frames
    if (missing := stream.stated_count - count) > _COUNT_SLACK:
        losses.append(Loss(start_ms + count * frame_ms, missing * frame_ms, is_last, keeps_time=False))
    elif is_last and not stream.stated_count and stream.runs[-1].junk_bytes > _MOST_PADDING_BYTES:
        losses.append(Loss(is_end=True))
    return losses
