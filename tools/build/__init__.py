"""Makes the download for the system that it runs on. docs/installing.md describes the result."""

import os
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
PROGRAMS = {"take0-play": "Take 0", "take0-make": "Take 0 chart maker", "take0-config": "Take 0 settings"}
BUNDLED = ("songs", "charts", "skins")  # folders of the checkout
MAC_APP = "Take 0.app"
