"""Practice: a range of bars, lap after lap."""
