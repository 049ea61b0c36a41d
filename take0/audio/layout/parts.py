"""The stretches of a file that are decoded one by one."""

from typing import NamedTuple

from take0.audio.damage import Loss
from take0.files.spliced import Piece


class Part(NamedTuple):
    """Bytes that libsndfile reads as one sound file. It stops at a seam or a hole, so those lie between parts."""

    pieces: tuple[Piece, ...] = ()  # none stands for the whole file
    delay_frames: int = 0  # silence that is put first, because the decoder trims as much
    # Only for a part that follows a hole: when it ends, counted from the last part that follows none.
    end_ms: float | None = None


class Layout(NamedTuple):
    parts: tuple[Part, ...] = (Part(),)
    losses: tuple[Loss, ...] = ()
    may_be_cut: bool = False  # it states no length and ends inside a frame, as some whole files do too
