"""The names under which boards are stored. They never change."""

from datetime import UTC, datetime

from take0.modes.events import Turn, turn_at

CRYPT = "crypt"


def chart_key(chart_hash: str, ruleset: str) -> str:
    return f"chart {chart_hash} {ruleset}"


def event_key(turn: Turn) -> str:
    """Each turn of an event starts with an empty board."""
    return f"event {turn.event.id} {turn.starts.date()}"


def seed_key(seed: int) -> str:
    return f"{CRYPT} {seed}"


def moment_of(time_ms: int) -> datetime:
    return datetime.fromtimestamp(time_ms / 1000, UTC)


def turn_of(time_ms: int) -> Turn:
    return turn_at(moment_of(time_ms))
