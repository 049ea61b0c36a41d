"""Calibration: lining up sound, picture and keys."""
