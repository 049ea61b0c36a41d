"""Keys, and the table that turns them into actions."""
