"""The drawings. A tile is 100 units wide with (0, 0) in its middle, y runs down, and feet stand at 38."""
