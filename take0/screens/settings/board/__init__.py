"""The score board's page in the settings."""
