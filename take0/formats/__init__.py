"""Other games' chart files, and the folders and archives that they come in."""
