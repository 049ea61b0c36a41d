"""What is kept on disk: settings, the library and scores. Nothing here imports pygame."""
