import ast
from pathlib import Path

import pygame
import pytest

import take0
from take0.ui.render import shapes
from take0.ui.render.fonts import Fonts
from take0.ui.render.window import Window


@pytest.fixture
def window():
    return Window("test", (640, 360))


def test_only_the_render_package_reaches_a_surface():
    package = Path(take0.__file__).parent
    reaching = [
        f"{path}:{node.lineno}"
        for path in package.rglob("*.py")
        if not path.is_relative_to(package / "ui" / "render")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr == "surface"
    ]
    assert reaching == []


def test_a_frame_drawn_in_regions_shows_only_those(window, monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "update", shown.append)
    monkeypatch.setattr(pygame.display, "flip", lambda: shown.append("all"))
    canvas = window.new_canvas(Fonts(), lambda: None)
    for fresh, boxes in ((True, [(0, 0, 2, 2)]), (False, [(20, 40, 60, 80)]), (False, [])):
        canvas.fresh = fresh
        for box in boxes:
            with canvas.region(box):
                canvas.fill(box, (255, 0, 0))
        window.present(canvas)
    assert shown == ["all", [pygame.Rect(10, 20, 30, 40)], "all"]


def test_sprites_are_kept_until_newer_ones_need_the_room(window):
    canvas = window.new_canvas(Fonts(), lambda: None)

    def large(shade):
        return canvas.sprite(shapes.rounded, (1000, 1000), 0, (shade, 0, 0))

    used, unused = large(0), large(1)
    for shade in range(2, 9):
        large(shade)
        assert large(0) is used
    assert large(1) is not unused


def test_a_sprite_that_was_drawn_faded_is_solid_the_next_time(window):
    canvas = window.new_canvas(Fonts(), lambda: None)
    red = canvas.sprite(shapes.rounded, (4, 4), 0, (255, 0, 0))
    canvas.paste(red, 0, 0, alpha=0)
    canvas.stamp(red, 0, 0)
    assert canvas.surface.get_at((1, 1))[:3] == (255, 0, 0)


def test_a_repeated_drawing_is_worked_out_once_and_looks_the_same_under_any_clip(window):
    canvas, calls = window.new_canvas(Fonts(), lambda: None), []

    def draw(canvas, word):
        calls.append(word)
        canvas.fill((-20, 10, 300, 40), (200, 0, 0))
        canvas.fill((0, 30, 300, 40), (0, 200, 0, 100))
        with canvas.clip((30, 20, 90, 30)):
            canvas.gradient((0, 0, 200, 80), ((0, 0, 255), (255, 255, 0)), 8)
        canvas.text(word, 20, 40, 60, alpha=0.5)
        canvas.stamp(canvas.sprite(shapes.rounded, (50, 50), 0, (9, 90, 9)), 100, 10, add=True)

    def frame(fresh, word, clip):
        canvas.fresh = fresh
        canvas.surface.fill((0, 0, 0))
        with canvas.clip(clip):
            canvas.repeat(draw, word)
        return pygame.image.tobytes(canvas.surface, "RGB")

    looks = [(word, clip) for word in ("one", "two") for clip in ((50, 0, 60, 45), canvas.window)]
    expected = [frame(True, *look) for look in looks]
    calls.clear()
    assert [frame(False, *look) for look in looks] == expected
    assert calls == ["one", "two"]
    assert len(set(expected)) == len(looks)


@pytest.mark.parametrize("glow", [None, (0, 200, 255)])
def test_a_steady_alpha_differs_only_by_rounding(window, glow):
    canvas = window.new_canvas(Fonts(), lambda: None)

    def pixels(steady):
        canvas.surface.fill((40, 10, 90))
        canvas.text("FEVER ×5", 301, 101, 51, align="center", glow=glow, alpha=0.6, steady=steady)
        return pygame.surfarray.array3d(canvas.surface).astype(int)

    assert abs(pixels(True) - pixels(False)).max() <= 2
