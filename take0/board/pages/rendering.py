"""The templates, and the ways in which they write figures and times."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from take0.board.accounts import PASSWORD_CHARS
from take0.board.board_keys import moment_of
from take0.board.judging.judged import ChartFacts, LaneFacts
from take0.board.pages.assets import STYLE_VERSION
from take0.board.pages.covers import cover_name, made_up_cover
from take0.board.pages.queries import MAX_SEARCH_CHARS
from take0.board.storage.players import MAX_NAME_CHARS
from take0.modes.events import countdown_text
from take0.online.address import exposes_password
from take0.rules import Conditions

_AGES = ((24 * 60, "d"), (60, "h"), (1, "min"))  # in minutes
_OLDEST_AGE_MINUTES = 30 * 24 * 60


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def date_text(time_ms: int) -> str:
    moment = moment_of(time_ms)
    return f"{moment.day} {moment:%b %Y}"


def moment_text(time_ms: int) -> str:
    """In UTC, as a page with no script can't know its reader's time zone."""
    return f"{date_text(time_ms)}, {moment_of(time_ms):%H:%M} UTC"


def age_text(time_ms: int, now_ms: int) -> str:
    minutes = (now_ms - time_ms) // 60_000
    if minutes >= _OLDEST_AGE_MINUTES:
        return date_text(time_ms)
    return next((f"{minutes // size} {unit} ago" for size, unit in _AGES if minutes >= size), "just now")


def clock_text(time_ms: int) -> str:
    minutes, seconds = divmod(max(0, time_ms) // 1000, 60)
    return f"{minutes}:{seconds:02}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _title_of(chart: ChartFacts) -> str:
    return chart.title or "Untitled"


def _labels(facts: LaneFacts) -> list[str]:
    return Conditions(facts.mods, facts.rate, ruleset_name=facts.ruleset).labels


_TEMPLATES = Environment(
    loader=PackageLoader("take0.board.pages"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(
    age=age_text,
    clock=clock_text,
    countdown=countdown_text,
    counted=_counted,
    date=date_text,
    labels=_labels,
    moment=moment_text,
    number="{:,}".format,
    title_of=_title_of,
)
_TEMPLATES.globals.update(
    MAX_NAME_CHARS=MAX_NAME_CHARS,
    MAX_SEARCH_CHARS=MAX_SEARCH_CHARS,
    PASSWORD_CHARS=PASSWORD_CHARS,
    STYLE_VERSION=STYLE_VERSION,
    cover_name=cover_name,
    exposes_password=exposes_password,
    made_up_cover=made_up_cover,
)
