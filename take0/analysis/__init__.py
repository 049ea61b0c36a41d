"""Listening to songs and rating charts, with numpy alone."""
