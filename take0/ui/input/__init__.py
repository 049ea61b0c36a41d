"""Keys and pads, and the table that turns them into actions."""
