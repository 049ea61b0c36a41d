"""Composes, synthesizes, illustrates and charts the bundled songs."""
