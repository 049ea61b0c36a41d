"""Seeded damage to bytes and to JSON, for the fuzzers. TAKE0_FUZZ=100 makes a run a hundred times as long."""

import json
import os
import random
import re
from contextlib import suppress
from pathlib import Path

from take0.files.errors import Take0Error

SCALE = int(os.environ.get("TAKE0_FUZZ", "1"))
FIXTURES = Path(__file__).parent / "fixtures"

SHORT_WORDS = (
    "0 -0 -1 1 3 7 0.5 1e-6 1e-320 1e9 1e308 -1e308 1e999 21600000 nan NaN inf .inf null true [] {} ~ ² 한 "
    '"" "\\ud800" \\ // & ; # : , = [ { *a ../x \0 \n \r'
)
WORDS = [*SHORT_WORDS.split(" "), "", "9" * 5000, "0x" + "f" * 5000, "[" * 2000]
VALUES = json.loads(
    '[null, true, 0, -1, 1, 5, 0.5, 1e-6, 1e9, 1e308, NaN, Infinity, 21600000, 100000000000000000000, "", "4",'
    ' "x", "\\ud800", "\\u0000", "null", "[]", [], {}, [[]], [null], [1, 2, 3], {"a": 1}]'
)


def with_bytes_changed(data, rng):
    start = rng.randrange(len(data) + 1)
    end = start + rng.choice([1, 1, 2, 4, 30])
    patch = rng.choice(
        [b"", rng.randbytes(end - start), b"\xff" * (end - start), bytes(end - start), data[start:end] * 3]
    )
    return data[:start] if rng.random() < 0.1 else data[:start] + patch + data[end:]


def with_word_changed(data, rng):
    words = list(re.finditer(rb"[\w.-]+" if rng.random() < 0.3 else rb"-?\d[\d.]*", data))
    start, end = rng.choice(words).span() if words else (0, 0)
    return data[:start] + rng.choice(WORDS).encode() + data[end:]


def with_value_changed(value, rng):
    if not value or not isinstance(value, list | dict) or rng.random() < 0.1:
        return rng.choice(VALUES)
    changed, key = value.copy(), rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed[key] = with_value_changed(value[key], rng)
    if rng.random() < 0.05:
        del changed[key]
    return changed


def with_structure_changed(data, rng):
    """In JSON or a line of it, one value; in other text, one line moves."""
    lines = data.split(b"\n")
    index = rng.randrange(len(lines))
    for part in (data, lines[index]):
        with suppress(ValueError, RecursionError):
            return data.replace(part, json.dumps(with_value_changed(json.loads(part), rng)).encode(), 1)
    lines.insert(rng.randrange(len(lines)), lines.pop(index))
    return b"\n".join(lines)


def fuzz(sample, check, rounds):
    """`check` may refuse with Take0Error, but never the sample itself."""
    sample = sample.encode() if isinstance(sample, str) else sample
    check(sample)
    for seed in range(rounds * SCALE):
        rng, data = random.Random(seed), sample
        for _ in range(rng.choice([1, 1, 2, 4])):
            data = rng.choice([with_bytes_changed, with_word_changed, with_structure_changed])(data, rng)
        try:
            check(data)
        except Take0Error as error:
            assert error.cause
        except BaseException as error:
            error.add_note(f"seed {seed}: {data[:1500]!r}")
            raise
