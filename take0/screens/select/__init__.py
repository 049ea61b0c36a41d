"""Song select."""
