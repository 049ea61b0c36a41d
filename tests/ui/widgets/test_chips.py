from take0.ui import widgets
from take0.ui.widgets.chips import shortened


def test_a_long_label_is_cut_to_fit_and_a_short_one_is_kept(driver):
    canvas = driver.app.canvas
    label = shortened(canvas, "SOMEBODY'S EXTREMELY LONG DIFFICULTY", 130)
    assert label.startswith("SOME")
    assert label.endswith("…")
    assert widgets.chip_width(canvas, label) <= 130
    assert shortened(canvas, "HARD", 130) == "HARD"
