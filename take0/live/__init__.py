"""A song under way: its sound, clock, pause and dated input. Nothing here knows of lanes."""
