"""The list of a chart's tempo points, where each is tuned on its own."""
