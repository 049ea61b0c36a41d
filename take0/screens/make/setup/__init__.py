"""Setting up a song: its names, tempo and first beat."""
