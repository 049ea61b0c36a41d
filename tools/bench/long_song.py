"""Peak memory while a 60-minute song plays, at its start and near its end."""

import time

import numpy as np
import soundfile

from take0.chart import save
from take0.ways.free import FreePlay
from tools.bench.harness import dense_chart, new_program, peak_memory_mb, scratch_folder

if __name__ == "__main__":
    with scratch_folder() as home:
        second = np.random.default_rng(0).uniform(-0.1, 0.1, (44100, 2))
        with soundfile.SoundFile(home / "song.wav", "w", 44100, 2) as song:
            for _ in range(3600):
                song.write(second)
        save(dense_chart(35_900, 10), home / "a.note")
        program = new_program(home)
        program.play(FreePlay(path=home / "a.note", auto=True))
        for jump_ms in (None, 3_500_000):
            if jump_ms:
                program.app.top.jump(jump_ms)
            until_s = time.perf_counter() + 8
            while time.perf_counter() < until_s:
                program.app.step()
                time.sleep(0.002)
        assert program.app.top.time_ms > 3_504_000
        print(f"A 635 MB WAV with 35,900 notes: peak {peak_memory_mb():.0f} MB")
        program.app.quit()
        program.sound.output.close()
