"""Benchmarks. `python -m tools.bench` runs them all; see docs/performance.md."""

import os

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
