"""The bundled songs, slowest first."""

from . import afterglow_highway, mirrorball_garden, paper_lanterns, pixel_comet, undertow

SCORES = tuple(
    tune.SCORE for tune in (paper_lanterns, afterglow_highway, mirrorball_garden, pixel_comet, undertow)
)
