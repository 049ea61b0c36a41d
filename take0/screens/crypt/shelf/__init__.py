"""The shelf, where the music for a run is chosen and its beats are set. `screen.ShelfScreen` is the way in."""
