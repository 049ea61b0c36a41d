"""The crypt's screens: the shelf, a run and its ending."""
