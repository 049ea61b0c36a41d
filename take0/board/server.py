"""The web application, and serving it with uvicorn."""

import asyncio
import os
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import msgspec
import uvicorn
from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool

from take0 import __version__
from take0.board.accounts import Accounts
from take0.board.api import accounts, posts, scores
from take0.board.bodies import BodyLimits
from take0.board.failures import DATABASE_TROUBLE, answer_failures
from take0.board.judging.judges import Judges, end_with_parent
from take0.board.options import Options
from take0.board.pages.site import add_pages
from take0.board.service import Service
from take0.board.storage.database import Database
from take0.files.errors import Take0Error, reason_for

API = "/api/v1"
_OPTIONS_VARIABLE = "TAKE0_BOARD_WORKER_OPTIONS"  # how `serve` tells its workers
_TIDY_EVERY_S = 3600
_FINISH_S = 10  # for requests that are under way when the server is stopped
_WORKER_START_S = 60  # uvicorn kills a worker that is silent for 5 s, so on a slow host none would ever start


def new_app(options: Options, clock: Callable[[], float] = time.time) -> FastAPI:
    """The database must be up to date already. `clock` gives the Unix time."""
    database = Database(options.database, clock)
    service = Service(options, database, Accounts(database, options), Judges(options.judges))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        tidying = asyncio.create_task(_keep_tidy(service))
        yield
        tidying.cancel()
        service.judges.close()
        database.close()

    # FastAPI's own pages of documentation would load scripts from other sites.
    app = FastAPI(
        title="Take 0 board",
        version=__version__,
        lifespan=lifespan,
        openapi_url=f"{API}/openapi.json",
        docs_url=None,
        redoc_url=None,
    )
    app.state.service = service
    for routes in (posts, scores, accounts):
        app.include_router(routes.router, prefix=API)
    add_pages(app, options)
    app.add_middleware(BodyLimits)
    answer_failures(app)
    return app


def worker_app() -> FastAPI:
    end_with_parent()  # or a killed server's workers would keep its port
    return new_app(msgspec.json.decode(os.environ[_OPTIONS_VARIABLE], type=Options))


def free_port(host: str, port: int) -> int:
    """`port` if it can be listened on, or any free one for 0. Raises Take0Error."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as listener:
            return int(listener.getsockname()[1])
    except OSError as error:
        raise Take0Error(
            f"can't listen on {host}, port {port}: {reason_for(error).split(' (')[0]}"
        ) from error


def serve(options: Options, host: str, port: int, workers: int) -> None:
    """Serve until stopped. No access log is kept, so the board stores nobody's address."""
    os.environ[_OPTIONS_VARIABLE] = msgspec.json.encode(options).decode()
    uvicorn.run(
        f"{__name__}:{worker_app.__name__}",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_FINISH_S,
        timeout_worker_healthcheck=_WORKER_START_S,
    )


async def _keep_tidy(service: Service) -> None:
    while True:
        await asyncio.sleep(_TIDY_EVERY_S)
        with suppress(*DATABASE_TROUBLE):  # the next hour will do
            await run_in_threadpool(service.accounts.forget_old_tries)
