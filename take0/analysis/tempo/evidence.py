"""The curves that a reading of the beat is judged by."""

from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.network import Salience
from take0.analysis.tempo.onsets import CHROMA_MS, EDGE_MS, FRAME_MS, STEP_MS, Curve, Onsets
from take0.analysis.tempo.pulse import Values, accents

# Spans of the network's inputs: low, middle and high rises, low and high levels, quick and slow harmony.
_VOICES = ((0, 3), (4, 11), (12, 16), (16, 19), (27, 32), (33, 34), (35, 36))


class Evidence(NamedTuple):
    """Curves in frames of FRAME_MS, and the song's mean log probability of each rough tempo."""

    attacks: Curve  # of the middle and treble; the bass swells too slowly to time anything by
    bass: Curve
    treble: Curve
    beat: Curve  # this and the next are the network's log odds
    off_beat: Curve
    edges: Curve  # frames of EDGE_MS
    voices: Curve  # _VOICES × steps of STEP_MS
    chroma: Curve  # frames of CHROMA_MS × 12 pitch classes
    tempo: Curve

    @classmethod
    def of(cls, onsets: Onsets, inputs: Curve, salience: Salience) -> "Evidence":
        bass, middle, treble = (accents(band) for band in onsets.bands)
        places = np.arange(len(bass)) * (FRAME_MS / STEP_MS) - 0.5
        beat, off_beat = (_at(curve, places) for curve in (salience.beat, salience.off_beat))
        voices = np.array([inputs[:, first:last].mean(axis=1) for first, last in _VOICES])
        tempo = salience.tempo.mean(axis=0)
        return cls(middle + treble, bass, treble, beat, off_beat, onsets.edges, voices, onsets.chroma, tempo)

    @property
    def length_ms(self) -> float:
        return len(self.attacks) * FRAME_MS

    @property
    def beat_chances(self) -> Curve:
        return 1 / (1 + np.exp(-np.maximum(self.beat, -30)))

    def replayed(self, times_ms: Values) -> "Evidence":
        """The evidence of a song whose frames are these moments of this one."""
        attacks, bass, treble, beat, off_beat = (_at(each, times_ms / FRAME_MS) for each in self[:5])
        finer = np.arange(0, len(times_ms), EDGE_MS / FRAME_MS)
        edges = _at(self.edges, np.interp(finer, np.arange(len(times_ms)), times_ms) / EDGE_MS)
        pooled = round(STEP_MS / FRAME_MS)
        voices = np.array(
            [_at(voice, times_ms[pooled // 2 :: pooled] / STEP_MS - 0.5) for voice in self.voices]
        )
        frames = np.rint(times_ms[:: round(CHROMA_MS / FRAME_MS)] / CHROMA_MS).astype(int)
        chroma = self.chroma.take(frames, axis=0, mode="clip")
        return Evidence(attacks, bass, treble, beat, off_beat, edges, voices, chroma, self.tempo)


def _at(curve: Curve, places: Values) -> Curve:
    return np.interp(places, np.arange(len(curve)), curve).astype(np.float32)
