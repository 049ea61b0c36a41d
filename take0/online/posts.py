"""What is sent of a run, and what became of it."""

from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from take0.chart import Chart, ChartInfo
from take0.chart.notefile import to_json
from take0.crypt import replay as crypt_replay
from take0.crypt.run import CryptReplay
from take0.online.answers import Placing
from take0.online.client import MAX_POST_BYTES, BoardError, Client
from take0.rules.replay import Replay, replay_to_json
from take0.store.library.catalog import names_of


class Post(Struct, frozen=True):
    """One run, ready to send. `title` names it to the player."""

    title: str
    route: Literal["runs", "crypt/runs"]
    body: msgspec.Raw


class Outcome(NamedTuple):
    """What became of a post: it has a `placing`, or a `refusal` sentence, or with neither it is waiting."""

    placing: Placing | None = None
    refusal: str = ""

    @property
    def is_waiting(self) -> bool:
        return self.placing is None and not self.refusal

    def sentence(self, title: str) -> str:
        """What to tell the player of the answer for the run called `title`."""
        if self.placing is None:
            return f"{title} was refused. {self.refusal}"
        if self.placing.place is None:
            return f"{title} counts for the event."
        return f"{title} is posted. Your best is number {self.placing.place:,} of {self.placing.total:,}."


def lanes_post(chart: Chart, path: Path, replay: Replay, played_at: datetime) -> Post:
    """Of the chart, only the notes, tempo and names go. Paths, keysounds and other keys stay here."""
    info = chart.info
    title, artist = names_of(info, path)
    names = ChartInfo(title=title, artist=artist, author=info.author, difficulty_name=info.difficulty_name)
    bare = Chart(chart.keys, chart.notes, chart.grid, names)
    body = {"chart": to_json(bare), "replay": replay_to_json(replay), "played_at": played_at}
    return Post(
        f"{title} {chart.keys}K {info.difficulty_name}".strip(),
        "runs",
        msgspec.Raw(msgspec.json.encode(body)),
    )


def crypt_post(replay: CryptReplay, played_at: datetime) -> Post:
    body = {"replay": crypt_replay.replay_to_json(replay), "played_at": played_at}
    return Post(f"Crypt {replay.seed}", "crypt/runs", msgspec.Raw(msgspec.json.encode(body)))


def send(client: Client, post: Post) -> Outcome:
    """Placed or refused. Raises BoardError if it has to be tried again, which a board never counts twice."""
    if len(post.body) > MAX_POST_BYTES:
        return Outcome(refusal="This run is larger than a board's limit of 4 MB.")
    try:
        return Outcome(client.ask("POST", post.route, Placing, bytes(post.body)))
    except BoardError as error:
        if error.is_refusal:
            return Outcome(refusal=str(error))
        raise
