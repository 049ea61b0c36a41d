"""StepMania's `.sm` and `.ssc` files."""
