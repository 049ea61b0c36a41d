"""Every screen, in folders that follow the main menu."""
