"""The player's profile: ratings, their graph, and what to play next."""
