"""The profile's frames while it rates 10,000 runs and searches 50,000 charts. An argument sets the runs."""

import sys
import time
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from take0.chart import save
from take0.rules import autoplay, judge_replay
from take0.screens.profile.screen import ProfileScreen
from take0.store.library.catalog import group_songs, read_entry
from take0.store.library.locate import Locator
from take0.store.profile.runs import ADD_RUN, ALL_RUNS, RunRow, StoredRun
from tools.bench.harness import dense_chart, new_program, report, scratch_folder

RUNS = int(sys.argv[1]) if sys.argv[1:] else 10_000
CHARTS, FILES = 50_000, 20

with scratch_folder() as home:
    program = new_program(home)
    app, profile, entries = program.app, program.profile, []
    for number in range(FILES):
        chart, path = dense_chart(600, 4 + number / 2, seed=number), home / f"{number}.note"
        save(chart, path)
        entries.append(replace(read_entry(path, Locator()), song_path=path))
        replay = autoplay(chart)
        profile.runs.add(StoredRun(result=judge_replay(chart, replay)), replay)
    rows = profile.file.read_as(RunRow, ALL_RUNS)
    dates = ((datetime.now(UTC) - timedelta(hours=hours)).isoformat() for hours in range(RUNS - FILES))
    profile.file.write(
        *((ADD_RUN, rows[n % FILES]._replace(id=str(n), played_at=date)) for n, date in enumerate(dates))
    )
    copies = (replace(entries[n % FILES], title=f"Song {n // 4}", note_hash=str(n)) for n in range(CHARTS))
    program.library.songs = group_songs([*entries, *copies])
    app.push(program.rewards_screen())
    app.step()  # the first frame of any screen makes the backdrop and loads the fonts
    for visit in ("first", "later"):
        profile.runs.forget()
        profile.worths.forget()
        app.push(screen := ProfileScreen(app, profile, program.library, program))
        program.library.wanted = False  # a scan would replace the made-up library
        start_s, frames_s = time.perf_counter(), []
        while screen.picks is None:
            before_s = time.perf_counter()
            app.redraw()  # as if a key were held
            app.step()
            frames_s.append(time.perf_counter() - before_s)
            time.sleep(1 / 60)
        report(f"{visit} visit, ready in {time.perf_counter() - start_s:.1f} s", frames_s)
    program.close()
