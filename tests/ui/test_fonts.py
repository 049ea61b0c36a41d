import pygame
import pytest

from take0.ui.render.fonts import Fonts


@pytest.fixture(scope="module")
def fonts():
    return Fonts()


def test_long_text_is_cut_or_wrapped_to_fit(fonts):
    text = "A very long title " * 9 + "x" * 80
    assert fonts.width(fonts.fit(text, "Bold", 20, 200), "Bold", 20) in range(170, 201)
    lines = fonts.wrap(text, "Bold", 20, 200)
    assert max(fonts.width(line, "Bold", 20) for line in lines) <= 200
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_mixed_scripts_each_get_their_own_glyph(fonts):
    if not all(fonts._fallback_for(char) for char in "한あ简"):
        pytest.skip("no CJK font is installed")
    pictures = {
        pygame.image.tobytes(fonts.render(f"A{c}", "Bold", 20, (9, 9, 9)).surface, "RGBA")
        for c in "한あ简漢\U000f0000"
    }
    assert len(pictures) == 5


def test_an_emoji_is_drawn_at_the_size_of_its_line(fonts):
    if not fonts._fallback_for("🐝"):
        pytest.skip("no emoji font is installed")
    bee = fonts.render("🐝", "Bold", 20, (9, 9, 9)).surface
    ink = bee.get_bounding_rect()
    assert bee.width == fonts.width("🐝", "Bold", 20) < 30
    assert 12 < ink.height < bee.height


def test_the_mark_that_follows_an_emoji_takes_no_room(fonts):
    assert fonts.width("❤\ufe0f", "Bold", 20) == fonts.width("❤", "Bold", 20)


@pytest.mark.parametrize("text", ["", "\x00", "\u200b", "a\ud800b", "🎵"])
def test_any_text_can_be_drawn(fonts, text):
    assert (
        fonts.render(text, "Medium", 20, (9, 9, 9)).surface.height
        == fonts.render("A", "Medium", 20, (9, 9, 9)).surface.height
    )
