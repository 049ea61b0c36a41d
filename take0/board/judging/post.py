"""Judging the body of a post. This is what runs in a judging process."""

import re
from datetime import UTC, datetime

import numpy as np
from msgspec.structs import replace

from take0.board.judging.crypt import judge_crypt
from take0.board.judging.judged import Judged
from take0.board.judging.lanes import judge_lanes
from take0.board.judging.limits import MAX_LISTS, MAX_VALUES, check_limit
from take0.board.refusal import Refusal
from take0.crypt.replay import GAME as CRYPT
from take0.files.jsonfile import MAX_DEPTH, JsonObject, parse_object, quoted

_TEXT = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_ALL_BUT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1, as signed bytes


def judge_post(body: bytes, is_crypt: bool = False) -> Judged:
    """Raises Take0Error. A replay that says that it is the crypt's needs no `is_crypt`."""
    _check_shape(body)
    post = parse_object(body.decode("utf-8", "replace"), "a posted run")
    replay = _part(post, "replay")
    if is_crypt or replay.get("game") == CRYPT:
        judged = judge_crypt(replay)
    else:
        judged = judge_lanes(_part(post, "chart"), replay)
    for claims in (post, replay, post.get("result"), replay.get("result")):
        if isinstance(claims, dict) and claims.get("score") not in (None, judged.score):
            raise Refusal(
                f"the post claims a score of {quoted(claims['score'])}, but its replay gives {judged.score}"
            )
    return replace(judged, played_at=_played_at(post.get("played_at")))


def _check_shape(body: bytes) -> None:
    """Refuse what would be costly to parse, by counting its brackets and commas."""
    if not body.strip():
        raise Refusal('the post is empty; it should be JSON with a "chart" and a "replay"')
    # Brackets in a title are no nesting. Taking the texts out is slow, so it is done only where it matters.
    if _depth(body) > MAX_DEPTH and _depth(_TEXT.sub(b"", body)) > MAX_DEPTH:
        raise Refusal(f"the post is nested deeper than the limit of {MAX_DEPTH} levels")
    check_limit(body.count(b"[") + body.count(b"{"), MAX_LISTS, "lists")
    check_limit(body.count(b","), MAX_VALUES, "values")


def _depth(body: bytes) -> int:
    steps = np.frombuffer(body.translate(_AS_STEPS, _ALL_BUT_BRACKETS), np.int8)
    return int(steps.cumsum(dtype=np.int32).max(initial=0))


def _part(post: JsonObject, key: str) -> JsonObject:
    if not isinstance(part := post.get(key), dict):
        raise Refusal(f'the post needs a "{key}", as a JSON object')
    return part


def _played_at(value: object) -> datetime | None:
    if value is None:
        return None
    try:
        moment = datetime.fromisoformat(str(value))
    except ValueError:
        raise Refusal(
            f'"played_at" should be a time such as 2026-01-31T18:00:00Z, not {quoted(value)}'
        ) from None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
