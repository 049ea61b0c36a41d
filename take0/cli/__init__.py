"""The entry points: parse arguments, then start a program. pygame is imported only when a window is needed."""

import os

os.environ.setdefault(
    "OPENBLAS_NUM_THREADS", "1"
)  # before NumPy loads; spinning threads would take the sound's core
