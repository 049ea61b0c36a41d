"""The processes that judge, so that a long replay holds up no other request."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from http import HTTPStatus

from take0.board.judging.judged import Judged
from take0.board.judging.post import judge_post
from take0.board.refusal import Refusal


class Judges:
    """Processes are started as posts need them."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = self._new_pool()

    async def judge(self, body: bytes, is_crypt: bool) -> Judged:
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(judge_post, body, is_crypt))
        except BrokenExecutor as error:  # one was killed, perhaps for want of memory
            if pool is self._pool:
                self._pool = self._new_pool()
            raise Refusal(
                "judging was cut off; send the run again", HTTPStatus.SERVICE_UNAVAILABLE, 1
            ) from error

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")  # a fork would copy the server's sockets and locks
        return ProcessPoolExecutor(self._count, context, _become_judge)


def end_with_parent() -> None:
    """End this process when the one that started it has gone, even if that was killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _become_judge() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which finishes its requests
    end_with_parent()
    gc.freeze()  # a replay is thousands of small objects, and each collection would walk all the modules too
