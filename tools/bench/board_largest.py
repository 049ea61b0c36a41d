"""What the costliest posts within a board's limits take to judge, and what a usual one takes to store."""

import multiprocessing
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import msgspec

from take0 import Take0Error
from take0.board.judging import limits
from take0.board.judging.post import judge_post
from take0.crypt import bots
from take0.crypt.run import CryptRun
from tests.board.hosting import Board
from tests.board.people import crypt_post, lane_post, long_chart, played, post_of
from tests.builders import chart_of, down, hold, tap
from tools.bench.harness import peak_memory_mb

USUAL_NOTES = 1000


def at_every_limit() -> bytes:
    """Four lanes of taps, four of the longest holds, and stray presses up to the limit of inputs."""
    hold_ms = limits.MAX_HOLD_MINUTES * 60_000 // 4
    taps = [tap(1000 + 120 * number, number % 4) for number in range(limits.MAX_NOTES - 8)]
    chart = chart_of(*taps, *(hold(1000, hold_ms, lane) for lane in range(4, 8)), keys=8)
    replay = played(chart)
    late = [down(2 * hold_ms + 200 * number, 0) for number in range(limits.MAX_INPUTS - len(replay.inputs))]
    return msgspec.json.encode(post_of(replace(replay, inputs=(*replay.inputs, *late)), chart))


def cost(body: bytes) -> str:
    start_s = time.process_time()
    try:
        outcome = f"scored {judge_post(body).score:,}"
    except Take0Error as error:
        outcome = error.cause
    return f"{time.process_time() - start_s:5.2f} CPU s, {peak_memory_mb():4.0f} MB; {outcome}"


def bytes_of_a_run(posts: int = 200) -> float:
    chart = long_chart(USUAL_NOTES)
    with tempfile.TemporaryDirectory() as folder, Board(f"{folder}/board", posts_per_minute=posts) as board:
        token, sizes = board.sign_up("Ada"), []
        for copy in (Path(folder) / "before", Path(folder) / "after"):
            for seed in range(posts if sizes else 0):
                board.posted(token, lane_post(chart, seed))
            board.admin.back_up(copy)
            sizes.append(copy.stat().st_size)
    return (sizes[1] - sizes[0]) / posts


if __name__ == "__main__":
    long_run = bots.play(CryptRun(7, None, 12), bots.CarefulBot(), 12)
    bodies = {
        f"{USUAL_NOTES:,} notes": msgspec.json.encode(lane_post(long_chart(USUAL_NOTES))),
        "A chart at every limit": at_every_limit(),
        f"The crypt, {long_run.beats:,} beats": msgspec.json.encode(crypt_post(long_run)),
        "4 MB of lists": b"[" + b"[]," * 1_300_000 + b"[]]",
    }
    for name, body in bodies.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as fresh:
            print(f"{name:<26}{len(body) / 1e6:5.2f} MB  {fresh.submit(cost, body).result()}")
    print(f"A run of {USUAL_NOTES:,} notes takes {bytes_of_a_run() / 1000:.1f} kB in SQLite")
