"""The playfield and its displays, drawn the same in every program."""
