"""Chapters, courses, events and rewards as data and arithmetic, with no window."""
