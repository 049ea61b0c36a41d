"""Turns the moments at which the sound device asks for audio into a smooth clock."""

from collections import deque

_WINDOW_S = 1.5
_HALF_LIFE_S = 0.25
_JUMP_S = 0.033
_SLIP_S = 0.006
_SLIP_REQUESTS = 8
_BREAK_S = 0.2
_BREAK_BUFFERS = 3  # some devices ask for a few at once, and then rest


class DeviceClock:
    """The sound device's clock. Device time is the seconds of audio asked for so far; wall time is `perf_counter`.

    A request can come late but never early, so the earlier ones in a window date the stream best.
    """

    def __init__(self) -> None:
        self._origins: deque[tuple[float, float]] = deque()  # (wall time, wall time of device time 0)
        self._origin_s = 0.0
        self._last_device_s = 0.0
        self.last_request_s: float | None = None

    def mark(self, device_s: float, wall_s: float) -> None:
        """The device asked, at `wall_s`, for the audio that starts at `device_s`."""
        origins = self._origins
        buffer_s, self._last_device_s = device_s - self._last_device_s, device_s
        if origins and wall_s - origins[-1][0] > max(_BREAK_S, _BREAK_BUFFERS * buffer_s):
            origins.clear()  # the program stood still, and the stream starts anew
        origins.append((wall_s, wall_s - device_s))
        while origins[0][0] < wall_s - _WINDOW_S:
            origins.popleft()
        latest = [origin_s for _, origin_s in origins][-_SLIP_REQUESTS:]
        if min(latest) > self._origin_s + _SLIP_S:  # an underrun moved the stream: the past is void
            while len(origins) > _SLIP_REQUESTS:
                origins.popleft()
        target_s = sorted(origin_s for _, origin_s in origins)[len(origins) // 4]
        if self.last_request_s is None or abs(target_s - self._origin_s) > _JUMP_S:
            self._origin_s = target_s
        else:
            pull = 1 - 0.5 ** ((wall_s - self.last_request_s) / _HALF_LIFE_S)
            self._origin_s += (target_s - self._origin_s) * pull
        self.last_request_s = wall_s

    def device_s(self, wall_s: float) -> float:
        return wall_s - self._origin_s
