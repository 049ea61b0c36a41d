"""Tries a finished Linux or Windows build as a player would, on a Linux machine."""
