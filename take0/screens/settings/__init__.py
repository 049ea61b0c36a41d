"""The settings, as take0-config and take0-play both show them."""
