"""Chapters and the tutorial."""
