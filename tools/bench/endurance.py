"""Memory over 100 songs in a row, and the CPU that idle screens use."""

import resource
import threading
import time
from pathlib import Path

import pygame

from take0.app.navigator import Program
from take0.files.bundled import bundled_folder
from take0.screens.menu import MenuScreen
from take0.screens.play.game import GameScreen
from take0.screens.play.results.screen import ResultsScreen
from take0.ways.free import FreePlay
from tools.bench.harness import new_program, scratch_folder

CHARTS = sorted((bundled_folder() / "charts").glob("*.note"))


def resident_mb() -> float:
    """Linux only."""
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def step_until(program: Program, kind: type) -> None:
    while not isinstance(program.app.top, kind):
        program.app.step()
        time.sleep(0.002)


def play_one(program: Program, path: Path) -> None:
    """The first moments with sound, then a jump to the end."""
    program.play(FreePlay(path=path, auto=True))
    step_until(program, GameScreen)
    game = program.app.top
    for time_ms in (20_000, game.track.length_ms + 2000):
        game.jump(time_ms)
        while program.app.top is game and game.time_ms < time_ms + 100:
            program.app.step()
            time.sleep(0.002)
    step_until(program, ResultsScreen)
    program.app.draw()
    program.app.pop()


def idle_share(program: Program) -> float:
    """Of one core, in the game's own loop, from its second to its sixth second."""
    samples = []

    def watch() -> None:
        for wait_s in (2, 4):
            time.sleep(wait_s)
            samples.append(time.process_time())
        pygame.event.post(pygame.Event(pygame.QUIT))

    threading.Thread(target=watch).start()
    program.app.run()
    return (samples[1] - samples[0]) / 4


if __name__ == "__main__":
    with scratch_folder() as home:
        program = new_program(home)
        select = program.select_screen()
        program.app.push(MenuScreen(program.app, program.profile, program.boards, program))
        for count in range(1, 101):
            play_one(program, CHARTS[count * 5 % len(CHARTS)])
            if count in (10, 25, 50, 75, 100):
                print(f"After {count} songs: {resident_mb():.0f} MB")
        print(f"The main menu: {idle_share(program):.1%} of a core")
        program.app.push(select)
        print(f"Song select, with its preview: {idle_share(program):.1%} of a core")
        program.app.push(MenuScreen(program.app, program.profile, program.boards, program))
        program.play(FreePlay(path=CHARTS[0]))
        step_until(program, GameScreen)
        program.app.top.pause()
        print(f"Paused: {idle_share(program):.1%} of a core")
        program.close()
        program.sound.output.close()
