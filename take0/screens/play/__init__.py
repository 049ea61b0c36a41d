"""Playing a chart, and the modes that are built on it."""
