"""Reading and writing users' files: errors, encodings, JSON, names and atomic replacement."""
