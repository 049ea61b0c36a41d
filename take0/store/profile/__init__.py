"""What the player has earned and chosen: runs, progress and backups."""
