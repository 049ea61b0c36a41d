"""A song and all its charts, as one document."""
