"""Finding a song's tempo by listening."""
