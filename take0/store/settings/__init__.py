"""The settings: their table, their file, and the Flash game's."""
