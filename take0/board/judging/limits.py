"""How large a post may be. The limits lie just above real play, because judging costs time and memory."""

from http import HTTPStatus

from take0.board.refusal import Refusal
from take0.files.disk import MEGABYTE

MAX_POST_BYTES = 4 * MEGABYTE
MAX_NOTES = 30_000  # a hold counts twice
MAX_INPUTS = 80_000
MAX_HOLD_MINUTES = 240  # of all lanes together; a hold is judged ten times a second
MAX_CRYPT_MINUTES = 90
MAX_CRYPT_ROWS = 20_000  # of inputs, and of tempos
MAX_LISTS = MAX_INPUTS + 2 * MAX_NOTES  # with room for the keysounds of a chart that is sent whole
MAX_VALUES = 4 * MAX_LISTS


def check_limit(count: float, limit: int, what: str) -> None:
    if count > limit:
        cause = f"this run has more than a board's limit of {limit:,} {what}"
        raise Refusal(cause, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
