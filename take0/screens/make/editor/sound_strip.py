"""The song as the editor pictures it: the waveform, and the spectrogram beside it."""

import numpy as np

from take0.audio.spectrogram import BANDS, Spectrogram
from take0.audio.waveform import Waveform
from take0.charting.work import Work
from take0.ui.render import shapes
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.theme import Box, mixed

WAVE_COLORS = ((11, 13, 28), (44, 74, 140), (84, 168, 240))  # ground, peak, RMS
_WAVE_SHARE = 0.27  # of the strip, beside a spectrogram
_STOPS = (WAVE_COLORS[0], (22, 20, 62), (72, 34, 128), (190, 56, 150), (255, 150, 90), (255, 244, 200))
_HEAT = [mixed(_STOPS[n * 5 // 256], _STOPS[n * 5 // 256 + 1], n * 5 % 256 / 256) for n in range(256)]


class SoundStrip:
    def __init__(self, work: Work) -> None:
        self.work = work
        self.shows_spectrogram = False
        self._spectrogram: Spectrogram | None = None

    @property
    def spectrogram(self) -> Spectrogram | None:
        """That of the song as it is now, while it is shown."""
        song = self.work.audible
        if not (song and self.shows_spectrogram):
            return None
        if self._spectrogram is None or self._spectrogram.song is not song:
            self._spectrogram = Spectrogram(song)
        return self._spectrogram

    @property
    def progress(self) -> tuple[float, int]:
        """It changes whenever there is more to show."""
        waveform, spectrogram = self.work.waveform, self.spectrogram
        return waveform.progress if waveform else 0.0, spectrogram.version if spectrogram else 0

    def toggle_spectrogram(self) -> None:
        self.shows_spectrogram = not self.shows_spectrogram

    def draw(self, canvas: Canvas, box: Box, from_ms: float, to_ms: float) -> None:
        if not (waveform := self.work.waveform):
            return
        left, top, width, height = box
        rows = canvas.size_of(box)[1]
        row_ms = (to_ms - from_ms) / rows
        start_ms = round(from_ms / row_ms) * row_ms  # whole rows, or the picture shimmers as it scrolls
        end_ms = start_ms + to_ms - from_ms
        if spectrogram := self.spectrogram:
            wave_width = width * _WAVE_SHARE
            columns = canvas.size_of((left + wave_width, top, width - wave_width, height))[0]
            shades = spectrogram.shades(start_ms, end_ms, rows)[::-1].T[np.arange(columns) * BANDS // columns]
            canvas.stamp(shapes.paletted(shades, _HEAT), left + wave_width, top)
            box = (left, top, wave_width, height)
        canvas.stamp(wave_picture(waveform, canvas.size_of(box), start_ms, end_ms), left, top)


def wave_picture(waveform: Waveform, size: tuple[int, int], from_ms: float, to_ms: float) -> Picture:
    levels = waveform.levels(from_ms, to_ms, size[1])[::-1]
    distance = np.abs(np.linspace(-1, 1, size[0], dtype=np.float32))[:, None]
    shades = (distance < levels[:, 0]).astype(np.uint8) + (distance < levels[:, 1])
    return shapes.paletted(shades, WAVE_COLORS)
