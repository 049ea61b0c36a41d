"""From dropping a 4-minute MP3 on the game to its lead-in, and the memory that drafting an hour takes."""

import os
import resource
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path

import pygame
import soundfile

from take0.audio.song import Song
from take0.files.bundled import bundled_folder
from take0.screens.make.drafts.readings import ReadingsDialog
from take0.screens.play.game import GameScreen
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import FormDialog
from tools.bench.harness import new_program, report, scratch_folder

BAR_FRAMES = 44100 * 240 // 150


def write_song(path: Path, minutes: int) -> Path:
    """Whole bars of a bundled 150 BPM song, repeated."""
    import numpy as np

    samples = np.concatenate(
        list(Song.open(bundled_folder() / "songs/pixel-comet.ogg", path.parent).blocks(200))
    )
    bars = [samples[bar * BAR_FRAMES : (bar + 1) * BAR_FRAMES] for bar in range(56)]
    with soundfile.SoundFile(path, "w", 44100, 2) as song:
        for bar in islice(cycle(bars), minutes * 150 // 4):
            song.write(bar)
    return path


def drop_to_lead_in(home: Path, song: Path) -> float:
    program = new_program(home)
    app = program.app
    app.push(program.select_screen())
    app.step()
    started_s = time.perf_counter()
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(song)))
    while not (isinstance(app.top, GameScreen) and app.top.transport.playing):
        if isinstance(app.top, FormDialog | ReadingsDialog):
            next(command for command in app.top.commands() if command.action == Menu.CONFIRM).run()
        app.step()
        time.sleep(0.01)
    seconds = time.perf_counter() - started_s
    app.quit()
    program.close()
    program.sound.output.close()
    return seconds


if __name__ == "__main__":
    with scratch_folder() as folder:
        mp3 = write_song(folder / "four minutes.mp3", 4)
        report(
            "Dropping a 4-minute MP3 to its lead-in",
            [drop_to_lead_in(folder / str(run), mp3) for run in range(3)],
        )
        hour = write_song(folder / "an hour.wav", 60)
        code = "import sys; from take0.cli.make import main; sys.exit(main())"
        os.environ["TAKE0_HOME"] = str(folder)
        subprocess.run([sys.executable, "-c", code, "draft", hour, "-o", folder / "a.note"], check=True)
        print(
            f"Drafting a 60-minute song: peak {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000:.0f} MB"
        )
