"""The editor on a 10-minute chart of 20,000 notes, or as many as the first argument says: a key, then its frame."""

import sys
import time

import numpy as np
import soundfile

from take0.chart import save
from take0.screens.make.editor.screen import EditorScreen
from take0.ui.input.keyboard import Key
from tools.bench.harness import dense_chart, new_program, report, scratch_folder

if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 20_000
    with scratch_folder() as home:
        second = np.random.default_rng(0).uniform(-0.4, 0.4, (44100, 2))
        with soundfile.SoundFile(home / "song.flac", "w", 44100, 2) as song:
            for _ in range(600):
                song.write(second)
        save(dense_chart(count, 20_000 / 600), home / "a.note")
        program = new_program(home)
        app = program.app
        program.studio.open_chart(home / "a.note")
        while not isinstance(editor := app.top, EditorScreen):
            app.step()

        def timed(name: str, ctrl: bool = False) -> float:
            time.sleep(0.01)
            started_s = time.perf_counter()
            for down in (True, False):
                editor.on_key(Key(name, name, down, started_s, ctrl))
            app.draw()
            return time.perf_counter() - started_s

        app.draw()
        decoding = []
        while not editor.work.waveform.done:
            decoding.append(timed("pageup"))
        report("Scrolling while the song is decoded", decoding)
        editor.cursor.go_to(300_000)
        report("Scrolling", [timed("up") for _ in range(300)])
        report("An edit", [(timed("up"), timed(str(1 + n % 8)))[1] for n in range(200)])
        report("An undo", [timed("z", ctrl=True) for _ in range(200)])
        editor.cursor.zoom(-99)
        report("Scrolling, zoomed all the way out", [timed("up") for _ in range(200)])
        editor.work.close()
        program.sound.output.close()
