"""What one worker holds while it serves, and how a route gets at it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Path, Request

from take0.board.accounts import Accounts
from take0.board.judging.judges import Judges
from take0.board.options import Options
from take0.board.storage.database import MAX_ID, Database


@dataclass(frozen=True)
class Service:
    options: Options
    database: Database
    accounts: Accounts
    judges: Judges


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _address(request: Request) -> str:
    return request.client.host if request.client else ""


Served = Annotated[Service, Depends(_service)]
Address = Annotated[str, Depends(_address)]  # the IP address of the one who asks
Id = Annotated[int, Path(ge=0, le=MAX_ID)]
ChartHash = Annotated[str, Path(pattern="^[0-9a-fA-F]{64}$")]
