"""Mixing any layout of speakers to stereo, at the levels of ITU-R BS.775."""

import re

import numpy as np
from numpy.typing import NDArray

_HALF_POWER = 0.5**0.5
_GAINS = {  # to the left and to the right
    "L": (1, 0),
    "R": (0, 1),
    "C": (_HALF_POWER, _HALF_POWER),
    "LFE": (0, 0),
    "Ls": (_HALF_POWER, 0),  # at the side, behind or above
    "Rs": (0, _HALF_POWER),
    "Cs": (0.5, 0.5),
}
_USUAL_ORDERS = {  # FLAC's, which WAV and most others share
    3: "L R C",
    4: "L R Ls Rs",
    5: "L R C Ls Rs",
    6: "L R C LFE Ls Rs",
    7: "L R C LFE Cs Ls Rs",
    8: "L R C LFE Ls Rs Ls Rs",
}
_OGG_ORDERS = {  # Vorbis I, section 4.3.9; Opus has the same
    3: "L C R",
    4: "L R Ls Rs",
    5: "L C R Ls Rs",
    6: "L C R Ls Rs LFE",
    7: "L C R Ls Rs Cs LFE",
    8: "L C R Ls Rs Ls Rs LFE",
}
_MASK_ORDER = "L R C LFE Ls Rs L R Cs Ls Rs Cs Ls Cs Rs Ls Cs Rs"  # the bits of a WAV's channel mask


def stereo_gains(channels: int, container: str, header_log: str) -> NDArray[np.float32]:
    """The matrix, channels × 2, that mixes to stereo. The last two arguments are libsndfile's format and log."""
    speakers = (_OGG_ORDERS if container == "OGG" else _USUAL_ORDERS).get(channels, "").split()
    if found := re.search(r"Channel Mask *: 0x([0-9A-F]+)", header_log):
        mask = int(found[1], 16)
        named = [speaker for bit, speaker in enumerate(_MASK_ORDER.split()) if mask >> bit & 1]
        if channels > 2 and len(named) == channels:
            speakers = named
    if not speakers:  # mono, or more channels than any layout has
        return np.full((channels, 2), channels**-0.5, np.float32)
    return np.array([_GAINS[speaker] for speaker in speakers], np.float32)
