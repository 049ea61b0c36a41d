"""The client of a score board. Screens use `boards.Boards`, which never waits for the network."""
