"""BMS charts, as text and as bmson."""
