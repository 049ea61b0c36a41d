"""Seeded choices that come out the same on every machine and Python, which `random` doesn't promise."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def shuffled(items: Sequence[T], seed: str) -> list[T]:
    order = sorted(range(len(items)), key=lambda index: hashlib.sha256(f"{seed} {index}".encode()).digest())
    return [items[index] for index in order]
