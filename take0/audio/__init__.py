"""Decoding, the sound device, and the clock that follows it."""
