"""Memory over 100 songs in a row, and the CPU that idle screens use."""

import resource
import threading
import time
from pathlib import Path

import pygame

from take0.files.bundled import bundled_folder
from take0.screens.context import Context
from take0.screens.make.studio import Studio
from take0.screens.menu import MenuScreen
from take0.screens.play.game import GameScreen
from take0.screens.play.launch import Request, launch
from take0.screens.play.results.screen import ResultsScreen
from take0.screens.select.screen import SelectScreen
from tools.bench.harness import new_context, scratch_folder

CHARTS = sorted((bundled_folder() / "charts").glob("*.note"))


def resident_mb() -> float:
    """Linux only."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def step_until(context: Context, kind: type) -> None:
    while not isinstance(context.app.top, kind):
        context.app.step()
        time.sleep(0.002)


def play_one(context: Context, path: Path) -> None:
    """The first moments with sound, then a jump to the end."""
    launch(context, Request(path=path, auto=True))
    step_until(context, GameScreen)
    game = context.app.top
    for time_ms in (20_000, game.track.length_ms + 2000):
        game.jump(time_ms)
        while context.app.top is game and game.time_ms < time_ms + 100:
            context.app.step()
            time.sleep(0.002)
    step_until(context, ResultsScreen)
    context.app.draw()
    context.app.pop()


def idle_share(context: Context) -> float:
    """Of one core, in the game's own loop, from its second to its sixth second."""
    samples = []

    def watch() -> None:
        for wait_s in (2, 4):
            time.sleep(wait_s)
            samples.append(time.process_time())
        pygame.event.post(pygame.Event(pygame.QUIT))

    threading.Thread(target=watch).start()
    context.app.run()
    return (samples[1] - samples[0]) / 4


if __name__ == "__main__":
    with scratch_folder() as home:
        context = new_context(home)
        select = SelectScreen(context, Request(), Studio(context))
        context.app.push(MenuScreen(context, select))
        for count in range(1, 101):
            play_one(context, CHARTS[count * 5 % len(CHARTS)])
            if count in (10, 25, 50, 75, 100):
                print(f"After {count} songs: {resident_mb():.0f} MB")
        print(f"The main menu: {idle_share(context):.1%} of a core")
        context.app.push(select)
        print(f"Song select, with its preview: {idle_share(context):.1%} of a core")
        context.app.push(MenuScreen(context, select))
        launch(context, Request(path=CHARTS[0]))
        step_until(context, GameScreen)
        context.app.top.pause()
        print(f"Paused: {idle_share(context):.1%} of a core")
        context.close()
        context.output.close()
