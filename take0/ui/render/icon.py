"""The game's icon: the 0 of its name, with a note inside that falls toward the line."""

from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.render.picture import Picture

_SLANT = 0.16  # to the right for each unit up, like the name's italics
_TILE = (22, 20, 56)


def icon(side_px: int) -> Picture:
    size = (side_px, side_px)

    def slab(color: theme.Color, half_width: float, top: float, bottom: float, corner: float) -> Picture:
        """A slanted box in the middle, with its corners cut. Lengths are shares of the side."""
        inner = half_width - corner
        right = [(inner, top), (half_width, top + corner), (half_width, bottom - corner), (inner, bottom)]
        outline = [*right, *((-x, y) for x, y in reversed(right))]
        return shapes.polygon(size, [(0.5 + x + _SLANT * (0.5 - y), y) for x, y in outline], color)

    layers = (
        slab(theme.PINK, 0.29, 0.11, 0.89, 0.12),
        slab(_TILE, 0.16, 0.23, 0.77, 0.05),
        slab(theme.faded(theme.CYAN, 0.3), 0.115, 0.31, 0.48, 0),
        slab(theme.CYAN, 0.115, 0.47, 0.58, 0.015),
        slab(theme.GOLD, 0.41, 0.64, 0.695, 0.015),
    )
    tile = shapes.rounded(size, round(side_px * 0.2), _TILE)
    return shapes.layered(tile, *((layer, (0, 0)) for layer in layers))
