"""One stretch of sound: decoded ahead on its own thread, handed to the device, and timed."""

import threading
from collections import deque
from collections.abc import Callable, Iterable

import numpy as np

from take0.audio.output import Output
from take0.audio.song import SAMPLE_RATE, Samples
from take0.files.errors import Take0Error

_FRAME_BYTES = 8
_AHEAD_BYTES = int(0.35 * SAMPLE_RATE) * _FRAME_BYTES
_READY_BYTES = _AHEAD_BYTES // 2


class Playback:
    """Plays blocks on the output. Time runs on after they end, and by the wall clock if there is no device.

    `overlay` gets each buffer with its first frame and its length, on the device's thread, and may add to it.
    """

    def __init__(
        self,
        output: Output,
        blocks: Iterable[Samples],
        volume: float = 1.0,
        overlay: Callable[[bytes, int, int], bytes] | None = None,
    ) -> None:
        self.error: Take0Error | None = None
        self.volume = volume
        self._overlay = overlay
        self._output = output
        self._session = output.session
        self._silent_from_s = None if output.working else output.now()
        self._first_frame: int | None = None
        self._chunks: deque[bytes] = deque()
        self._decoded_bytes = self._taken_bytes = 0
        self._drained = False
        self._stopped = threading.Event()
        output.feed = self if self._silent_from_s is None else None
        if self._silent_from_s is None:
            threading.Thread(target=self._decode, args=(blocks,), daemon=True).start()

    @property
    def interrupted(self) -> bool:
        """The device that this began on has stalled or gone."""
        on_device = self._silent_from_s is None
        return on_device and (not self._output.working or self._session != self._output.session)

    def elapsed_ms(self, wall_s: float) -> float:
        """How much has been heard at `wall_s`."""
        if self._silent_from_s is not None:
            return max(0.0, wall_s - self._silent_from_s) * 1000
        if self._first_frame is None:
            return 0.0
        return max(0.0, self._output.heard_s(wall_s) - self._first_frame / SAMPLE_RATE) * 1000

    def stop(self) -> None:
        self._stopped.set()
        if self._output.feed is self:
            self._output.feed = None

    def take(self, device_frame: int, frames: int) -> bytes:
        if self._first_frame is None:
            if self._decoded_bytes < _READY_BYTES and not self._drained:
                return b""
            self._first_frame = device_frame
        # Audio that was decoded too late is skipped, so the song never slips against the clock.
        self._pop(max(0, device_frame - self._first_frame) * _FRAME_BYTES - self._taken_bytes)
        data = self._pop(frames * _FRAME_BYTES)
        return self._overlay(data, device_frame - self._first_frame, frames) if self._overlay else data

    def _pop(self, size: int) -> bytes:
        data = b""
        while len(data) < size and self._chunks:
            chunk, wanted = self._chunks.popleft(), size - len(data)
            data += chunk[:wanted]
            if len(chunk) > wanted:
                self._chunks.appendleft(chunk[wanted:])
        self._taken_bytes += len(data)
        return data

    def _decode(self, blocks: Iterable[Samples]) -> None:
        try:
            for block in blocks:
                chunk = np.clip(block * self.volume, -1, 1).astype(np.float32, copy=False).tobytes()
                self._chunks.append(chunk)
                self._decoded_bytes += len(chunk)
                while self._decoded_bytes - self._taken_bytes > _AHEAD_BYTES and self._output.feed is self:
                    self._stopped.wait(0.04)
                if self._output.feed is not self:
                    return
        except Take0Error as error:
            self.error = error
        finally:
            self._drained = True
