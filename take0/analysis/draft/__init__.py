"""Drafting a chart's notes from a song."""
