"""The entry points: parse arguments, then start a program. pygame is imported only when a window is needed."""
