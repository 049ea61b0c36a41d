"""Scripts that train the models that ship with the game."""
