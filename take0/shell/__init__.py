"""What the three programs share: their window, device and stores, and the screens that any of them opens."""
