"""take0-play's screens."""
