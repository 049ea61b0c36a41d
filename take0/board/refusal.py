"""The answer to a request that the board won't carry out."""

from http import HTTPStatus

from take0.files.errors import Take0Error


class Refusal(Take0Error):
    """A sentence with its HTTP status. `retry_s` says when it is worth asking again."""

    def __init__(
        self, cause: str, status: int = HTTPStatus.UNPROCESSABLE_ENTITY, retry_s: int | None = None
    ) -> None:
        super().__init__(cause)
        self.args = (cause, status, retry_s)  # so that it arrives whole from a judging process
        self.status = status
        self.retry_s = retry_s
