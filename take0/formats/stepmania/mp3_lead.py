"""How much later StepMania plays an MP3 than a gapless decoder does."""

from take0.files import mp3
from take0.files.disk import MEGABYTE

OPENING_BYTES = 8 * MEGABYTE  # a cover in the tags comes before the first frame


def lead_ms(opening: bytes) -> float:
    """StepMania plays the codec's delay, and an Info tag's frame as silence."""
    lead = mp3.lead_of(opening)
    return lead.delay_ms + (lead.frame_ms if lead.tag == b"Info" else 0)
