"""A score board in full."""
