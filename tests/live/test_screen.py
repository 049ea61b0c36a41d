from take0.live.screen import SongScreen


class Compass(SongScreen):
    """A game with no lanes."""

    def __init__(self, program):
        super().__init__(program.app, program.sound.transport(None), 0, {"w": "north"})
        self.heard = []

    def on_control(self, control, down, time_ms):
        self.heard.append((control, down, time_ms))

    def pause_choices(self):
        return []

    def draw(self, canvas):
        pass


def test_a_game_without_lanes_gets_dated_controls_a_pause_and_a_count_in(driver):
    driver.app.push(game := Compass(driver.program))
    driver.wait_until(2000)
    driver.key("w", True)
    assert game.heard == [("north", True, 2000)]
    for pause, resume in (("escape", "escape"), ("f1", "f1")):
        driver.press(pause)
        reached_ms = game.reached_ms
        driver.wait(5000)
        driver.press(resume)
        assert (game.countdown, game.reached_ms) == (3, reached_ms)
        driver.wait(1600)
        assert game.countdown == 0
