"""The part of a screen that seldom changes, drawn once and then copied."""

from collections.abc import Callable

from take0.ui.render.canvas import Canvas, Hotspot
from take0.ui.render.picture import Picture


class Still:
    def __init__(self) -> None:
        self._kept: tuple[object, Picture, list[Hotspot]] | None = None

    def draw(self, canvas: Canvas, look: object, draw: Callable[[], object]) -> None:
        """Fill the window as `draw` does, with its hotspots. `look` is all that its picture depends on."""
        look = (look, canvas, canvas.x(0), canvas.fresh, dict(canvas.pad_buttons))
        if self._kept and self._kept[0] == look:
            canvas.restore(self._kept[1])
            canvas.hotspots += self._kept[2]
        else:
            first = len(canvas.hotspots)
            draw()
            self._kept = look, canvas.snapshot(), canvas.hotspots[first:]
