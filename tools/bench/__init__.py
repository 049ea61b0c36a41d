"""Benchmarks. `python -m tools.bench` runs them all; see docs/performance.md."""

import os

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed game starts from compiled modules
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
