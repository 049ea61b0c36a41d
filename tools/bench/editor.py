"""The editor on a 10-minute chart of 20,000 notes, or as many as the first argument says: a key, then its frame.

With `--cpu` it counts the main thread's CPU time, which suits a busy machine.
"""

import sys
import time

import numpy as np
import soundfile

from take0.chart import save
from take0.screens.make.editor.screen import EditorScreen
from take0.ui.input.keyboard import Key
from tools.bench.harness import dense_chart, new_program, report, scratch_folder

if __name__ == "__main__":
    count = next((int(word) for word in sys.argv[1:] if word.isdigit()), 20_000)
    clock = time.thread_time if "--cpu" in sys.argv else time.perf_counter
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
            started_s = clock()
            for down in (True, False):
                editor.on_key(Key(name, name, down, app.now(), ctrl))
            app.draw()
            return clock() - started_s

        app.draw()
        decoding = []
        while not editor.work.waveform.done:
            decoding.append(timed("pageup"))
        report("Scrolling while the song is decoded", decoding)
        editor.cursor.go_to(300_000)
        report("Scrolling", [timed("up") for _ in range(300)])
        report("An edit", [(timed("up"), timed(str(1 + n % 8)))[1] for n in range(200)])
        report("An undo", [timed("z", ctrl=True) for _ in range(200)])
        editor.cursor.select(editor.work.chart.notes[:1000])
        timed("c", ctrl=True)
        pastes, undos = [], []
        for _ in range(40):
            timed("up")
            pastes.append(timed("v", ctrl=True))
            undos.append(timed("z", ctrl=True))
        report("Pasting 1,000 notes", pastes)
        report("Undoing that", undos)
        editor.cursor.select(editor.work.chart.notes[-1000:])
        editor.cursor.go_to(editor.work.chart.end_ms - 10_000)
        report("Moving 1,000 notes", [timed("w") for _ in range(40)])
        editor.cursor.deselect()
        editor.cursor.go_to(300_000)
        timed("f")
        report("Scrolling by bars with the spectrogram", [timed("pageup") for _ in range(100)])
        timed("f")
        editor.cursor.zoom(-99)
        report("Scrolling, zoomed all the way out", [timed("up") for _ in range(200)])
        editor.cursor.zoom(4)
        editor.charts.beside = editor.work  # as costly to draw as any other chart of its size
        pastes = [(timed("up"), timed("v", ctrl=True), timed("z", ctrl=True))[1] for _ in range(40)]
        report("Pasting 1,000 notes, with a chart beside", pastes)
        editor.cursor.zoom(-99)
        report("Zoomed out, with a chart beside", [timed("up") for _ in range(100)])
        editor.work.close()
        program.sound.output.close()
