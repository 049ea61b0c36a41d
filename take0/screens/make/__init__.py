"""take0-make's screens."""
