"""The player's rating: what one run is worth, what all runs add up to, and what to play next."""
